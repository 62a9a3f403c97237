#pragma once

#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "judge/authoring/harden/harden.hpp"
#include "judge/coverage/input_maker.hpp"
#include "judge/search/deadline.hpp"

namespace gavel {

/// What all steps of one `gavel harden` share: the problem, the budget, the cores and the notes.
/// Safe to share between threads.
class HardenContext {
 public:
  /// Throws UserError if the problem has no reference, or nothing to draw inputs from.
  HardenContext(const PreparedGrader& grader, const HardenOptions& options);

  const Grader& grader() const { return referee_.grader(); }
  const Problem& problem() const { return referee_.problem(); }
  const HardenOptions& options() const { return options_; }
  Referee& referee() { return referee_; }
  const InputMaker& maker() const { return maker_; }
  int jobs() const { return grader().engine().sandbox.jobs(); }

  /// The deadline for a step that may take this share of the time that is left. Time that the step
  /// does not need passes to the later steps.
  Deadline share_of_rest(double share) const { return Deadline(scaled(end_.left(), share)); }
  /// An equal part of the time until `end`, for the next of `waiting` jobs that share the cores.
  Deadline turn_before(Deadline end, std::size_t waiting) const;
  bool is_out_of_time() const { return end_.passed(); }

  void in_parallel(const char* stage, std::size_t count,
                   const std::function<void(std::size_t)>& work);
  /// Compiles the program. If that fails or its language is missing, adds a note and returns
  /// nothing.
  std::optional<Executable> compile(const Program& program, Role role);

  /// Tells the user of something that was left out. A repeated note is shown once.
  void note(std::string text);
  /// A report with the notes and the facts of the run, and without findings.
  Hardening begin_report();

 private:
  const HardenOptions& options_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  Deadline end_;
  Referee referee_;
  InputMaker maker_;

  std::mutex mutex_;
  std::vector<std::string> notes_;
};

/// A key that is equal for two tests on which any program does the same.
std::string identity_of(const Test& test);

}  // namespace gavel
