#include "judge/grading/prepare.hpp"

#include "judge/grading/time_limit.hpp"
#include "judge/testdata/test_maker.hpp"

namespace gavel {

PreparedProblem::PreparedProblem(Problem problem) : problem_(std::move(problem)) {
  if (!problem_.limits.time) throw HostError("the problem " + problem_.id + " has no time limit");
  for (const Test& test : problem_.tests) {
    if (test.input && test.answer) continue;
    throw HostError("the test " + test.name + " of " + problem_.id + " lacks its input or answer");
  }
}

PreparedProblem prepare_problem(Engine& engine, Problem problem, const Progress& progress) {
  make_tests(engine.toolchain, problem, progress);
  if (!problem.limits.time) {
    problem.limits.time = kInferenceTimeLimit;
    const PreparedProblem unhurried(problem);
    problem.limits.time = infer_time_limit(engine, unhurried, progress);
  }
  return PreparedProblem(std::move(problem));
}

}  // namespace gavel
