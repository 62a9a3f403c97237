#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "judge/authoring/harden/suspects.hpp"
#include "judge/coverage/explorer.hpp"

namespace gavel {

/// `harden`'s use of the `Explorer`: which solutions it traces, and how long it searches.
class CoverageSearch {
 public:
  /// Builds the fastest accepted solutions for tracing, and a few of the wrong programs that have
  /// survived so far. Where there is nothing to trace, the other functions find nothing.
  CoverageSearch(HardenContext& context, const SolutionSet& accepted,
                 const std::vector<CompiledSuspect*>& survivors);

  /// Each search takes its share of the time that is left.
  void search_small();
  void search_large();
  void consider(const std::vector<Test>& tests);

  /// Null if there was no search.
  const Corpus* corpus() const { return explorer_ ? &explorer_->corpus() : nullptr; }
  /// The valid inputs on which a traced program failed, ran out of time or gave another answer.
  std::vector<Test> suspicious_inputs() const;
  /// The valid inputs on which the first traced program does the most.
  std::vector<Test> heavy_inputs() const;
  void add_to(Hardening& report) const;

 private:
  void note_untraced_tests(std::size_t count, const char* size);

  HardenContext& context_;
  std::deque<std::optional<TracedProgram>> programs_;
  std::vector<std::string> traced_;
  std::optional<Explorer> explorer_;
};

}  // namespace gavel
