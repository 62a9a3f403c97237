version: 1
reference: submissions/accepted/band_elimination.cpp
tests:
  tiny: {random: {R: ..4, C: ..4}, count: 6}
  small: {random: {T: max, R: 3..12, C: 3..12, house: scattered}, count: 6}
  sealed: {random: {T: max, R: 3..30, C: 3..30, house: sealed}, count: 2}
  bounds: boundaries
  open: {random: {T: max, R: max, C: max, house: open}}
  scattered: {random: {T: max, R: max, C: max, house: scattered}}
  rooms: {random: {T: max, R: max, C: max, house: rooms}}
  perfect: {random: {T: max, R: max, C: max, house: perfect}}
  corridor:
    run: "corridors.cpp {seed}"
    description: Millions of seconds, where iteration and single precision fail.
