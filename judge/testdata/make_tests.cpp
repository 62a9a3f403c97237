#include <mutex>

#include "judge/running/answer_files.hpp"
#include "judge/testdata/cached_maker.hpp"
#include "judge/testdata/coursework_tests.hpp"
#include "judge/testdata/plan/default_plans.hpp"

namespace gavel {
namespace {

void complete_tests(Toolchain& toolchain, Problem& problem, const Progress& progress) {
  std::vector<Test*> incomplete;
  for (Test& test : problem.tests) {
    if (!test.input || !test.answer) incomplete.push_back(&test);
  }
  if (incomplete.empty()) return;

  CachedMaker maker(toolchain, problem);
  const int jobs = toolchain.sandbox().jobs();
  if (progress) progress("Compiling the jury's programs", 0, 0);
  maker.compile_for(incomplete, jobs);
  std::mutex mutex;
  std::size_t done = 0;
  parallel_for(incomplete.size(), jobs, [&](std::size_t i) {
    maker.complete(*incomplete[i]);
    const std::lock_guard lock(mutex);
    if (progress) progress("Making tests", ++done, incomplete.size());
  });
}

}  // namespace

void make_tests(Toolchain& toolchain, Problem& problem, const Progress& progress) {
  choose_default_plans(toolchain, problem, progress);
  make_unit_tests(toolchain, problem, progress);
  mark_shown_tests(problem);
  complete_tests(toolchain, problem, progress);
  if (problem.output_only) attach_inputs(problem);
}

}  // namespace gavel
