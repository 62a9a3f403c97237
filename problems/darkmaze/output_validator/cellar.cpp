// The interactor: answers each move from the map, and counts the moves.

#include <string>
#include <vector>

#include "checkers/custom.hpp"
#include "reference/grid.hpp"

namespace check = gavel::check;
namespace ref = gavel::ref;

ref::Direction direction_of(const std::string& move, const check::Stream& output) {
  for (const ref::Direction direction : ref::kDirections) {
    if (move == std::string(1, direction.letter)) return direction;
  }
  output.reject("expected N, E, S, W or trapped, got " + move);
}

int main(int argc, char** argv) {
  check::Checker checker(argc, argv);
  std::vector<std::string> rows(checker.input.integer("R"));
  checker.input.integer("C");
  for (std::string& row : rows) row = checker.input.word("a row");
  const ref::Grid cellar(rows);
  const int allowed = 2 * (cellar.rows() + 1) * (cellar.columns() + 1);

  checker.send(std::to_string(cellar.rows()) + " " + std::to_string(cellar.columns()));
  int here = cellar.find('@');
  int moves = 0;
  while (cellar[here] != 'X') {
    const std::string move = checker.output.word("a move", 20);
    if (move == "trapped") {
      if (ref::distances_from(cellar, {here})[cellar.find('X')] == ref::kUnreachable) break;
      checker.output.reject("got trapped, but the stairs can be reached");
    }
    const int next = cellar.step(here, direction_of(move, checker.output));
    if (++moves > allowed) checker.reject("more than " + std::to_string(allowed) + " moves");
    if (next != ref::kNoCell) here = next;
    checker.send(next == ref::kNoCell ? "wall" : cellar[here] == 'X' ? "exit" : "floor");
  }
  checker.accept(std::to_string(moves) + " of " + std::to_string(allowed) + " moves");
}
