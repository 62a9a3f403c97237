// hotels SEED LEAST MOST: twenty cases with sides from LEAST to MOST.
// The way out goes where the size of the ring matters most, or else as far away as can be reached.

#include <cstdio>
#include <string>

#include "generators/mazes.hpp"
#include "reference/state_bfs.hpp"

namespace gen = gavel::gen;
namespace ref = gavel::ref;

constexpr int kCases = 20;
constexpr int kColours = 6;

/// The least time to each cell with a ring for `room` keys.
std::vector<int> times_with(const ref::Grid& hotel, int room) {
  std::vector<int> times(hotel.size(), ref::kUnreachable);
  ref::StateBfs search(hotel.size(), kColours, {hotel.find('@'), 0});
  while (const auto state = search.next()) {
    times[state->cell] = std::min(times[state->cell], search.time());
    for (int key = 0; key < kColours; ++key) {
      const ref::Mask ring =
          (state->mask & ~ref::bit(key)) | ref::bit_of(hotel[state->cell], 'a', 'f');
      if (ref::count(ring) <= room) search.free_move({state->cell, ring});
    }
    for (const int cell : hotel.neighbours(state->cell)) {
      if ((ref::bit_of(hotel[cell], 'A', 'F') & ~state->mask) == 0)
        search.step({cell, state->mask});
    }
  }
  return times;
}

gen::Maze furnished(gen::Random& random, int rows, int columns) {
  gen::Maze maze = random.chance(1, 2)
                       ? gen::perfect_maze(random, rows, columns)
                       : gen::rooms_maze(random, rows, columns, random.between(1, 3));
  const int colours = random.between(2, kColours);
  const std::vector<int> order = random.permutation(kColours);
  const int hooks = random.between(8, 25);
  const int doors = random.between(8, 35);
  for (const gen::Cell cell : gen::cells_of(maze, gen::kFloor)) {
    const int colour = order[random.below(colours)];
    const int roll = random.below(100);
    if (roll < hooks + doors) maze[cell.row][cell.column] = (roll < hooks ? 'a' : 'A') + colour;
  }
  maze[0][0] = maze[0][1] = gen::kFloor;
  gen::place(random, maze, "@");
  return maze;
}

/// Returns how telling a case it has made.
int add_way_out(gen::Maze& maze, int room, bool solvable) {
  const ref::Grid hotel(maze);
  const std::vector<int> tight = times_with(hotel, room);
  const std::vector<int> roomy = times_with(hotel, room + 1);
  const auto merit = [&](int cell) {
    if (roomy[cell] == ref::kUnreachable) return 0;
    if (tight[cell] == ref::kUnreachable) return solvable ? 0 : hotel.size() + roomy[cell];
    return tight[cell] + 3 * (tight[cell] - roomy[cell]);
  };
  const int cell = std::ranges::max(hotel.find_all(gen::kFloor), {}, merit);
  maze[hotel.row(cell)][hotel.column(cell)] = 'X';
  return merit(cell);
}

void print_case(gen::Random& random, int rows, int columns) {
  const int room = random.chance(1, 5) ? random.between(4, kColours) : random.between(1, 3);
  const bool solvable = random.chance(4, 5);
  gen::Maze best;
  int best_merit = -1;
  for (int attempt = 0; attempt < 8; ++attempt) {
    gen::Maze maze = furnished(random, rows, columns);
    const int merit = add_way_out(maze, room, solvable);
    if (merit <= best_merit) continue;
    best = maze;
    best_merit = merit;
  }
  std::printf("%d %d %d\n%s", rows, columns, room, gen::to_text(best).c_str());
}

int main(int argc, char** argv) {
  if (argc != 4) return 1;
  gen::Random random(gen::seed_of(argv[1]));
  std::printf("%d\n", kCases);
  for (int index = 0; index < kCases; ++index) {
    const int rows = random.between(std::stoi(argv[2]), std::stoi(argv[3]));
    const int columns = random.between(std::stoi(argv[2]), std::stoi(argv[3]));
    print_case(random, rows, columns);
  }
}
