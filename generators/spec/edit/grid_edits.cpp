#include "generators/spec/edit/editing.hpp"

namespace gavel::spec {
namespace {

bool is_among(std::string_view symbols, char symbol) {
  return symbols.find(symbol) != symbols.npos;
}

/// Whether a grid may be invalid for want of this symbol.
bool is_needed(const Grid& grid, char symbol) {
  return is_among(grid.once, symbol) ||
         std::any_of(grid.counts.begin(), grid.counts.end(), [&](const Grid::Count& count) {
           const auto& least = count.range.least;
           return is_among(count.symbols, symbol) && least && least->constant != Number{0};
         });
}

/// Puts a symbol on the nearest floor, else on a wall, else over a symbol that is not needed.
void put_near(const Grid& grid, gen::Maze& rows, gen::Cell wanted, char symbol) {
  const int border = grid.bordered ? 1 : 0;
  char* best = nullptr;
  std::int64_t best_cost = INT64_MAX;
  for (int row = border; row < std::ssize(rows) - border && best_cost > 0; ++row) {
    for (int column = border; column < std::ssize(rows[row]) - border; ++column) {
      char& cell = rows[row][column];
      std::int64_t cost = 2 * (std::abs(row - wanted.row) + std::abs(column - wanted.column));
      if (cell != grid.fill[0]) cost += is_special(grid, cell) ? INT32_MAX : 3;
      // The plain floor may have a least count, but mostly has cells to spare.
      const bool is_spare_floor = cell == grid.fill[0] && symbol != cell;
      if (cost >= best_cost || (is_needed(grid, cell) && !is_spare_floor)) continue;
      if (is_special(grid, cell) && !is_needed(grid, symbol)) continue;
      best = &cell;
      best_cost = cost;
    }
  }
  if (best != nullptr) *best = symbol;
}

gen::Maze transposed(const gen::Maze& rows) {
  gen::Maze columns(rows.empty() ? 0 : rows[0].size());
  for (const std::string& row : rows) {
    for (std::size_t column = 0; column < row.size(); ++column) columns[column] += row[column];
  }
  return columns;
}

void mend_count(const Grid& grid, gen::Maze& rows, std::string_view symbols,
                const Interval& count) {
  Int found = 0;
  for (std::string& row : rows) {
    for (char& cell : row) {
      if (is_among(symbols, cell) && ++found > count.most) cell = grid.fill[0];
    }
  }
  const Int cells = rows.empty() ? 0 : rows.size() * rows[0].size();
  for (; found < std::min(count.least, cells); ++found) put_near(grid, rows, {}, symbols[0]);
}

}  // namespace

bool is_special(const Grid& grid, char symbol) {
  return symbol != grid.fill[0] && !is_among(grid.wall, symbol);
}

void drop_rows(const Grid& grid, gen::Maze& rows, const Drop& what) {
  // Each move searches the grid.
  constexpr std::size_t kMostMoves = 40;
  std::vector<std::pair<int, char>> displaced;
  for (std::size_t row = what.begin; row < std::min(what.end, rows.size()); ++row) {
    for (int column = 0; column < std::ssize(rows[row]); ++column) {
      const char cell = rows[row][column];
      if (!is_special(grid, cell) || displaced.size() == kMostMoves) continue;
      if (what.alternative_repair || is_needed(grid, cell)) displaced.emplace_back(column, cell);
    }
  }
  erase_range(rows, what.begin, what.end);
  const int edge = static_cast<int>(what.begin) - (what.alternative_repair ? 0 : 1);
  for (const auto& [column, symbol] : displaced) put_near(grid, rows, {edge, column}, symbol);
}

void drop_columns(const Grid& grid, gen::Maze& rows, const Drop& what) {
  gen::Maze columns = transposed(rows);
  drop_rows(grid, columns, what);
  rows = transposed(columns);
}

void drop_letters(const Grid& grid, gen::Maze& rows, const Drop& what) {
  const char in_their_place =
      what.alternative_repair && !grid.wall.empty() ? grid.wall[0] : grid.fill[0];
  for (std::string& row : rows) {
    for (char& cell : row) {
      const std::size_t letter = grid.once.find(cell);
      if (letter == std::string::npos || letter < what.begin) continue;
      cell = letter < what.end ? in_their_place : grid.once[letter - (what.end - what.begin)];
    }
  }
}

void mend_grid(const Grid& grid, gen::Maze& rows, const Values& values) {
  rows.resize(static_cast<std::size_t>(grid.rows.value(values).floor()));
  const auto columns = static_cast<std::size_t>(grid.columns.value(values).floor());
  for (std::string& row : rows) {
    row.resize(columns, grid.fill[0]);
    if (!grid.bordered) continue;
    for (std::size_t column = 0; column < columns; ++column) {
      const bool outer =
          &row == &rows.front() || &row == &rows.back() || column == 0 || column + 1 == columns;
      if (outer && !is_among(grid.wall, row[column])) row[column] = grid.wall[0];
    }
  }
  const Int letters = grid.once_count ? grid.once_count->value(values).floor() : 0;
  // From the last, so that letters that must go make room for those that must come.
  for (auto letter = std::ssize(grid.once) - 1; letter >= 0; --letter) {
    const Int count = letter < letters ? 1 : 0;
    mend_count(grid, rows, grid.once.substr(letter, 1), {count, count});
  }
  for (const Grid::Count& count : grid.counts) {
    mend_count(grid, rows, count.symbols, count.range.interval(values));
  }
}

}  // namespace gavel::spec
