#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "judge/base/blob.hpp"

// What tells one test from another, as far as its input and answer show it.

namespace gavel {

/// One property of a test, such as "the answer is one less than the first number of the input".
struct Trait {
  std::string feature;
  std::string value;
  int weight = 0;  ///< How much a set of tests gains when it first has this value.
};

struct AnswerTraits {
  /// What the answer's lines begin with: "number", "-1", "impossible", "no+yes", "text", "nothing".
  std::string kind;
  std::optional<double> first_number;
  std::vector<Trait> traits;  ///< Without the kind.
};

inline constexpr std::string_view kNumberKind = "number";
inline constexpr std::string_view kTextKind = "text";

/// What the lines in the answer's first megabyte begin with: "-1", a fixed word in lower case,
/// `kNumberKind` or `kTextKind`.
std::set<std::string> line_kinds(const Blob& input, const Blob& answer);

/// Looks at the first few kilobytes of each. The result is the same on every machine.
AnswerTraits answer_traits(const Blob& input, const Blob& answer);

}  // namespace gavel
