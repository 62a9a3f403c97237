version: 1
vars:
  R: 1..400
  C: 1..400
  Q: 1..30000
  r1: 1..R
  c1: 1..C
  r2: 1..R
  c2: 1..C
  r3: 1..R
  c3: 1..C
input:
  - R C Q
  - grid: mine
    rows: R
    cols: C
    fill: "."
    wall: "#"
  - repeat: Q
    do:
      - r1 c1 r2 c2 r3 c3
groups:
  corridor: {R: ..1}
  few: {Q: ..50}
  shaft: {r1: ..1, c1: ..1}
