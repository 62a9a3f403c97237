#pragma once

#include <string>
#include <vector>

#include "judge/contest/records.hpp"

namespace gavel {

inline constexpr std::size_t kSimpleTestLimit = 200;
inline constexpr Bytes kSimpleProblemLimit = 16 * kMiB;

/// A problem that is typed into a form. Its outputs are compared word by word.
struct SimpleProblem {
  struct Case {
    std::string input;
    std::string answer;
    bool sample = false;
  };

  std::string title;
  std::string statement;  ///< Markdown.
  Millis time_limit{};
  Bytes memory_limit = 0;
  std::vector<Case> tests;
};

/// A zip in the ICPC package format, which is then prepared as any upload is. Throws a Refusal.
Blob package_of(const SimpleProblem& problem);
/// Reads it back, samples first. Throws a Refusal unless the problem was `made_in_browser`.
SimpleProblem simple_problem_in(const LibraryProblem& entry);

}  // namespace gavel
