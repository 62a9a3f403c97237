version: 1
reference: submissions/accepted/state_bfs.cpp
tests:
  tiny: {random: {R: ..4, C: ..4, K: ..2}, count: 5}
  small: {run: "hotels.cpp {seed} 3 8", count: 15}
  medium: {run: "hotels.cpp {seed} 8 20", count: 6}
  large: {run: "hotels.cpp {seed} 39 40", count: 3}
  bounds: boundaries
