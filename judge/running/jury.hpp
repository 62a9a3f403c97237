#pragma once

#include <memory>
#include <optional>
#include <stop_token>

#include "judge/model/problem.hpp"
#include "judge/model/result.hpp"
#include "judge/toolchain/toolchain.hpp"

namespace gavel {

/// The limits of checkers, interactors, validators and graders.
RunLimits jury_limits(const Problem& problem);

/// The score that a checker gave on a test, before it is scaled to the test's points.
struct Award {
  std::optional<double> points;
  std::optional<double> multiplier;
};

/// A checker's or an interactor's verdict on one run.
struct Decision {
  Verdict verdict = Verdict::JE;  ///< AC, WA or JE.
  std::string message;
  std::string team_message;
  Award award;
  std::optional<Blob> next_input;   ///< Present if it asks for another pass.
  std::vector<NamedBlob> feedback;  ///< Its files, which it gets back in the next pass.
  /// Where the built-in comparison found the first difference; 0 if unknown.
  std::size_t answer_line = 0;
  std::size_t output_line = 0;
  std::optional<double> spacing_credit;  ///< As in `TestResult`.
};

/// One pass over a test; most tests have just the first.
struct Pass {
  const Test& test;
  Blob input;
  std::vector<NamedBlob> feedback;
};

/// Makes `pass` the next one if the decision on pass `number` asks for that. If the problem allows
/// no further pass, the decision becomes JE instead.
bool advance_to_next_pass(const Problem& problem, int number, Decision& decision, Pass& pass);

class Comparison;

/// A problem's checkers and interactor, compiled, and the protocols that they speak.
class Jury {
 public:
  /// Throws UserError.
  Jury(Toolchain& toolchain, const Problem& problem);

  /// A hash of all that the decisions depend on, for cache keys.
  const std::string& key() const { return key_; }

  /// Checks an output with the problem's checkers, or else with the built-in comparison.
  Decision check(const Pass& pass, const Blob& output, const std::stop_token& stop) const;

  /// Null if the problem has a checker or an interactor.
  const Comparison* comparison() const { return comparison_.get(); }

  RunRequest interactor_request(const Pass& pass) const;
  int interactor_accepting_code() const;
  const Executable& interactor_executable() const { return interactor_.value().executable; }
  /// The interactor's verdict, followed by the checkers' verdict on the file that it wrote.
  Decision rule_on_interaction(const Pass& pass, const RunResult& run,
                               const std::stop_token& stop) const;

 private:
  struct Member {
    const JuryProgram& source;
    Executable executable;
  };

  RunRequest request_for(const Member& member, const Pass& pass) const;
  Decision run_checker(const Member& checker, const Pass& pass, const Blob& output,
                       const std::stop_token& stop) const;
  Decision decision_of(const Member& member, const RunResult& run) const;

  Toolchain& toolchain_;
  const Problem& problem_;
  std::vector<Member> checkers_;
  std::optional<Member> interactor_;
  std::shared_ptr<const Comparison> comparison_;
  std::string key_;
};

}  // namespace gavel
