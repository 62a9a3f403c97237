#include "judge/authoring/harden/sanitizers.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "judge/coverage/traced_program.hpp"
#include "judge/diagnosis/checked_program.hpp"

namespace gavel {
namespace {

/// Small tests are quick, and large ones show overflows, so the two take turns.
std::vector<const Test*> from_both_ends(std::vector<Test>& tests) {
  std::ranges::stable_sort(tests, {}, [](const Test& test) { return test.input->size(); });
  constexpr std::size_t kLargeEvery = 8;
  std::vector<const Test*> order;
  for (std::size_t small = 0, large = tests.size(); small < large;) {
    order.push_back(&tests[order.size() % kLargeEvery == kLargeEvery - 1 ? --large : small++]);
  }
  return order;
}

}  // namespace

std::vector<UndefinedBehaviour> find_undefined_behaviour(HardenContext& context,
                                                         const SolutionSet& accepted,
                                                         std::vector<Test> new_tests,
                                                         Deadline deadline) {
  if (!has_plain_outputs(context.problem())) {
    context.note("No sanitizers: they cannot follow an interactive or multi-pass problem.");
    return {};
  }
  std::vector<const MeasuredSolution*> solutions;
  for (const MeasuredSolution& solution : accepted.all()) {
    const auto method = TracedProgram::method_for(solution.executable.runtime->language);
    if (method == TracedProgram::Method::Compiled) solutions.push_back(&solution);
  }
  // The reference matters most, since it makes the answers.
  std::ranges::stable_partition(solutions, [&](const MeasuredSolution* solution) {
    return solution->executable.key == context.referee().reference().key;
  });
  std::ranges::copy(context.problem().tests, std::back_inserter(new_tests));
  const std::vector<const Test*> tests = from_both_ends(new_tests);

  std::vector<UndefinedBehaviour> found(solutions.size());
  context.in_parallel("Running sanitizers", solutions.size(), [&](std::size_t index) {
    const Program& program = *solutions[index]->program;
    if (deadline.passed()) return context.note("No time for sanitizers on " + program.name + ".");
    const CheckedProgram checked(context.grader(), program, Role::Owner);
    if (!checked.built()) return context.note(program.name + " does not compile with sanitizers.");
    const Deadline turn = context.turn_before(deadline, solutions.size() - index);
    for (std::size_t done = 0; done < tests.size(); ++done) {
      if (turn.passed()) {
        return context.note(fmt::format("Sanitizers ran {} on only {} of {} tests.", program.name,
                                        done, tests.size()));
      }
      const CheckedRun run = checked.run(*tests[done], 2 * context.referee().time_limit());
      if (const Finding* finding = run.undefined_behaviour()) {
        found[index] = {program.name, tests[done]->name, to_string(*finding)};
        return;
      }
    }
  });
  std::erase_if(found, [](const UndefinedBehaviour& one) { return one.program.empty(); });
  return found;
}

}  // namespace gavel
