#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "generators/random.hpp"

namespace gavel::gen {

/// Rows of `kFloor` and `kWall`. Every shape takes any size from 1 x 1 up, and has no border wall.
using Maze = std::vector<std::string>;

inline constexpr char kFloor = '.';
inline constexpr char kWall = '#';

struct Cell {
  int row = 0;
  int column = 0;
};

/// Right, down, left, up.
inline constexpr std::array<Cell, 4> kSteps = {{{0, 1}, {1, 0}, {0, -1}, {-1, 0}}};

/// Whether the cell lies inside the maze and holds `symbol`.
inline bool holds(const Maze& maze, Cell cell, char symbol) {
  return cell.row >= 0 && cell.row < std::ssize(maze) && cell.column >= 0 &&
         cell.column < std::ssize(maze[cell.row]) && maze[cell.row][cell.column] == symbol;
}

/// The cells that hold `symbol`, in reading order.
inline std::vector<Cell> cells_of(const Maze& maze, char symbol) {
  std::vector<Cell> cells;
  for (int row = 0; row < std::ssize(maze); ++row) {
    for (int column = 0; column < std::ssize(maze[row]); ++column) {
      if (maze[row][column] == symbol) cells.push_back({row, column});
    }
  }
  return cells;
}

/// The floor that can be walked to from a floor cell, nearest first.
inline std::vector<Cell> floor_around(Maze maze, Cell start) {
  std::vector<Cell> found = {start};
  maze[start.row][start.column] = kWall;
  for (std::size_t index = 0; index < found.size(); ++index) {
    for (const Cell step : kSteps) {
      const Cell next = {found[index].row + step.row, found[index].column + step.column};
      if (!holds(maze, next, kFloor)) continue;
      maze[next.row][next.column] = kWall;
      found.push_back(next);
    }
  }
  return found;
}

/// No walls: the most states for a search.
inline Maze open_maze(int rows, int columns) {
  Maze maze(rows, std::string(columns, kFloor));
  return maze;
}

/// Each cell is a wall `percent` times in a hundred. Above 40 or so the floor falls apart.
inline Maze scattered_maze(Random& random, int rows, int columns, int percent) {
  Maze maze = open_maze(rows, columns);
  for (std::string& row : maze) {
    for (char& cell : row) {
      if (random.chance(percent, 100)) cell = kWall;
    }
  }
  return maze;
}

/// Exactly one path between any two floor cells.
inline Maze perfect_maze(Random& random, int rows, int columns) {
  Maze maze(rows, std::string(columns, kWall));
  maze[0][0] = kFloor;
  std::vector<Cell> path = {{0, 0}};
  while (!path.empty()) {
    const Cell here = path.back();
    std::vector<Cell> steps;
    for (const Cell step : kSteps) {
      const Cell target = {here.row + 2 * step.row, here.column + 2 * step.column};
      if (holds(maze, target, kWall)) steps.push_back(step);
    }
    if (steps.empty()) {
      path.pop_back();
      continue;
    }
    const Cell step = random.pick(steps);
    maze[here.row + step.row][here.column + step.column] = kFloor;
    path.push_back({here.row + 2 * step.row, here.column + 2 * step.column});
    maze[path.back().row][path.back().column] = kFloor;
  }
  return maze;
}

/// One corridor that winds from the top left corner to the middle.
inline Maze spiral_maze(int rows, int columns) {
  Maze maze(rows, std::string(columns, kWall));
  Cell here;
  maze[0][0] = kFloor;
  const auto can_dig = [&](Cell next) {
    const auto is_dug = [&](Cell step) {
      return holds(maze, {next.row + step.row, next.column + step.column}, kFloor);
    };
    return holds(maze, next, kWall) && std::count_if(kSteps.begin(), kSteps.end(), is_dug) == 1;
  };
  for (int direction = 0, turns = 0; turns < 2;) {
    const Cell next = {here.row + kSteps[direction].row, here.column + kSteps[direction].column};
    if (can_dig(next)) {
      here = next;
      maze[here.row][here.column] = kFloor;
      turns = 0;
    } else {
      direction = (direction + 1) % 4;
      ++turns;
    }
  }
  return maze;
}

/// One corridor that runs along every second row, from side to side.
inline Maze snake_maze(int rows, int columns) {
  Maze maze = open_maze(rows, columns);
  for (int row = 1; row < rows; row += 2) {
    maze[row].assign(columns, kWall);
    maze[row][row % 4 == 1 ? columns - 1 : 0] = kFloor;
  }
  return maze;
}

/// One corridor that zigzags between diagonal walls. It covers two thirds of the cells, so its ends
/// lie further apart than those of the other shapes.
inline Maze stairs_maze(int rows, int columns) {
  Maze maze = open_maze(rows, columns);
  for (int diagonal = 2; diagonal < rows + columns - 2; diagonal += 3) {
    const int top = std::max(0, diagonal - columns + 1);
    const int bottom = std::min(diagonal, rows - 1);
    const int door = diagonal % 2 == 0 ? top : bottom;
    for (int row = top; row <= bottom; ++row) {
      if (row != door) maze[row][diagonal - row] = kWall;
    }
  }
  return maze;
}

/// Rooms of `side` x `side` cells, with one door between any two that share a wall.
inline Maze rooms_maze(Random& random, int rows, int columns, int side) {
  Maze maze = open_maze(rows, columns);
  for (int top = 0; top < rows; top += side + 1) {
    for (int left = 0; left < columns; left += side + 1) {
      const int bottom = std::min(top + side, rows);
      const int right = std::min(left + side, columns);
      if (right < columns) {
        for (int row = top; row <= std::min(bottom, rows - 1); ++row) maze[row][right] = kWall;
        maze[random.between(top, bottom - 1)][right] = kFloor;
      }
      if (bottom < rows) {
        for (int column = left; column < right; ++column) maze[bottom][column] = kWall;
        maze[bottom][random.between(left, right - 1)] = kFloor;
      }
    }
  }
  return maze;
}

/// Two open parts with an unbroken wall between them. It needs a side of 3 or more.
inline Maze sealed_maze(Random& random, int rows, int columns) {
  Maze maze = open_maze(rows, columns);
  if (rows >= 3 && (columns < 3 || random.chance(1, 2))) {
    maze[random.between(1, rows - 2)].assign(columns, kWall);
  } else if (columns >= 3) {
    const std::int64_t column = random.between(1, columns - 2);
    for (std::string& row : maze) row[column] = kWall;
  }
  return maze;
}

/// Puts each of `symbols` on a random floor cell of its own, and on walls once the floor has run
/// out. The maze must have room for them all.
inline void place(Random& random, Maze& maze, std::string_view symbols) {
  for (const char ground : {kFloor, kWall}) {
    if (symbols.empty()) return;
    std::vector<Cell> cells = cells_of(maze, ground);
    while (!symbols.empty() && !cells.empty()) {
      std::swap(cells[random.below(cells.size())], cells.back());
      maze[cells.back().row][cells.back().column] = symbols.front();
      cells.pop_back();
      symbols.remove_prefix(1);
    }
  }
  assert(symbols.empty());
}

/// The rows, each ended by a line feed, with a problem's own symbols for wall and floor.
inline std::string to_text(const Maze& maze, char wall = kWall, char floor = kFloor) {
  std::string text;
  for (const std::string& row : maze) {
    for (const char cell : row) text += cell == kWall ? wall : cell == kFloor ? floor : cell;
    text += '\n';
  }
  return text;
}

}  // namespace gavel::gen
