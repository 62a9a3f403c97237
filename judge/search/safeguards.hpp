#pragma once

#include <mutex>
#include <optional>
#include <set>
#include <stop_token>
#include <string>
#include <vector>

#include "judge/diagnosis/checked_program.hpp"
#include "judge/grading/grader.hpp"

namespace gavel {

/// Decides whether an input that follows an inferred format may be held against a submission. The
/// format is a guess, so the input may break a rule of the problem that no validator checks. Safe
/// to share between threads. The grader must outlive it, and its problem must have a reference.
class Safeguards {
 public:
  explicit Safeguards(const Grader& grader) : grader_(grader) {}

  /// Compiles the accepted solutions, and the reference with sanitizers, unless that is done.
  void prepare() const;

  /// Why the test must not be held against a submission, as a clause: an accepted solution fails
  /// it, or the reference does something undefined on it. Accepted solutions that cannot be built
  /// here, or that fail the problem's smallest test, are ignored. The test needs its answer.
  std::optional<std::string> objection(const Test& test, const std::stop_token& stop = {}) const;

 private:
  struct Accepted {
    std::string name;
    std::optional<Executable> executable;
  };

  void add_accepted_solutions(const Test* control) const;
  void add_checked_reference(const Test* control) const;
  std::optional<std::string> check_reference(const Test& test, const std::stop_token& stop) const;
  RunOptions run_options(const std::stop_token& stop) const;

  const Grader& grader_;

  mutable std::once_flag prepared_;
  mutable std::vector<Accepted> accepted_;
  mutable std::optional<CheckedProgram> checked_reference_;
  /// What the sanitizers report for the reference even on a legal test. Such a finding is no sign
  /// of an illegal input.
  mutable std::set<std::string> usual_findings_;
};

}  // namespace gavel
