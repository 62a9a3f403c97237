#pragma once

#include <cstdint>
#include <limits>
#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "generators/spec/candidates.hpp"
#include "judge/search/referee.hpp"

namespace gavel {

/// Stands for the largest size that the problem allows.
inline constexpr std::int64_t kFullSize = std::numeric_limits<std::int64_t>::max();
/// An input up to this size is so small that any solution finishes it at once.
inline constexpr std::int64_t kTinySize = 6;

/// The size of a search's case number `index`, at most `ceiling`. It starts at 1, and then stays
/// mostly tiny, where cases are cheap and most bugs show, with a larger case now and then. It
/// depends on no clock, so that a search can be repeated.
std::int64_t scheduled_size(std::uint64_t index, std::int64_t ceiling = kFullSize);

/// The largest size to try from now on, after a case of this size proved too large.
std::int64_t size_below(std::int64_t size);

/// Whether `CaseSource` may find something to draw from.
bool has_case_source(const Problem& problem);

/// Draws recipes for new tests from input.yaml and from the problem's generators. Each takes its
/// group and its checker's and validators' arguments from an official test, but none of its data.
/// Safe to share between threads.
class CaseSource {
 public:
  /// With `group`, it draws only for that test group. Throws UserError if there is nothing to draw
  /// from.
  explicit CaseSource(Referee& referee, const std::string& group = {});

  /// A test that has only a recipe; the same arguments give the same test. If the problem has a
  /// spec, generators are used only `with_generators`. The first draw that uses them compiles them
  /// and measures each call.
  Test draw(std::uint64_t seed, std::int64_t size, bool with_generators = true) const;

 private:
  struct MeasuredCall {
    const Test* pattern = nullptr;
    Bytes size = 0;
  };

  /// The generator calls whose output depends on the seed, the smallest first.
  const std::vector<MeasuredCall>& random_calls() const;

  Referee& referee_;
  std::vector<Test> spec_patterns_;
  std::map<std::string, spec::Candidates> requests_;  ///< By the group of input.yaml.
  std::vector<Test> generator_patterns_;
  mutable std::once_flag measured_;
  mutable std::vector<MeasuredCall> random_calls_;
};

}  // namespace gavel
