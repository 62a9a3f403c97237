// Accepts any word of pushes that ends on the mark and is as short as the answer's.

#include <string>
#include <vector>

#include "checkers/custom.hpp"
#include "reference/grid.hpp"

namespace check = gavel::check;
namespace ref = gavel::ref;

ref::Grid read_rink(check::Stream& input) {
  std::vector<std::string> rows(input.integer("R"));
  input.integer("C");
  for (std::string& row : rows) row = input.word("a row");
  return ref::Grid(rows);
}

/// Replays one word of the answer or of the output. Returns its length, or 0 for "impossible".
std::size_t replay(check::Stream& stream, const ref::Grid& rink) {
  const std::string pushes = stream.word("a word of pushes", rink.size() + 10);
  if (pushes == "impossible") return 0;
  int cell = rink.find('@');
  for (const char letter : pushes) {
    const std::size_t index = std::string_view("NESW").find(letter);
    if (index == std::string_view::npos) stream.reject(std::string("no such push: ") + letter);
    for (int next = cell; next != ref::kNoCell; next = rink.step(cell, ref::kDirections[index])) {
      cell = next;
    }
  }
  if (rink[cell] != 'X') {
    stream.reject("the skater comes to rest in row " + std::to_string(rink.row(cell) + 1) +
                  ", column " + std::to_string(rink.column(cell) + 1) + ", not on the mark");
  }
  return pushes.size();
}

int main(int argc, char** argv) {
  check::Checker checker(argc, argv);
  for (auto cases = checker.input.integer("T"); cases > 0; --cases) {
    const ref::Grid rink = read_rink(checker.input);
    const std::size_t best = replay(checker.answer, rink);
    const std::size_t got = replay(checker.output, rink);
    if (got == best) continue;
    if (got != 0 && (best == 0 || got < best)) checker.fail("the output beats the answer");
    checker.output.reject("expected " + std::to_string(best) + " pushes, got " +
                          (got == 0 ? "impossible" : std::to_string(got)));
  }
  checker.accept();
}
