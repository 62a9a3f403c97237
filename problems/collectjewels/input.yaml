version: 1
vars:
  T: 1..10
  W: 1..50
  H: 1..50
  L: 1..10^6
  M: 1..10
  value: 0..10^6
require:
  - M + 2 <= W * H
input:
  - T
  - repeat: T
    do:
      - ""
      - W H L M
      - value[M]
      - grid: maze
        rows: H
        cols: W
        fill: "."
        wall: "*"
        count: {"@": 1, "<": 1}
        once: {of: ABCDEFGHIJ, first: M}
