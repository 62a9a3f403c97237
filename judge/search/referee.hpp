#pragma once

#include <optional>
#include <stop_token>
#include <string>

#include "judge/grading/grader.hpp"
#include "judge/testdata/test_maker.hpp"

namespace gavel {

/// Why an input says nothing about a submission.
struct Unusable {
  enum class Cause {
    Invalid,     ///< It could not be made, or a validator refuses it.
    Unanswered,  ///< The reference crashes on it, or passes a limit.
    Unfair,      ///< The checker fails on it, or rejects the reference too.
  };
  Cause cause = Cause::Invalid;
  std::string why;
};

/// The result of a submission on one new input. If neither member is set, the submission passed.
struct Assessment {
  std::optional<Unusable> unusable;
  std::optional<Counterexample> failure;
};

/// Judges submissions on inputs that are not among the problem's tests. Safe to share between
/// threads. The grader must outlive it.
class Referee {
 public:
  /// Compiles the reference. Throws UserError if there is none, or it does not compile.
  explicit Referee(const Grader& grader);

  const Grader& grader() const { return grader_; }
  const Problem& problem() const { return grader_.problem(); }
  const Executable& reference() const { return reference_; }
  TestMaker& maker() { return maker_; }
  Duration time_limit() const;

  /// Makes the input if it is missing, validates it, and has the reference answer it.
  std::optional<Unusable> complete(Test& test, const std::stop_token& stop = {});

  /// Runs the submission on a completed test. `time_limit` stands in for the problem's.
  Assessment judge(const Executable& submission, const Test& test, const std::stop_token& stop = {},
                   std::optional<Duration> time_limit = {}) const;

 private:
  RunOptions run_options(const std::stop_token& stop) const;

  const Grader& grader_;
  TestMaker maker_;
  Executable reference_;
};

}  // namespace gavel
