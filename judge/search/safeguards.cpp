#include "judge/search/safeguards.hpp"

#include <algorithm>

#include "judge/search/stress.hpp"

namespace gavel {
namespace {

/// The smallest of the problem's tests that is complete; null if there is none.
const Test* smallest_test(const Problem& problem) {
  const Test* smallest = nullptr;
  for (const Test& test : problem.tests) {
    if (!test.input || !test.answer) continue;
    if (smallest == nullptr || test.input->size() < smallest->input->size()) smallest = &test;
  }
  return smallest;
}

/// The line of a finding, since its cause names values that change with the input.
std::string place_of(const Finding& finding) {
  if (finding.stack.empty()) return finding.cause;
  return finding.stack.front().file + ':' + std::to_string(finding.stack.front().line);
}

}  // namespace

RunOptions Safeguards::run_options(const std::stop_token& stop) const {
  return {.time_limit = grader_.problem().limits.time.value_or(kDefaultStressTimeLimit),
          .stop = stop};
}

void Safeguards::prepare() const {
  std::call_once(prepared_, [&] {
    const Test* control = smallest_test(grader_.problem());
    add_accepted_solutions(control);
    if (has_plain_outputs(grader_.problem())) add_checked_reference(control);
  });
}

void Safeguards::add_accepted_solutions(const Test* control) const {
  std::vector<const Program*> programs;
  for (const Example& example : grader_.problem().examples) {
    if (example.accepted) programs.push_back(&example.program);
  }
  accepted_.assign(programs.size(), {});
  parallel_for(programs.size(), grader_.engine().sandbox.jobs(), [&](std::size_t index) {
    std::optional<Executable> executable;
    try {
      executable = grader_.compile(*programs[index], Role::Owner).executable;
    } catch (const LanguageError&) {
      return;
    }
    if (executable &&
        (control == nullptr ||
         grader_.run_test(*executable, *control, run_options({})).verdict == Verdict::AC)) {
      accepted_[index] = {programs[index]->name, std::move(executable)};
    }
  });
  std::erase_if(accepted_, [](const Accepted& solution) { return !solution.executable; });
}

void Safeguards::add_checked_reference(const Test* control) const {
  const CheckedProgram& reference = checked_reference_.emplace(
      grader_, grader_.problem().reference.value(), Role::Owner, Checks::Thorough);
  bool is_usable = reference.built();
  if (is_usable && control != nullptr) {
    const CheckedRun run = reference.run(*control);
    for (const Finding& finding : run.findings) usual_findings_.insert(place_of(finding));
    is_usable = run.ended_well;
  }
  if (!is_usable) checked_reference_.reset();
}

std::optional<std::string> Safeguards::check_reference(const Test& test,
                                                       const std::stop_token& stop) const {
  if (!checked_reference_) return std::nullopt;
  const CheckedRun run = checked_reference_->run(test, 5 * *run_options(stop).time_limit, stop);
  for (const Finding& finding : run.findings) {
    // The checks themselves take time and memory.
    const bool is_fault =
        finding.kind == Finding::Kind::UndefinedBehaviour || finding.kind == Finding::Kind::Crash;
    if (is_fault && !usual_findings_.contains(place_of(finding))) {
      return "the reference is not clean under sanitizers (" + to_string(finding) + ")";
    }
  }
  if (run.ended_well && grader_.check_output(test, run.output).verdict != Verdict::AC) {
    return "the reference answers differently when it is built with checks";
  }
  return std::nullopt;
}

std::optional<std::string> Safeguards::objection(const Test& test,
                                                 const std::stop_token& stop) const {
  prepare();
  for (const Accepted& solution : accepted_) {
    const Verdict verdict = grader_.run_test(*solution.executable, test, run_options(stop)).verdict;
    if (verdict != Verdict::AC) {
      return "the accepted solutions disagree: " + solution.name + " gets " +
             std::string(code_of(verdict));
    }
  }
  return check_reference(test, stop);
}

}  // namespace gavel
