#include "judge/authoring/harden/coverage_search.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "judge/base/text.hpp"

namespace gavel {
namespace {

constexpr std::size_t kMostTracedAccepted = 3;
constexpr std::size_t kMostTracedSurvivors = 2;
/// A traced run may take this many times the time limit.
constexpr int kTracingSlowdown = 3;

using TraceMethod = TracedProgram::Method;

TraceMethod trace_method_of(const Executable& executable) {
  return TracedProgram::method_for(executable.runtime->language);
}

struct ProgramToTrace {
  const Program* program = nullptr;
  Role role = Role::Owner;
};

/// Beside a compiled solution, an interpreted one would make the search twenty times slower.
std::vector<ProgramToTrace> programs_to_trace(const SolutionSet& accepted,
                                              const std::vector<CompiledSuspect*>& survivors) {
  std::vector<const MeasuredSolution*> sound;
  for (const MeasuredSolution& solution : accepted.all()) {
    if (!solution.failed_test) sound.push_back(&solution);
  }
  std::ranges::stable_sort(sound, {}, [](const MeasuredSolution* solution) {
    return std::pair(trace_method_of(solution->executable), solution->total_time);
  });
  std::vector<ProgramToTrace> programs;
  for (const MeasuredSolution* solution : sound) {
    const bool is_compiled = trace_method_of(solution->executable) == TraceMethod::Compiled;
    if (programs.empty() || (is_compiled && programs.size() < kMostTracedAccepted)) {
      programs.push_back({solution->program});
    }
  }
  const std::size_t most = programs.empty() ? 0 : programs.size() + kMostTracedSurvivors;
  for (const CompiledSuspect* survivor : survivors) {
    if (programs.size() < most && survivor->suspect.must_fail && !survivor->too_slow &&
        trace_method_of(survivor->executable) == TraceMethod::Compiled) {
      programs.push_back({survivor->program, survivor->executable.role});
    }
  }
  return programs;
}

}  // namespace

CoverageSearch::CoverageSearch(HardenContext& context, const SolutionSet& accepted,
                               const std::vector<CompiledSuspect*>& survivors)
    : context_(context) {
  if (!has_plain_outputs(context.problem())) {
    context.note("No search by coverage: it cannot follow an interactive or multi-pass problem.");
    return;
  }
  const std::vector<ProgramToTrace> wanted = programs_to_trace(accepted, survivors);
  programs_.resize(wanted.size());
  const Deadline deadline = context.share_of_rest(0.1);
  context.in_parallel("Compiling for coverage", wanted.size(), [&](std::size_t index) {
    if (index > 0 && deadline.passed()) return;
    programs_[index].emplace(context.grader(), *wanted[index].program, wanted[index].role);
  });
  std::vector<const TracedProgram*> built;
  for (std::size_t index = 0; index < wanted.size(); ++index) {
    if (!programs_[index] || !programs_[index]->built()) continue;
    // The first program gives the answers.
    const auto is_accepted = [&](const MeasuredSolution& solution) {
      return solution.program == wanted[index].program;
    };
    if (built.empty() && std::ranges::none_of(accepted.all(), is_accepted)) break;
    built.push_back(&*programs_[index]);
    if (built.back()->method() != TraceMethod::None) traced_.push_back(wanted[index].program->name);
  }
  if (built.empty()) {
    context.note(
        "No search by coverage: no accepted solution both passes the tests and compiles "
        "for tracing.");
    return;
  }
  if (built[0]->method() == TraceMethod::None) {
    context.note(
        "The search saw only inputs and answers: tracing needs an accepted solution in C, "
        "C++ or Python.");
  }
  if (!context.problem().input_spec) {
    context.note("The search only called the generators: editing inputs needs an input.yaml.");
  }
  explorer_.emplace(context.referee(), context.maker(), std::move(built),
                    Explorer::Options{context.options().seed, context.jobs(),
                                      kTracingSlowdown * context.referee().time_limit(),
                                      context.options().progress});
}

void CoverageSearch::note_untraced_tests(std::size_t count, const char* size) {
  if (count == 0) return;
  context_.note(fmt::format("No time to trace {} of the {} tests, so a new test may repeat one.",
                            count, size));
}

void CoverageSearch::search_small() {
  if (!explorer_) return;
  note_untraced_tests(explorer_->observe_tests(true, context_.share_of_rest(0.1)), "small");
  explorer_->search_small(context_.share_of_rest(0.27));
}

void CoverageSearch::search_large() {
  if (!explorer_) return;
  note_untraced_tests(explorer_->observe_tests(false, context_.share_of_rest(0.15)), "large");
  explorer_->search_large(context_.share_of_rest(0.3));
  if (explorer_->corpus().is_full()) {
    context_.note("The search ended early, because the inputs that it keeps filled its memory.");
  }
}

void CoverageSearch::consider(const std::vector<Test>& tests) {
  if (explorer_) explorer_->consider(tests, context_.share_of_rest(0.05));
}

std::vector<Test> CoverageSearch::suspicious_inputs() const {
  std::vector<Test> tests;
  if (!explorer_) return tests;
  for (const ObservationPtr& failure : explorer_->failures()) tests.push_back(failure->test);
  return tests;
}

std::vector<Test> CoverageSearch::heavy_inputs() const {
  const ObservationPtr costliest = explorer_ ? corpus()->costliest(SizeClass::Full) : nullptr;
  if (!costliest || context_.referee().maker().validate(costliest->test)) return {};
  return {costliest->test};
}

void CoverageSearch::add_to(Hardening& report) const {
  if (!explorer_) return;
  report.traced = traced_;
  report.large_inputs_traced = explorer_->large_inputs_tried();
  report.inputs_traced = explorer_->small_inputs_tried() + report.large_inputs_traced;
  report.inputs_searched += report.inputs_traced;
}

}  // namespace gavel
