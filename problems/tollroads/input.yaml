version: 1
vars:
  n: 2..10^5
  m: 0..2*10^5
  toll: 1..10^9
input:
  - n m
  - {graph: n, edges: m, line: u v toll, is: [no_loops]}
