version: 1
reference: submissions/accepted/state_bfs.cpp
tests:
  dead-end-revisit: {file: manual/dead-end-revisit.in}
  exactly-l: {file: manual/exactly-l.in}
  jewel-counted-once: {file: manual/jewel-counted-once.in}
  multi-case-reset-blank-lines: {file: manual/multi-case-reset-blank-lines.in}
  one-step-late: {file: manual/one-step-late.in}
  through-exit: {file: manual/through-exit.in}
  zero-score-unreachable-jewel: {file: manual/zero-score-unreachable-jewel.in}
  # A file holds ten cases at most, so rare mistakes take many files to meet.
  tiny: {run: "dungeons.cpp {seed} mixed 1 4", count: 30}
  small: {run: "dungeons.cpp {seed} mixed 3 7", count: 40}
  medium: {run: "dungeons.cpp {seed} mixed 6 16", count: 10}
  random: {random: {W: ..6, H: ..6, L: ..30}, count: 10}
  thin: {run: "dungeons.cpp {seed} thin 49 50", count: 4}
  large: {run: "dungeons.cpp {seed} mixed 17 50", count: 3}
  largest: {run: "dungeons.cpp {seed} mixed 50 50", count: 2}
  corridor:
    run: "dungeons.cpp {seed} corridor 50 50"
    count: 2
    description: The longest routes, with a limit that binds.
  bounds: boundaries
  orders:
    run: "dungeons.cpp {seed} orders 50 50"
    description: One step short of taking everything, so that trying every order prunes least.
  frontier:
    run: "dungeons.cpp {seed} frontier 50 50"
    description: All jewels near the start, which puts the most states in the queue at once.
  states:
    run: "dungeons.cpp {seed} states 50 50"
    description: Nearly all 2,560,000 states are reached in each case.
