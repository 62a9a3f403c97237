#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include "generators/spec/infer/layout.hpp"
#include "generators/spec/infer/observations.hpp"
#include "generators/spec/infer/test_lines.hpp"

namespace gavel::spec::inference {

/// The most kinds of line that a choice may have.
inline constexpr std::size_t kMostLineKinds = 16;

/// Reads one test along a layout, which may be unfinished.
class LayoutReader {
 public:
  enum class Outcome {
    Fits,    ///< All steps fit. Lines may be left over.
    Misfit,  ///< The test breaks the layout at `line()`.
    Inside,  ///< All steps fit, up to the end of the first round of an open repeat.
    Passed,  ///< An open repeat has no round in this test, or the work allowed is done.
  };

  /// With `observations`, it files each value there. Without, it adds the keywords that it meets to
  /// the layout's choices.
  LayoutReader(Layout& layout, const TestLines& test, Observations* observations = nullptr);

  Outcome read(std::size_t most_work = std::numeric_limits<std::size_t>::max()) {
    most_work_ = most_work;
    return read_steps(layout_.steps);
  }

  const TestLines& test() const { return test_; }
  /// The next line to read.
  std::size_t line() const { return line_; }
  /// The latest value of a single slot, or `kNoInteger`.
  std::int64_t value(int id) const { return values_[id]; }
  /// Nothing if the formula gives no count that a test could have.
  std::optional<std::size_t> count(const Formula& formula) const;
  /// How many lines and words it has looked at.
  std::size_t work() const { return work_; }

 private:
  Outcome read_steps(std::vector<Step>& steps);
  Outcome read_repeat(Step& repeat);
  /// Reads a counted repeat of one line of single values.
  bool read_table(const Step& repeat, const std::vector<Slot>& slots, std::size_t rows);
  bool read_slots(const std::vector<Slot>& slots, std::string_view rest, std::size_t words);
  void file_array(const Slot& slot, std::string_view& rest, std::size_t size);
  bool read_choice(Step& choice);
  bool learn_kind(Step& choice, std::string_view keyword, std::string_view rest);

  Layout& layout_;
  const TestLines& test_;
  Observations* observations_;
  std::vector<std::int64_t> values_;
  std::size_t line_ = 0;
  std::size_t work_ = 0;
  std::size_t most_work_ = 0;
};

}  // namespace gavel::spec::inference
