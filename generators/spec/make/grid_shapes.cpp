#include <array>
#include <span>

#include "generators/mazes.hpp"
#include "generators/spec/make/draw.hpp"
#include "generators/spec/make/shapes.hpp"

namespace gavel::spec {
namespace {

std::string any_maze_shape(gen::Random& random, int rows, int columns) {
  constexpr std::array kTiny = {"open", "scattered", "scattered", "scattered", "dense", "sealed"};
  constexpr std::array kAll = {"open",    "scattered", "scattered", "scattered", "dense", "perfect",
                               "perfect", "spiral",    "snake",     "stairs",    "rooms", "sealed"};
  return Int{rows} * columns <= 16 ? random.pick(kTiny) : random.pick(kAll);
}

gen::Maze shaped_maze(gen::Random& random, int rows, int columns, const std::string& shape) {
  if (shape == "scattered" || shape == "dense") {
    const auto percent = shape == "dense" ? random.between(33, 50) : random.between(5, 30);
    return gen::scattered_maze(random, rows, columns, static_cast<int>(percent));
  }
  if (shape == "rooms") {
    const auto side = random.between(1, std::max(2, std::min(rows, columns) / 4));
    return gen::rooms_maze(random, rows, columns, static_cast<int>(side));
  }
  if (shape == "perfect") return gen::perfect_maze(random, rows, columns);
  if (shape == "spiral") return gen::spiral_maze(rows, columns);
  if (shape == "snake") return gen::snake_maze(rows, columns);
  if (shape == "stairs") return gen::stairs_maze(rows, columns);
  if (shape == "sealed") return gen::sealed_maze(random, rows, columns);
  return gen::open_maze(rows, columns);
}

/// Symbols to put into a grid, and how many of them there may be.
struct Supply {
  std::string symbols;
  Interval count;
  Aim aim = Aim::Free;
};

std::vector<Supply> supplies_of(const Grid& grid, const Settings& settings, const Values& values) {
  std::vector<Supply> supplies;
  const auto add = [&](const std::string& symbols, const Interval& count) {
    const Setting& setting = settings.of(symbols);
    supplies.push_back({symbols, setting.narrow(count.within({0, kEndless}), values), setting.aim});
  };
  for (const Grid::Count& count : grid.counts) add(count.symbols, count.range.interval(values));
  const Int letters = grid.once_count ? grid.once_count->value(values).floor() : 0;
  if (letters > std::ssize(grid.once)) return {{"", {1, 0}}};
  for (int index = 0; index < letters; ++index) {
    supplies.push_back({grid.once.substr(index, 1), {1, 1}});
  }
  if (grid.fill.size() > 1) add(grid.fill.substr(1), {});
  return supplies;
}

/// How many to place beyond the least, with `floor` cells left for them.
Int draw_extra(gen::Random& random, const Supply& supply, Int floor, bool is_maze) {
  const Int most = std::min(supply.count.most - supply.count.least, floor);
  const Int kinds = std::ssize(supply.symbols);
  const std::uint64_t roll = random.below(10);
  if (most < floor && roll < 2) return most;
  if (most < floor && roll < 4) return 0;
  if (!is_maze && roll < 6) {
    Int count = 0;
    for (Int cell = 0; cell < floor; ++cell) count += random.chance(kinds, kinds + 1) ? 1 : 0;
    return std::min(most, count);
  }
  if (roll < 7) return draw_uniform(random, {0, std::min(most, 2 * kinds + 1)});
  return roll < 9 ? draw_skewed(random, {0, most}) : draw_uniform(random, {0, most});
}

/// Those that must be there come first. Nothing if `cells` are too few for them.
std::optional<std::string> draw_symbols(gen::Random& random, std::vector<Supply> supplies,
                                        Int floor, Int cells, bool is_maze) {
  std::string symbols;
  const auto add = [&](Supply& supply, Int count) {
    // Dealt in turn, even a few symbols are of all kinds.
    const bool in_turn = random.chance(1, 2);
    if (count > 0) random.shuffle(supply.symbols);
    for (std::size_t index = 0; index < static_cast<std::size_t>(count); ++index) {
      symbols += in_turn && index < supply.symbols.size() ? supply.symbols[index]
                                                          : random.pick(supply.symbols);
    }
  };
  for (Supply& supply : supplies) {
    if (supply.count.empty() || supply.count.least > cells - std::ssize(symbols)) return {};
    add(supply, supply.count.least);
  }
  random.shuffle(supplies);
  std::stable_partition(supplies.begin(), supplies.end(),
                        [](const Supply& supply) { return supply.count.most < kEndless; });
  for (Supply& supply : supplies) {
    const Int spare = supply.count.most - supply.count.least;
    const Int free_floor = std::max<Int>(0, floor - std::ssize(symbols));
    if (supply.aim == Aim::Max) {
      add(supply, std::min(spare, spare < cells ? cells - std::ssize(symbols) : free_floor));
    } else if (supply.aim == Aim::Free && spare > 0) {
      add(supply, draw_extra(random, supply, free_floor, is_maze));
    }
  }
  return symbols;
}

/// Reorders cells that run from near to far, for long walks: either the first two lie at opposite
/// ends, or all gather at the two ends so that a walk must go back and forth.
void spread_out(gen::Random& random, std::vector<gen::Cell>& cells) {
  if (cells.size() <= 2) return;
  if (random.chance(1, 2)) {
    std::swap(cells[1], cells.back());
    std::span<gen::Cell> others = std::span(cells).subspan(2);
    random.shuffle(others);
    return;
  }
  const std::vector<gen::Cell> line = cells;
  auto near = line.begin();
  auto far = line.rbegin();
  for (gen::Cell& cell : cells) cell = random.chance(1, 2) ? *near++ : *far++;
}

/// All cells, in the order in which symbols take them: floor first.
std::vector<gen::Cell> draw_places(gen::Random& random, gen::Maze maze, const std::string& shape,
                                   std::size_t wanted) {
  std::vector<gen::Cell> places;
  const std::vector<gen::Cell> floor = gen::cells_of(maze, gen::kFloor);
  // Symbols strewn blindly over a maze are seldom in reach of each other.
  if (!floor.empty() && shape != "sealed" && random.chance(3, 4)) {
    const bool corridor = shape == "spiral" || shape == "snake" || shape == "stairs";
    const bool far_apart =
        corridor ? floor.size() > 30 || random.chance(1, 2) : random.chance(1, 4);
    places = gen::floor_around(maze, far_apart ? floor.front() : random.pick(floor));
    if (far_apart) {
      spread_out(random, places);
    } else {
      random.shuffle(places);
    }
    for (const gen::Cell cell : places) maze[cell.row][cell.column] = '\0';
  }
  for (const char ground : {gen::kFloor, gen::kWall}) {
    if (places.size() >= wanted) break;
    std::vector<gen::Cell> rest = gen::cells_of(maze, ground);
    random.shuffle(rest);
    places.insert(places.end(), rest.begin(), rest.end());
  }
  return places;
}

}  // namespace

std::optional<std::vector<std::string>> make_grid(gen::Random& random, const Grid& grid,
                                                  const Settings& settings, const Values& values) {
  const auto rows = static_cast<int>(grid.rows.value(values).floor());
  const auto columns = static_cast<int>(grid.columns.value(values).floor());
  const int border = grid.bordered ? 1 : 0;
  const int inner_rows = std::max(0, rows - 2 * border);
  const int inner_columns = std::max(0, columns - 2 * border);
  const Int cells = Int{inner_rows} * inner_columns;

  std::string shape = grid.wall.empty() || cells == 0 ? "open" : settings.of(grid.name).shape;
  if (shape.empty()) shape = any_maze_shape(random, inner_rows, inner_columns);
  const gen::Maze maze = shaped_maze(random, inner_rows, inner_columns, shape);

  std::vector<std::string> text(rows, std::string(columns, grid.fill[0]));
  Int floor = 0;
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      if (gen::holds(maze, {row - border, column - border}, gen::kFloor)) {
        ++floor;
      } else {
        text[row][column] = random.pick(grid.wall);
      }
    }
  }
  const auto symbols =
      draw_symbols(random, supplies_of(grid, settings, values), floor, cells, !grid.wall.empty());
  if (!symbols) return std::nullopt;
  if (symbols->empty()) return text;
  const std::vector<gen::Cell> places = draw_places(random, maze, shape, symbols->size());
  for (std::size_t index = 0; index < symbols->size(); ++index) {
    text[places[index].row + border][places[index].column + border] = (*symbols)[index];
  }
  return text;
}

}  // namespace gavel::spec
