version: 1
vars:
  T: 1..5
  R: 1..60
  C: 1..60
require:
  - 2 <= R * C
input:
  - T
  - repeat: T
    do:
      - R C
      - grid: house
        rows: R
        cols: C
        fill: "."
        wall: "#"
        count: {"@": 1, "X": 1..10}
