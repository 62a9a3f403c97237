#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "judge/model/program.hpp"
#include "judge/model/verdict.hpp"

namespace gavel {

/// Whether an example's running time sets a lower or an upper bound on the time limit.
enum class TimeBound { None, Lower, Upper };

/// One rule that an example submission must keep. Empty lists demand nothing. Where a list lacks
/// them, MLE counts as RTE and OLE as WA.
struct Expectation {
  std::string source;  ///< For messages: "folder wrong_answer", "submissions.yaml:12".
  /// The tests and groups that it covers, by name, with globs resolved; both empty for all.
  std::vector<std::string> tests;
  std::vector<std::string> groups;

  std::vector<Verdict> permitted;  ///< Every covered test has one of these.
  std::vector<Verdict> required;   ///< Some covered test has one of these.
  std::vector<Verdict> overall;    ///< The submission's verdict is one of these.
  /// Inclusive bounds on the score of each covered group, or of the submission.
  std::optional<std::pair<double, double>> score;
  bool partial_score = false;  ///< The score is short of the best one.
  std::string message;         ///< Part of the checker's message on some covered test.
  TimeBound time_bound = TimeBound::None;
};

/// A submission that comes with the problem.
struct Example {
  Program program;  ///< Named by its path below `submissions/`.
  bool accepted = false;
  std::vector<Expectation> expectations;
};

}  // namespace gavel
