version: 1
reference: submissions/accepted/low_points.cpp
groups:
  corridor:
    points: 10
    tests:
      smallest: {random: {C: min, Q: min}}
      short: {random: {C: 2..12, Q: 100..200}, count: 3}
      long: {run: "mines.cpp {seed} sparse 1 400 3000 anywhere", count: 2}
  few:
    points: 20
    tests:
      tiny: {random: {R: 2..5, C: 1..5, Q: 50}, count: 4}
      small: {run: "mines.cpp {seed} rubble 6 8 50 anywhere", count: 4}
      large: {run: "mines.cpp {seed} loops 400 400 50 anywhere"}
  shaft:
    points: 30
    tests:
      small: {run: "mines.cpp {seed} loops 9 7 400 shaft", count: 3}
      tree: {run: "mines.cpp {seed} tree 30 40 2000 shaft"}
      rubble: {run: "mines.cpp {seed} rubble 40 30 2000 shaft", count: 2}
      large: {run: "mines.cpp {seed} loops 400 400 30000 shaft"}
  whole:
    points: 40
    requires: [corridor, few, shaft]
    tests:
      small: {run: "mines.cpp {seed} rubble 7 7 1000 anywhere", count: 4}
      column: {run: "mines.cpp {seed} sparse 400 1 1000 anywhere"}
      loops: {run: "mines.cpp {seed} loops 41 41 3000 anywhere"}
      rubble: {run: "mines.cpp {seed} rubble 400 400 30000 anywhere"}
      deep:
        run: "mines.cpp {seed} sparse 400 400 10000 anywhere"
        description: The search goes more than 100,000 cells deep.
      stairs: {run: "mines.cpp {seed} stairs 400 400 30000 anywhere"}
