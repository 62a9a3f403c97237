version: 1
reference: submissions/accepted/from_exits.cpp
tests:
  smallest: {run: "offices.cpp {seed} open 1 2 1 1"}
  small: {run: "offices.cpp {seed} scattered 5 7 3 2", count: 8}
  sealed: {run: "offices.cpp {seed} sealed 9 6 2 1", count: 3}
  trapped: {run: "offices.cpp {seed} sealed 400 400 2000 1"}
  row: {run: "offices.cpp {seed} open 1 400 5 3"}
  column: {run: "offices.cpp {seed} open 400 1 5 3"}
  rooms: {run: "offices.cpp {seed} rooms 60 90 200 6", count: 2}
  maze: {run: "offices.cpp {seed} perfect 399 400 20 4"}
  doors: {run: "offices.cpp {seed} rooms 400 399 40 300"}
  corridor:
    run: "offices.cpp {seed} stairs 400 400 50 1"
    description: An answer that does not fit in 16 bits.
  crowd:
    run: "offices.cpp {seed} open 400 400 150000 1"
    description: Too many people to search from each.
