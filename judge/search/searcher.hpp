#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "judge/search/inferred_format.hpp"
#include "judge/search/shrink_test.hpp"
#include "judge/search/stress.hpp"

namespace gavel {

/// Finds and shrinks failing inputs on any problem. Where there is no input.yaml, it infers one
/// from the tests when first needed, and `Safeguards` must then allow each failing input. Safe to
/// share between threads. The grader must outlive it.
class Searcher {
 public:
  /// `use` says who sees the results. An inferred format follows only the tests of `group`.
  Searcher(const Grader& grader, FormatUse use, std::string group = {});
  ~Searcher();

  const Grader& grader() const { return grader_; }

  /// Why no new inputs can be made, as a clause; empty if they can.
  std::string obstacle() const;

  /// As `stress`. Throws UserError if there is an obstacle.
  StressResult search(const Executable& submission, const StressOptions& options) const;

  /// As `try_to_shrink_test`.
  ShrinkOutcome shrink(const Executable& submission, const Test& test,
                       const StressOptions& options) const;

  /// As `search_fingerprint`, with all that an inferred format and its safeguards depend on.
  /// `prepared` is the grader's problem.
  std::string fingerprint(const PreparedProblem& prepared) const;

 private:
  struct Inferred;

  /// Null if the problem has a spec or no reference.
  const Inferred* inferred() const;
  StressResult search_generators(const Executable& submission, const StressOptions& options) const;

  const Grader& grader_;
  FormatUse use_;
  std::string group_;
  mutable std::once_flag inferring_;
  mutable std::unique_ptr<Inferred> inferred_;
};

}  // namespace gavel
