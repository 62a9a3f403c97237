# What the interactor reads. The submission is told only R and C.
version: 1
vars:
  R: 1..30
  C: 1..30
require:
  - 2 <= R * C
input:
  - R C
  - grid: cellar
    rows: R
    cols: C
    fill: "."
    wall: "#"
    count: {"@": 1, "X": 1}
