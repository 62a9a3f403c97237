version: 1
vars:
  n: 1..2*10^5
  q: 1..2*10^5
  a: -10^9..10^9
  d: 1..n
  x: -10^9..10^9
  l: 1..n
  r: l..n
input:
  - n q
  - a[n]
  - repeat: q
    one_of: ["'SET' d x", "'SUM' l r"]
    at_least_one: [SUM]
