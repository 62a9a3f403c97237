version: 1
vars:
  R: 1..400
  C: 1..400
require:
  - 2 <= R * C
input:
  - R C
  - grid: plan
    rows: R
    cols: C
    fill: "."
    wall: "#"
    count: {"P": 1.., "X": 1..}
