version: 1
reference: submissions/accepted/from_start.cpp
tests:
  tiny: {random: {R: ..4, C: ..4}, count: 4}
  small: {run: "rinks.cpp {seed} 3 8", count: 6}
  medium: {run: "rinks.cpp {seed} 8 40", count: 3}
  large: {run: "rinks.cpp {seed} 100 100", count: 2}
  bounds: boundaries
