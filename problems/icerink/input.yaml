version: 1
vars:
  T: 1..20
  R: 1..100
  C: 1..100
require:
  - 2 <= R * C
input:
  - T
  - repeat: T
    do:
      - R C
      - grid: rink
        rows: R
        cols: C
        fill: "."
        wall: "#"
        count: {"@": 1, "X": 1}
