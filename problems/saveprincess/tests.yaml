version: 1
reference: submissions/accepted/state_bfs.cpp
tests:
  any-k-kinds: {file: manual/any-k-kinds.in}
  kinds-not-gems: {file: manual/kinds-not-gems.in}
  more-than-k: {file: manual/more-than-k.in}
  portal-is-free: {file: manual/portal-is-free.in}
  portal-optional: {file: manual/portal-optional.in}
  through-princess: {file: manual/through-princess.in}
  too-few-kinds: {file: manual/too-few-kinds.in}
  # A file holds ten cases at most, so rare mistakes take many files to meet.
  tiny: {run: "castles.cpp {seed} mixed 2 4", count: 30}
  small: {run: "castles.cpp {seed} mixed 3 8", count: 40}
  medium: {run: "castles.cpp {seed} mixed 8 25", count: 15}
  random: {random: {R: ..6, C: ..6}, count: 10}
  thin: {run: "castles.cpp {seed} thin 199 200", count: 3}
  large: {run: "castles.cpp {seed} mixed 60 200", count: 2}
  largest: {run: "castles.cpp {seed} mixed 200 200", count: 2}
  corridor:
    run: "castles.cpp {seed} corridor 200 200"
    description: Answers above 50,000, more than the number of cells.
  states:
    run: "castles.cpp {seed} states 200 200"
    description: Nearly all 1,280,000 states are reached, from ten portals at once.
  gems:
    run: "castles.cpp {seed} gems 200 200"
    description: Nearly every cell holds a gem.
  bounds: boundaries
