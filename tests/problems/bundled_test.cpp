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

/// How many times slower than an idle server the machine is just now, and at least 1. Other work
/// raises even a program's CPU time, through shared cores and caches.
double slowdown(const Grader& grader) {
  // The least CPU time of this program on a 2-core cloud machine.
  constexpr double kIdleSeconds = 0.2;
  const Program yardstick = source("yardstick.cpp", R"(
    unsigned table[1 << 21];
    int main() {
      unsigned state = 1;
      for (int step = 0; step < 20'000'000; ++step) {
        state = state * 1664525 + 1013904223;
        table[state >> 11] += state;
      }
      return table[0] == 1;
    })");
  const TestResult run =
      grader.run_unchecked(grader.compile(yardstick, Role::Owner).executable.value(),
                           {.input = Blob::of_text("")}, {.time_limit = std::chrono::minutes(1)});
  return std::max(1.0, to_seconds(run.cpu) / kIdleSeconds);
}

/// Whether one of a few more runs keeps to `allowed`, once the machine's slowdown is taken out.
bool is_fast_enough_again(const Problem& problem, const Example& example, const std::string& test,
                          Duration allowed) {
  constexpr int kRuns = 5;
  const PreparedProblem prepared = prepare_problem(shared_engine(), problem);
  const PreparedGrader grader(shared_engine(), prepared);
  for (int run = 0; run < kRuns; ++run) {
    const Result result = grader.grade(example.program, {.role = Role::Owner, .only = {test}});
    if (result.tests.at(0).cpu <= scaled(allowed, slowdown(grader))) return true;
  }
  return false;
}

/// Load only makes programs slower. So it cannot spoil the margin of a solution that must be too
/// slow, and an accepted one that misses its margin is measured again.
void expect_time_margins(const Problem& problem, const Verification& report) {
  const auto check = std::ranges::find(report.checks, "time-limit", &VerificationCheck::name);
  ASSERT_NE(check, report.checks.end());
  for (const Diagnostic& finding : check->findings) {
    EXPECT_THAT(finding.message, ::testing::Not(::testing::HasSubstr("less than")))
        << to_string(finding);
  }
  for (std::size_t index = 0; index < report.examples.size(); ++index) {
    const std::optional<Result>& result = report.examples[index].result;
    if (!result || result->tests.empty() || !problem.examples[index].accepted) continue;
    const Duration allowed = scaled(result->time_limit, 1 / problem.time_rules.accepted_to_limit);
    const TestResult& slowest = *std::ranges::max_element(result->tests, {}, &TestResult::cpu);
    EXPECT_TRUE(slowest.cpu <= allowed ||
                is_fast_enough_again(problem, problem.examples[index], slowest.name, allowed))
        << report.examples[index].name << " takes " << format_duration(slowest.cpu) << " on "
        << slowest.name;
  }
}

class BundledProblem : public ::testing::TestWithParam<std::string> {};

TEST_P(BundledProblem, VerifiesWithoutAWarningAndMatchesItsLock) {
  Problem problem = load_problem(source_path("problems") / GetParam());
  EXPECT_TRUE(fs::exists(problem.root / "tests.lock"));
  const Verification report = verify(shared_engine(), problem);
  // `unsupported` counts as skipped, so a toolchain that is missing here fails nothing.
  const bool is_clean = std::ranges::all_of(report.checks, [](const VerificationCheck& check) {
    return check.name == "time-limit" || check.status() == CheckStatus::Passed ||
           check.status() == CheckStatus::Skipped;
  });
  EXPECT_TRUE(is_clean) << format_verification(report, {});
  expect_time_margins(problem, report);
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
