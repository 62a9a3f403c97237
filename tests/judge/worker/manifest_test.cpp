#include "judge/worker/manifest.hpp"

#include <set>

#include <gtest/gtest.h>

#include "judge/grading/grader.hpp"
#include "tests/judge/worker/doubling.hpp"
#include "tests/support/engine.hpp"

namespace gavel {
namespace {

using ProblemEdit = std::function<void(Problem&)>;

Program python_program(const std::string& name) { return testing::source(name, "exit(42)\n"); }

/// One edit for each thing that a verdict or a search depends on.
std::vector<ProblemEdit> meaningful_edits() {
  const NamedBlob file{"odd \xff name", Blob::of_text("x"), true};
  return {
      [](Problem& p) { p.limits.time = Duration(1'234'567); },
      [](Problem& p) { p.limits.memory = 1; },
      [](Problem& p) { p.limits.output = 2; },
      [](Problem& p) { p.limits.code = 3; },
      [](Problem& p) { p.limits.compilation_time = Duration(4); },
      [](Problem& p) { p.limits.compilation_memory = 5; },
      [](Problem& p) { p.limits.validation_time = Duration(6); },
      [](Problem& p) { p.limits.validation_memory = 7; },
      [](Problem& p) { p.limits.validation_output = 8; },
      [](Problem& p) { p.scored = true; },
      [](Problem& p) { p.lower_score_is_better = true; },
      [](Problem& p) { p.groups = {{.name = "g", .parent = "p", .prerequisites = {"a"}}}; },
      [](Problem& p) { p.groups[0].aggregation = Aggregation::Grader; },
      [](Problem& p) { p.groups[0].max_score = 100.0 / 3; },
      [](Problem& p) { p.groups[0].legacy = {false, true, {"min"}, 0.1, -1e300}; },
      [](Problem& p) { p.grader = python_program("grader.py"); },
      [](Problem& p) { p.checkers = {{python_program("check.py")}}; },
      [](Problem& p) { p.checkers[0].protocol = Protocol::Testlib; },
      [](Problem& p) { p.checkers[0].program.entry_point = "check.py"; },
      [](Problem& p) { p.interactor = {python_program("talk.py")}; },
      [](Problem& p) { p.max_passes = 3; },
      [](Problem& p) { p.checker_gives_scores = true; },
      [](Problem& p) { p.checker_points = CheckerPoints::Percent; },
      [](Problem& p) { p.input_file = "in"; },
      [](Problem& p) { p.output_file = "out"; },
      [](Problem& p) { p.languages = {"c"}; },
      [=](Problem& p) { p.included_files["c"] = {file}; },
      [](Problem& p) { p.input_validators = {{python_program("validate.py")}}; },
      [](Problem& p) { p.generators["gen"] = python_program("gen.py"); },
      [](Problem& p) { p.reference = python_program("solve.py"); },
      [](Problem& p) { p.tests[0].input = Blob(); },
      [](Problem& p) { p.tests[0].answer = Blob::of_text("other"); },
      [](Problem& p) { p.tests[0].group = "g"; },
      [](Problem& p) { p.tests[0].sample = false; },
      [](Problem& p) { p.tests[0].args = {""}; },
      [=](Problem& p) { p.tests[0].files = {file}; },
      [](Problem& p) { p.tests[0].checker_args = {"float_tolerance", "1e-6"}; },
      [](Problem& p) { p.tests[0].validator_args[""] = {}; },
      [](Problem& p) { p.tests[0].spec_group = "small"; },
      [](Problem& p) { p.tests[0].points = 0; },
      [](Problem& p) { p.tests[0].answered_by = "slow.py"; },
      [](Problem& p) { p.examples = {{python_program("slow.py")}}; },
      [](Problem& p) { p.tests[1].recipe = spec::Request{UINT64_MAX, "g", {{"n", "..4"}}, 3}; },
      [](Problem& p) { p.tests[2].recipe = GeneratorCall{"gen", {"{seed}"}, 7, 2, "x.in"}; },
      [](Problem& p) { p.coursework.spacing_credit = 0.5; },
      [](Problem& p) { p.coursework.compiler_flags["c"] = {"-Wall"}; },
      [](Problem& p) { p.coursework.make = {"main", ""}; },
      [](Problem& p) { p.coursework.make->target = "all"; },
      [](Problem& p) { p.coursework.memory_check = true; },
      [](Problem& p) { p.coursework.child_processes = 2; },
      [=](Problem& p) { p.coursework.unit_tests = {UnitFramework::Pytest, {file}}; },
      [](Problem& p) { p.coursework.unit_tests->framework = UnitFramework::Junit; },
      [](Problem& p) { p.communication = Communication{2}; },
      [](Problem& p) { p.communication->named_pipes = true; },
      [](Problem& p) { p.submission_stem = "task"; },
      [](Problem& p) { p.output_only = true; },
  };
}

TEST(Manifest, EachMeaningfulEditMakesANewVersionThatLoadsAsItWasSaved) {
  testing::BlobMap blobs;
  Problem problem = testing::doubling_problem();
  std::set<std::string> versions = {blobs.save(problem)};
  for (const ProblemEdit& edit : meaningful_edits()) {
    SCOPED_TRACE(versions.size());
    edit(problem);
    const std::string version = blobs.save(problem);
    EXPECT_TRUE(versions.insert(version).second);
    EXPECT_EQ(blobs.save(load_manifest(version, blobs.source()).problem()), version);
  }
  const Problem loaded = load_manifest(blobs.save(problem), blobs.source()).problem();
  EXPECT_EQ(loaded.groups[0].max_score, 100.0 / 3);
  EXPECT_EQ(loaded.tests[0].files[0].name, "odd \xff name");
}

TEST(Manifest, WhatOnlyPeopleReadLeavesTheVersionAlone) {
  testing::BlobMap blobs;
  Problem problem = testing::doubling_problem();
  const std::string version = blobs.save(problem);
  problem.root = "/elsewhere";
  problem.titles["en"] = "Doubling";
  problem.statements = {{"en", DocumentFormat::Markdown, Blob::of_text("Double it.")}};
  problem.tests[0].origin = {"/elsewhere/1.in"};
  problem.examples = {{python_program("wrong.py")}};
  EXPECT_EQ(blobs.save(problem), version);
}

TEST(Manifest, TheLoadedProblemHasTheGradersFingerprint) {
  testing::BlobMap blobs;
  Engine& engine = testing::shared_engine();
  const PreparedProblem prepared = prepare_problem(engine, testing::doubling_problem());
  const PreparedProblem loaded = load_manifest(blobs.save(prepared.problem()), blobs.source());
  EXPECT_EQ(PreparedGrader(engine, loaded).fingerprint(),
            PreparedGrader(engine, prepared).fingerprint());
}

Problem load_manifest_text(const std::string& text) {
  return load_manifest("self",
                       [&](const std::string& hash) {
                         return Blob::of_text(hash == "self" ? text : "content of " + hash);
                       })
      .problem();
}

TEST(Manifest, ReadsTheFirstVersionOfTheFormat) {
  const Problem problem = load_manifest_text(R"({"version": 1, "id": "old",
      "limits": {"time_us": 1500000}, "scored": true,
      "tests": [{"name": "secret/1", "input": "a", "answer": "b", "points": "12.5"}]})");
  EXPECT_EQ(problem.limits.time, std::chrono::milliseconds(1500));
  EXPECT_TRUE(problem.scored);
  EXPECT_EQ(problem.tests.at(0).answer->read(), "content of b");
  EXPECT_EQ(problem.tests.at(0).points, 12.5);
}

TEST(Manifest, RefusesOneThatIsDamagedOrTooNew) {
  for (const char* text : {"", "[]", "{}"}) {
    EXPECT_THROW(load_manifest_text(text), HostError) << text;
  }
  for (const std::string field :
       {R"("version": 3)", R"("tests": 3)", R"("max_passes": 1.5)", R"("checker_points": "other")",
        R"("tests": [{"input": "a", "answer": "b", "points": "1x"}])",
        R"("tests": [{"input": "a"}])", R"("tests": [{"answer": "b"}])"}) {
    EXPECT_THROW(load_manifest_text(R"({"limits": {"time_us": 1}, )" + field + "}"), HostError)
        << field;
  }
}

}  // namespace
}  // namespace gavel
