version: 1
vars:
  T: 1..10
  R: 2..200
  C: 2..200
  K: 1..5
input:
  - T
  - repeat: T
    do:
      - R C K
      - grid: maze
        rows: R
        cols: C
        fill: ".01234"
        wall: "#"
        count: {"S": 1, "E": 1, "$": 0..10}
