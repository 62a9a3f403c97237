#include "judge/grading/prepare.hpp"

#include "judge/grading/time_limit.hpp"
#include "judge/testdata/test_maker.hpp"

namespace gavel {

void prepare_problem(Engine& engine, Problem& problem, const Progress& progress) {
  make_tests(engine.toolchain, problem, progress);
  if (!problem.limits.time) problem.limits.time = infer_time_limit(engine, problem, progress);
}

}  // namespace gavel
