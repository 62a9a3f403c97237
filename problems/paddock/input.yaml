version: 1
vars:
  n: 3..10^5
  q: 1..10^5
  x: -10^9..10^9
  y: -10^9..10^9
  a: -10^9..10^9
  b: -10^9..10^9
input:
  - n q
  - {polygon: n, line: x y, is: [convex, no_collinear, counterclockwise]}
  - {repeat: q, line: a b}
