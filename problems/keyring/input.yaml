version: 1
vars:
  T: 1..20
  R: 1..40
  C: 1..40
  K: 1..6
require:
  - 2 <= R * C
input:
  - T
  - repeat: T
    do:
      - R C K
      - grid: hotel
        rows: R
        cols: C
        fill: ".abcdefABCDEF"
        wall: "#"
        count: {"@": 1, "X": 1}
