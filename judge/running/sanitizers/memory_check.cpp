#include "judge/running/sanitizers/memory_check.hpp"

#include <algorithm>

#include "judge/running/included_files.hpp"
#include "judge/running/sanitizers/report_text.hpp"
#include "judge/running/sanitizers/sanitizers.hpp"
#include "judge/running/solution.hpp"

namespace gavel {
namespace {

/// Sanitizers without optimisation make a program about this many times slower.
constexpr double kSlowdown = 10;

void note_unchecked(Decision& decision, const std::string& why) {
  decision.message = decision.team_message = "memory was not checked: " + why;
}

/// A finding's cause may quote numbers from a secret test, so a contestant learns only its kind.
Decision decision_on(const Finding& finding) {
  const bool is_leak = finding.kind == Finding::Kind::Leak;
  const Finding told{
      finding.kind,
      is_leak ? "memory leak: a block from here is never freed" : "undefined behaviour",
      finding.stack};
  return {Verdict::RTE, to_string(finding), to_string(told)};
}

/// A solution of one file gets the name under which the problem's own files know it.
Program own_files_as_compiled(const Problem& problem, Program solution, const Language& language) {
  if (solution.files.size() != 1) return solution;
  solution.files = {with_included_files(problem, solution, language).files.at(0)};
  return solution;
}

}  // namespace

void apply_memory_check(Toolchain& toolchain, const Problem& problem, const Executable& solution,
                        const Test& test, Duration cpu, Decision& decision,
                        const std::stop_token& stop) {
  if (!solution.source) return;
  const Program& source = *solution.source;
  const Compilation checked =
      compile_solution(toolchain, problem, source, solution.role,
                       sanitizer_settings(Checks::WithLeaks, problem.limits.memory));
  if (!checked.executable) return note_unchecked(decision, "it does not compile with sanitizers");
  RunRequest request = solution_request(toolchain, problem, *checked.executable, test,
                                        test.input.value(), scaled(cpu, kSlowdown));
  hand_limits_to_hooks(request);
  const RunResult run = toolchain.run(*checked.executable, request, stop);

  const std::string report = run.error_output.read();
  const Language& language = solution.runtime->language;
  const SourceMap sources(own_files_as_compiled(problem, source, language), language);
  for (const Finding& finding : read_sanitizer_reports(report, sources)) {
    if (finding.kind == Finding::Kind::UndefinedBehaviour || finding.kind == Finding::Kind::Leak) {
      decision = decision_on(finding);
      return;
    }
  }
  if (!run.succeeded()) {
    note_unchecked(decision, "with sanitizers it does not run to its end");
  } else if (holds(report, "gavel: leaks are not checked")) {
    note_unchecked(decision, "a thread still runs at the end, or there are too many allocations");
  }
}

}  // namespace gavel
