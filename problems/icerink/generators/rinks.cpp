// rinks SEED LEAST MOST: twenty cases with sides from LEAST to MOST.
// A skater can stop on few cells, so the mark is put on one of those on purpose, mostly a late one.

#include <cstdio>
#include <string>

#include "generators/mazes.hpp"

namespace gen = gavel::gen;

constexpr int kCases = 20;

/// The cells where a skater can stop, nearest first.
std::vector<gen::Cell> stops_from(const gen::Maze& rink, gen::Cell start) {
  gen::Maze unseen = rink;
  unseen[start.row][start.column] = gen::kWall;
  std::vector<gen::Cell> stops = {start};
  for (std::size_t head = 0; head < stops.size(); ++head) {
    for (const gen::Cell step : gen::kSteps) {
      gen::Cell end = stops[head];
      while (gen::holds(rink, {end.row + step.row, end.column + step.column}, gen::kFloor)) {
        end = {end.row + step.row, end.column + step.column};
      }
      if (gen::holds(unseen, end, gen::kFloor)) stops.push_back(end);
      unseen[end.row][end.column] = gen::kWall;
    }
  }
  return stops;
}

gen::Maze make(gen::Random& random, int rows, int columns) {
  if (random.chance(1, 10)) {
    gen::Maze stairs = gen::stairs_maze(rows, columns);
    stairs.front().front() = '@';
    stairs.back().back() = 'X';
    return stairs;
  }
  gen::Maze rink = gen::scattered_maze(random, rows, columns, random.between(4, 30));
  rink[0][0] = gen::kFloor;
  const gen::Cell start = random.pick(gen::cells_of(rink, gen::kFloor));
  const std::vector<gen::Cell> stops = stops_from(rink, start);
  rink[start.row][start.column] = '@';
  if (stops.size() == 1 || random.chance(1, 4)) {
    gen::place(random, rink, "X");
  } else {
    const gen::Cell mark = stops[stops.size() - random.skewed(1, stops.size() - 1)];
    rink[mark.row][mark.column] = 'X';
  }
  return rink;
}

int main(int argc, char** argv) {
  if (argc != 4) return 1;
  gen::Random random(gen::seed_of(argv[1]));
  std::printf("%d\n", kCases);
  for (int index = 0; index < kCases; ++index) {
    const int rows = random.between(std::stoi(argv[2]), std::stoi(argv[3]));
    const int columns = random.between(std::stoi(argv[2]), std::stoi(argv[3]));
    std::printf("%d %d\n%s", rows, columns, gen::to_text(make(random, rows, columns)).c_str());
  }
}
