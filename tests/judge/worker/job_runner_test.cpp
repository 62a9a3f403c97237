#include "judge/worker/job_runner.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "judge/package/input_yaml.hpp"
#include "tests/judge/worker/doubling.hpp"
#include "tests/support/engine.hpp"

namespace gavel {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

class JobRunning : public ::testing::Test {
 protected:
  Job job(JobKind kind, const std::string& source) {
    return {kind, blobs.save(problem), testing::c_program(source)};
  }

  Problem problem = testing::doubling_problem();
  testing::BlobMap blobs;
  int fetches = 0;
  JobRunner runner{testing::shared_engine(), [this](const std::string& hash) {
                     ++fetches;
                     return blobs.source()(hash);
                   }};
};

TEST_F(JobRunning, JudgesTestByTestAndLoadsAProblemOnce) {
  std::vector<Verdict> seen;
  const JobContext context{
      .on_test = [&](const TestResult& test) { seen.push_back(test.verdict); }};
  EXPECT_EQ(runner.run(job(JobKind::Judging, testing::kWrongDoubling), context).result.verdict,
            Verdict::WA);
  EXPECT_THAT(seen, ElementsAre(Verdict::AC, Verdict::WA));
  fetches = 0;
  EXPECT_EQ(runner.run(job(JobKind::Judging, testing::kRightDoubling), {}).result.verdict,
            Verdict::AC);
  EXPECT_EQ(fetches, 0);
}

TEST_F(JobRunning, ATrialRunsOnlyTheSamples) {
  const Result result = runner.run(job(JobKind::Trial, testing::kWrongDoubling), {}).result;
  EXPECT_EQ(result.verdict, Verdict::AC);
  ASSERT_EQ(result.tests.size(), 1);
  EXPECT_EQ(result.tests[0].output.value().read(), "4\n");
}

TEST_F(JobRunning, ATrialOnOwnInputIsUncheckedAndItsOutputBounded) {
  Job trial = job(JobKind::Trial, testing::kWrongDoubling);
  trial.input = Blob::of_text("50");
  EXPECT_EQ(runner.run(trial, {}).result.tests.at(0).output.value().read(), "0\n");
  trial.input = Blob::of_text("no number");
  EXPECT_EQ(runner.run(trial, {}).result.verdict, Verdict::RTE);
  trial.program =
      testing::c_program("#include <stdio.h>\nint main(void) { printf(\"%999999d\", 1); }");
  EXPECT_EQ(runner.run(trial, {}).result.tests.at(0).output.value().size(), kReturnedTextLimit);
}

TEST_F(JobRunning, ACompileErrorHasItsLog) {
  for (const JobKind kind : {JobKind::Judging, JobKind::Trial, JobKind::Search}) {
    const Result result = runner.run(job(kind, "int main(void) { return oops; }"), {}).result;
    EXPECT_EQ(result.verdict, Verdict::CE);
    EXPECT_THAT(result.compile_log, HasSubstr("oops"));
  }
}

TEST_F(JobRunning, ASearchFindsTheSmallestFailingInput) {
  problem.input_spec_source = Blob::of_text("vars: {n: 1..100}\ninput: [n]\n");
  problem.input_spec = read_input_spec(parse_yaml(problem.input_spec_source.read(), "input.yaml"));
  problem.reference = testing::c_program(testing::kRightDoubling);
  Job search = job(JobKind::Search, testing::kWrongDoubling);
  search.budget = std::chrono::minutes(1);
  const Outcome outcome = runner.run(search, {});
  EXPECT_EQ(outcome.result.verdict, Verdict::WA);
  EXPECT_EQ(outcome.counterexample.value().input, "5\n");
}

TEST_F(JobRunning, ASearchInfersTheFormatAndKeepsToItsSafeguards) {
  problem.reference = testing::c_program(testing::kRightDoubling);
  const auto found = [&] {
    Job search = job(JobKind::Search, testing::kWrongDoubling);
    search.budget = std::chrono::minutes(1);
    return runner.run(search, {}).counterexample.value();
  };
  EXPECT_EQ(found().input, "5\n");
  EXPECT_TRUE(found().format_inferred);
  // The accepted solutions disagree on 5 and 6, and 7 is a secret test.
  problem.examples = {
      {testing::c_program(testing::c_printing("n == 5 || n == 6 ? 1 : 2 * n")), true}};
  EXPECT_EQ(found().input, "8\n");
}

TEST_F(JobRunning, TheProblemsFaultIsAJudgeErrorAndTheMachinesIsThrown) {
  EXPECT_EQ(runner.run(job(JobKind::Search, testing::kWrongDoubling), {}).result.verdict,
            Verdict::JE);
  problem.checkers = {{testing::c_program("not a program")}};
  Job judging = job(JobKind::Judging, testing::kRightDoubling);
  EXPECT_EQ(runner.run(judging, {}).result.verdict, Verdict::JE);
  judging.problem_version = "missing";
  EXPECT_THROW(runner.run(judging, {}), HostError);
}

TEST(JudgeErrorCause, IsNotTheMessageOfAnEarlierWrongAnswer) {
  const Result result{.verdict = Verdict::JE,
                      .tests = {{.verdict = Verdict::WA, .message = "line 1"},
                                {.verdict = Verdict::JE, .message = "the checker crashed"}}};
  EXPECT_EQ(cause_of_judge_error(result), "the checker crashed");
}

}  // namespace
}  // namespace gavel
