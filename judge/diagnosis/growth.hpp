#pragma once

#include <functional>
#include <optional>
#include <string>

#include "generators/spec/request.hpp"
#include "judge/base/units.hpp"

namespace gavel {

/// What is needed to measure how a program's time grows with its input.
struct GrowthSetup {
  /// Gives the CPU time on an input, which is at least `cap` if the run was stopped there. Nothing
  /// if the program fails in another way.
  using Timer = std::function<std::optional<Duration>(const std::string& input, Duration cap)>;

  const spec::Spec& spec;
  std::string group;  ///< Of the spec, whose bounds the inputs keep.
  Duration time_limit{};
  Timer submission;
  Timer reference;
  /// Whether the problem's validators accept an input.
  std::function<bool(const std::string& input)> is_valid;
  std::function<bool()> should_stop;
  /// False keeps all sizes out of the text, for a spec whose bounds come from secret tests.
  bool may_show_sizes = true;
};

/// Grows each size, and tries each shape, until it is clear what makes the submission too slow:
/// "Its time grows about as n^2 on sorted input: about 40 s at the limit, ...". One sentence a
/// line. Empty if the measurements support no such claim. It spends about ten seconds of CPU at
/// most.
std::string describe_growth(const GrowthSetup& setup);

}  // namespace gavel
