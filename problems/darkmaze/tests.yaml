version: 1
reference: submissions/accepted/backtrack.cpp
tests:
  tiny: {random: {R: ..4, C: ..4}, count: 8}
  bounds: boundaries
  scattered: {random: {R: 10..30, C: 10..30, cellar: scattered}, count: 4}
  perfect: {random: {R: max, C: max, cellar: perfect}, count: 2}
  rooms: {random: {R: max, C: max, cellar: rooms}, count: 2}
  island:
    run: "cellars.cpp {seed} island"
    description: The way out touches no wall.
  hall:
    run: "cellars.cpp {seed} hall"
    count: 3
    description: No way out of an empty hall, which takes nearly all the moves allowed.
  corridor:
    run: "cellars.cpp {seed} corridor"
    description: No way out of the longest corridor, where each wall can be met from four sides.
