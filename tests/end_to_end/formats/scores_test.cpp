#include "tests/end_to_end/formats/judging.hpp"

// Each way of scoring in the ICPC formats, through import and every export.

namespace gavel::testing {
namespace {

const std::string kScoredYaml =
    "problem_format_version: 2025-09\ntype: scoring\nlimits: {time_limit: 5}\n";

/// `small.c` fails only the last test of secret/b, and `picky.c` only the first of secret/a.
Files two_group_problem(Files files) {
  files.insert({{"submissions/accepted/right.c", doubler()},
                {"submissions/other/small.c", doubler("if (n > 50) n = 0;")},
                {"submissions/other/picky.c", doubler("if (n == 2) return 1;")},
                {".timelimit", "5\n"}});
  return with_numbers(std::move(files), {{"sample/1", 1},
                                         {"secret/a/1", 2},
                                         {"secret/a/2", 3},
                                         {"secret/b/1", 50},
                                         {"secret/b/2", 60}});
}

/// Accepts all, and writes `right` or `wrong` into the named file of the feedback folder.
std::string scoring_checker(const std::string& file, const std::string& right,
                            const std::string& wrong) {
  return R"(#include <stdio.h>
#include <unistd.h>
int main(int argc, char** argv) {
  int answer, output;
  if (argc < 4 || fscanf(fopen(argv[2], "r"), "%d", &answer) != 1 || chdir(argv[3])) return 1;
  if (scanf("%d", &output) != 1) return 43;
  fputs(output == answer ? ")" +
         right + "\" : \"" + wrong + "\", fopen(\"" + file + "\", \"w\"));\n  return 42;\n}\n";
}

const Files kLegacySubtasks = {
    {"problem.yaml", "type: scoring\n"},
    {"data/testdata.yaml", "on_reject: continue\ngrader_flags: ignore_sample\nrange: 0 100\n"},
    {"data/sample/testdata.yaml", "grader_flags: first_error\naccept_score: 0\nrange: 0 0\n"},
    {"data/secret/testdata.yaml", "grader_flags: first_error accept_if_any_accepted\n"},
    {"data/secret/a/testdata.yaml", "on_reject: break\ngrader_flags: min\naccept_score: 30\n"},
    {"data/secret/b/testdata.yaml", "on_reject: break\ngrader_flags: min\naccept_score: 70\n"}};

TEST(Scores, IndependentSubtasks) {
  expect_round_trips(
      two_group_problem({{"problem.yaml", kScoredYaml},
                         {"data/secret/a/test_group.yaml", "max_score: 30\n"},
                         {"data/secret/b/test_group.yaml", "max_score: 70\n"},
                         {"submissions/submissions.yaml",
                          "other/small.c: {score: 30, secret/b: {required: [WA]}}\n"}}),
      {{"right.c", "AC 100"}, {"small.c", "WA 30"}, {"picky.c", "RTE 70"}});
}

TEST(Scores, SharedPointsBehindAPrerequisite) {
  expect_round_trips(
      two_group_problem({{"problem.yaml", kScoredYaml},
                         {"data/secret/a/test_group.yaml", "max_score: 30\n"},
                         {"data/secret/b/test_group.yaml",
                          "max_score: 70\nscore_aggregation: sum\nrequire_pass: secret/a\n"}}),
      {{"right.c", "AC 100"}, {"small.c", "WA 65"}, {"picky.c", "RTE 0"}});
}

TEST(Scores, TestsShareAHundredPointsByDefault) {
  expect_round_trips(two_group_problem({{"problem.yaml", kScoredYaml}}),
                     {{"right.c", "AC 100"}, {"small.c", "WA 75"}, {"picky.c", "RTE 75"}});
}

TEST(Scores, FailedSampleBlocksOnlyWhenRequired) {
  Files files = two_group_problem({{"problem.yaml", kScoredYaml}});
  files["submissions/other/picky.c"] = doubler("if (n == 1) n = 0;");
  expect_round_trips(files, {{"right.c", "AC 100"}, {"small.c", "WA 75"}, {"picky.c", "WA 100"}});
  files["data/secret/test_group.yaml"] = "require_pass: sample\n";
  expect_round_trips(files, {{"right.c", "AC 100"}, {"small.c", "WA 75"}, {"picky.c", "WA 0"}});
}

TEST(Scores, CheckerAwardsPartOfATest) {
  const std::string refusal = "a part of a test's maximum";
  expect_round_trips(
      two_group_problem(
          {{"problem.yaml", kScoredYaml},
           {"output_validator/check.c", scoring_checker("score_multiplier.txt", "1", "0.5")},
           {"data/secret/a/test_group.yaml", "max_score: 30\nscore_aggregation: sum\n"},
           {"data/secret/b/test_group.yaml", "max_score: 70\nscore_aggregation: min\n"}}),
      {{"right.c", "AC 100"}, {"small.c", "AC 65"}, {"picky.c", "RTE 85"}},
      {.refusals = {{"legacy", refusal}, {"domjudge", refusal}}});
}

TEST(Scores, UnboundedScoresFromTheChecker) {
  expect_round_trips(
      two_group_problem({{"problem.yaml", kScoredYaml},
                         {"output_validator/check.c", scoring_checker("score.txt", "10", "2.5")},
                         {"data/secret/test_group.yaml", "max_score: unbounded\n"}}),
      {{"right.c", "AC 40"}, {"small.c", "AC 32.5"}, {"picky.c", "RTE 30"}});
}

TEST(Scores, LegacySubtasksCallAPartialSolutionAccepted) {
  expect_round_trips(
      two_group_problem(kLegacySubtasks),
      {{"right.c", "AC 100"}, {"small.c", "AC 30"}, {"picky.c", "AC 70"}},
      {.outcomes = {
           {"icpc", {{"right.c", "AC 100"}, {"small.c", "WA 30"}, {"picky.c", "RTE 70"}}}}});
}

TEST(Scores, LegacyDefaultsCountSamplesAndGiveARejectionNoScore) {
  expect_round_trips(two_group_problem({{"problem.yaml", "type: scoring\n"}}),
                     {{"right.c", "AC 5"}, {"small.c", "WA 0"}, {"picky.c", "RTE 0"}},
                     {.refusals = {{"icpc", "points for the samples"}}});
}

TEST(Scores, LegacyCheckerScoresToMinimise) {
  expect_round_trips(
      two_group_problem(
          {{"problem.yaml", "type: scoring\nvalidation: custom score\ngrading: {objective: min}\n"},
           {"output_validators/check.c", scoring_checker("score.txt", "1", "9")},
           {"data/testdata.yaml", "on_reject: continue\nreject_score: 100\n"}}),
      {{"right.c", "AC 5"}, {"small.c", "AC 13"}, {"picky.c", "RTE"}},
      {.refusals = {{"icpc", "a score for a failed test"}, {"domjudge", "a score to minimise"}}});
}

TEST(Scores, LegacyCustomGrader) {
  const std::string squaring_grader = R"(#include <stdio.h>
#include <stdlib.h>
int main(int argc, char** argv) {
  char verdict[8];
  double score, passed = 0;
  while (scanf("%7s %lf", verdict, &score) == 2) passed += verdict[0] == 'A';
  printf("AC %f\n", atof(argv[1]) * passed * passed);
}
)";
  expect_round_trips(two_group_problem(merged(
                         {{"graders/square.c", squaring_grader},
                          {"data/secret/b/testdata.yaml", "grading: custom\ngrader_flags: 17.5\n"}},
                         kLegacySubtasks)),
                     {{"right.c", "AC 100"}, {"small.c", "AC 47.5"}, {"picky.c", "AC 70"}},
                     {.refusals = {{"icpc", "a custom grader"}, {"domjudge", "a custom grader"}}});
}

}  // namespace
}  // namespace gavel::testing
