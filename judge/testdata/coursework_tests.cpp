#include "judge/testdata/coursework_tests.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>
#include <fnmatch.h>

#include "judge/base/hash.hpp"
#include "judge/base/json_codec.hpp"
#include "judge/base/text.hpp"
#include "judge/running/sanitizers/memory_check.hpp"
#include "judge/running/solution.hpp"
#include "judge/running/unit_tests/runner.hpp"

namespace gavel {

static void describe(JsonCodec& field, ListedUnitTest& test) {
  field("id", test.id);
  field("name", test.name);
}

namespace {

/// The tests that an entry under `key` names: one test, a plain test's input file, or all in a
/// folder, a class or a parameterised test. What stands in front of a name may be left out, but a
/// name that fits as it is shows no other test that happens to end alike.
std::vector<Test*> tests_meant_by(Problem& problem, std::string pattern, const char* key) {
  if (pattern.ends_with('/')) pattern.pop_back();
  const std::string plain = replaced(replaced(pattern, "[", "\\["), "]", "\\]");
  const std::string parting = problem.coursework.unit_tests ? "[[/.:]" : "/";
  std::vector<Test*> meant;
  for (const std::string& front : {std::string("secret/"), std::string(), '*' + parting}) {
    if (!meant.empty()) break;
    for (Test& test : problem.tests) {
      const auto fits = [&](const std::string& whole) {
        return ::fnmatch(whole.c_str(), test.name.c_str(), FNM_CASEFOLD) == 0;
      };
      const std::string named = front + plain;
      const bool is_its_file = front.empty() && test.origin.file.ends_with('/' + pattern);
      if (is_its_file || fits(named) || fits(named + parting + '*')) meant.push_back(&test);
    }
  }
  if (meant.empty()) {
    const std::string& example = problem.tests.back().name;
    throw UserError({(problem.root / "gavel.yaml").string()},
                    fmt::format("{} names '{}', and there is no such test", key, pattern),
                    fmt::format("Write a name such as '{}', or a pattern with *.",
                                example.substr(example.find('/') + 1)));
  }
  return meant;
}

/// False if the test skips itself. Throws UserError if it fails.
bool reference_passes(Toolchain& toolchain, const Problem& problem, const Executable& reference,
                      const ListedUnitTest& listed) {
  using enum UnitTestRun::State;
  const Test test{.input = unit_test_input(listed.id), .files = problem.tests[0].files};
  const UnitTestRun result =
      run_unit_test(toolchain, problem, reference, test, problem.limits.time.value());
  if (result.run.succeeded() && result.state == Skipped) return false;
  Decision decision{Verdict::WA, result.state == Failed
                                     ? shortened(result.details, 4 * kKiB)
                                     : describe_failure(result.run, result.limits)};
  if (result.run.succeeded() && result.state == Passed) {
    // A test that leaks would fail every student.
    decision = {Verdict::AC};
    apply_memory_check(toolchain, problem, reference, test, problem.limits.time.value(), decision);
  }
  if (decision.verdict == Verdict::AC) return true;
  throw UserError({problem.root.string()},
                  fmt::format("{} fails the unit test {}:\n{}", problem.reference->name,
                              listed.name, decision.message),
                  "Mend the test or that solution. Nothing is graded until then.");
}

std::vector<ListedUnitTest> passing_unit_tests(Toolchain& toolchain, const Problem& problem,
                                               const Progress& progress) {
  if (progress) progress("Trying the unit tests", 0, 0);
  const Executable reference = compile_unit_tests(toolchain, problem);
  Hash hash;
  hash.field("unit tests 1").field(reference.key).field(problem.coursework.child_processes);
  hash.field(problem.limits.time.value().count()).field(problem.limits.memory);
  const std::string key = add_files(hash, problem.tests[0].files).finish();
  if (const std::optional<std::string> record = toolchain.cache().find_record(key)) {
    return JsonCodec::read<std::vector<ListedUnitTest>>(*record);
  }
  std::vector<ListedUnitTest> tests = list_unit_tests(toolchain, problem, reference);
  parallel_for(tests.size(), toolchain.sandbox().jobs(), [&](std::size_t i) {
    if (!reference_passes(toolchain, problem, reference, tests[i])) tests[i].id.clear();
  });
  std::erase_if(tests, [](const ListedUnitTest& test) { return test.id.empty(); });
  if (tests.empty()) {
    throw UserError({problem.root.string()}, "every unit test is skipped", "Enable at least one.");
  }
  toolchain.cache().put_record(key, JsonCodec::write(tests));
  return tests;
}

}  // namespace

void make_unit_tests(Toolchain& toolchain, Problem& problem, const Progress& progress) {
  if (!problem.coursework.unit_tests || problem.tests[0].input) return;
  const std::vector<ListedUnitTest> listed = passing_unit_tests(toolchain, problem, progress);
  const Test pattern = problem.tests[0];
  problem.tests.clear();
  std::set<std::string> names;
  for (const auto& [id, name] : listed) {
    Test& test = problem.tests.emplace_back(pattern);
    test.name = "secret/" + name;
    // Java's methods may share a name.
    for (int copy = 2; !names.insert(test.name).second; ++copy) {
      test.name = fmt::format("secret/{}[{}]", name, copy);
    }
    test.input = unit_test_input(id);
    test.answer = Blob();
    test.points = 1;
    test.full_feedback = !problem.coursework.shown_tests;
  }
  for (const auto& [name, points] : problem.coursework.unit_tests->points) {
    for (Test* test : tests_meant_by(problem, name, "points")) test->points = points;
  }
  double total = 0;
  for (const Test& test : problem.tests) total += test.points.value();
  for (Group& group : problem.groups) group.max_score = total;
}

void mark_shown_tests(Problem& problem) {
  if (!problem.coursework.shown_tests) return;
  for (const std::string& pattern : *problem.coursework.shown_tests) {
    for (Test* test : tests_meant_by(problem, pattern, "shown_tests")) test->full_feedback = true;
  }
}

}  // namespace gavel
