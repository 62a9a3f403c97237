#include <gmock/gmock.h>

#include "judge/authoring/verify.hpp"
#include "judge/base/text.hpp"
#include "judge/package/load.hpp"
#include "judge/report/verification_report.hpp"
#include "judge/search/stress.hpp"
#include "judge/testdata/test_maker.hpp"
#include "tests/support/engine.hpp"

namespace gavel::testing {
namespace {

std::vector<std::string> bundled_problems() {
  std::vector<std::string> names;
  for (const fs::directory_entry& entry : fs::directory_iterator(source_path("problems"))) {
    if (entry.is_directory()) names.push_back(entry.path().filename());
  }
  std::ranges::sort(names);
  return names;
}

class BundledProblem : public ::testing::TestWithParam<std::string> {};

TEST_P(BundledProblem, VerifiesWithoutAWarningAndMatchesItsLock) {
  Problem problem = load_problem(source_path("problems") / GetParam());
  EXPECT_TRUE(fs::exists(problem.root / "tests.lock"));
  const Verification report = verify(shared_engine(), problem);
  // `unsupported` counts as skipped, so a toolchain that is missing here fails nothing. The margins
  // of the time limit measure this machine's speed, on which no test asserts.
  const bool is_clean = std::ranges::all_of(report.checks, [](const VerificationCheck& check) {
    return check.name == "time-limit" || check.status() == CheckStatus::Passed ||
           check.status() == CheckStatus::Skipped;
  });
  EXPECT_TRUE(is_clean) << format_verification(report, {});
}

INSTANTIATE_TEST_SUITE_P(Each, BundledProblem, ::testing::ValuesIn(bundled_problems()),
                         [](const auto& test) { return test.param; });

/// A wrong solution of a founding problem, and how large its counterexample may be.
struct Mistake {
  const char* problem;
  const char* solution;
  std::int64_t most_cells = 12;
};

constexpr Mistake kMistakes[] = {
    {"collectjewels", "exit_ends_the_walk"}, {"collectjewels", "greedy"},
    {"collectjewels", "height_first"},       {"collectjewels", "last_step_too_late"},
    {"collectjewels", "richest_visit_only"}, {"collectjewels", "small_infinity"},
    {"saveprincess", "count_as_state"},      {"saveprincess", "exactly_k_kinds"},
    {"saveprincess", "forced_jump"},         {"saveprincess", "jump_queued_last"},
    {"saveprincess", "portals_once"},
};

class BundledMistake : public ::testing::TestWithParam<Mistake> {};

TEST_P(BundledMistake, ShrinksToOneSmallValidCase) {
  const Problem problem = load_problem(source_path("problems") / GetParam().problem);
  const Grader grader(shared_engine(), problem);
  const Program wrong = load_program(problem.root / "submissions/wrong_answer" /
                                     (std::string(GetParam().solution) + ".cpp"));
  const Counterexample found = stress(grader, compile_for_stress(grader, wrong).executable.value(),
                                      {.seed = 1, .budget = std::chrono::minutes(5)})
                                   .counterexample.value();
  // Both inputs open with the number of cases, and a case with the sides of its maze.
  const std::vector<std::string> words = split_words(found.input);
  EXPECT_EQ(words.at(0), "1") << found.input;
  EXPECT_LE(std::stoi(words.at(1)) * std::stoi(words.at(2)), GetParam().most_cells) << found.input;
  EXPECT_FALSE(TestMaker(shared_engine().toolchain, problem)
                   .validate({.input = Blob::of_text(found.input)}));
  EXPECT_NE(found.answer, found.output);
}

INSTANTIATE_TEST_SUITE_P(Each, BundledMistake, ::testing::ValuesIn(kMistakes),
                         [](const auto& test) { return test.param.solution; });

}  // namespace
}  // namespace gavel::testing
