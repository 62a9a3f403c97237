#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "generators/spec/language/number.hpp"

// A layout says how a test's words fall into lines, arrays and repeats, and nothing of their types
// or bounds. Each field, repeat and kind of line in it has an id, counted from 1.

namespace gavel::spec::inference {

inline constexpr int kNoId = -1;
/// Stands for the test as a whole.
inline constexpr int kWholeTest = 0;

/// A count or a bound in terms of up to two earlier values.
struct Formula {
  enum class Form { Constant, Same, Double, Sum, Difference, Product, PowerOfTwo, Pairs };

  Form form = Form::Constant;
  int first = kNoId;
  int second = kNoId;
  std::int64_t offset = 0;  ///< Added to the result.

  static Formula of(int id, std::int64_t plus = 0) { return {Form::Same, id, kNoId, plus}; }

  Int value(Int left, Int right) const;
  /// `names` is indexed by id.
  std::string text(const std::vector<std::string>& names) const;
  bool uses(int id) const { return first == id || second == id; }
  bool operator==(const Formula& other) const = default;
};

/// A value or an array in a line.
struct Slot {
  int id = kNoId;
  std::optional<Formula> size;  ///< Present for an array.
  /// For an array that runs to the end of its line: the id of its size, which no test states.
  int counter = kNoId;
  bool is_rest_of_line = false;  ///< One string, with its spaces.
};

/// The lines of a choice that begin with one keyword.
struct LineKind {
  std::string keyword;
  /// While a layout is being searched for: the words after the keyword in the first such line, and
  /// whether all such lines have that many, or else state how many follow.
  std::size_t arity = 0;
  bool may_be_fixed = true;
  bool may_be_counted = true;
  std::size_t lines = 0;  ///< How many were read.
  /// Once it has been found.
  int id = kNoId;
  std::vector<Slot> slots;
};

struct Step {
  enum class Kind { Line, Choice, Repeat };
  enum class End { Count, Sentinel, EndOfFile };

  Kind kind = Kind::Line;
  std::vector<Slot> slots;      ///< Of a line.
  std::vector<LineKind> kinds;  ///< Of a choice.

  // The rest is for a repeat.
  int id = kNoId;
  End end = End::Count;
  Formula count;  ///< Unless `end` is `Count`, it is `counter`, which no test states.
  int counter = kNoId;
  std::string sentinel;
  std::vector<Step> body;
  bool is_open = false;  ///< The search has not yet decided where its body ends.
};

struct Layout {
  std::vector<Step> steps;
  int ids = 1;  ///< One more than the highest id.

  int new_id() { return ids++; }
};

/// Calls `visit(step, scope)` in reading order. `scope` is the enclosing repeat, or `kWholeTest`.
template <typename Steps, typename Visit>
void for_each_step(Steps& steps, const Visit& visit, int scope = kWholeTest) {
  for (auto& step : steps) {
    visit(step, scope);
    for_each_step(step.body, visit, step.id);
  }
}

/// Calls `visit(slots, scope)` for each line in reading order. A line of a choice is its own scope.
template <typename Steps, typename Visit>
void for_each_line(Steps& steps, const Visit& visit) {
  for_each_step(steps, [&](auto& step, int scope) {
    if (step.kind == Step::Kind::Line) visit(step.slots, scope);
    for (auto& kind : step.kinds) visit(kind.slots, kind.id);
  });
}

/// Whether a repeat's count or an array's size depends on this value.
bool is_count(const Layout& layout, int id);

/// The slots of a repeat whose body is one line; null for any other step.
const std::vector<Slot>* only_line_of(const Step& step);

}  // namespace gavel::spec::inference
