#include "judge/search/own_tests.hpp"

#include <algorithm>
#include <functional>
#include <set>

#include "judge/grading/prepare.hpp"
#include "judge/grading/time_limit.hpp"
#include "judge/search/first_hit.hpp"
#include "judge/search/referee.hpp"

namespace gavel {
namespace {

/// After this many tests that a given reference cannot answer, it is taken to be too slow for more.
constexpr int kMostUnansweredTests = 2;

bool is_complete(const Test& test) { return test.input && test.answer; }

}  // namespace

OwnTests::OwnTests(const Grader& grader, const std::optional<Program>& jury_reference,
                   const Executable& submission, const StressOptions& options)
    : grader_(grader),
      jury_reference_(jury_reference),
      submission_(submission),
      options_(options),
      time_limit_(grader.problem().limits.time) {}

std::vector<Test> OwnTests::in_group(std::vector<Test> tests) const {
  const Expectation scope{.groups = {options_.group, "secret/" + options_.group}};
  std::erase_if(tests,
                [&](const Test& test) { return !options_.group.empty() && !covers(scope, test); });
  return tests;
}

Problem OwnTests::as_the_jury_has_it() const {
  Problem problem = grader_.problem();
  problem.reference = jury_reference_;
  return problem;
}

std::optional<FailedTest> OwnTests::try_stored() {
  std::vector<Test> tests = in_group(grader_.problem().tests);
  std::erase_if(tests, std::not_fn(is_complete));
  return first_failed(std::move(tests));
}

std::optional<FailedTest> OwnTests::try_generated() {
  Problem problem = as_the_jury_has_it();
  std::set<std::string> stored;
  for (const Test& test : problem.tests) {
    if (is_complete(test)) stored.insert(test.name);
  }
  try {
    if (jury_reference_) make_tests(grader_.engine().toolchain, problem, options_.progress);
  } catch (const UserError& error) {
    notes_.push_back("The generated tests were not tried: " + error.diagnostic().message);
    return std::nullopt;
  }
  std::vector<Test> tests = in_group(std::move(problem.tests));
  std::erase_if(tests, [&](const Test& test) {
    // Without a reference of its own, a problem has no tests that come from its spec.
    return stored.contains(test.name) ||
           (!jury_reference_ && std::holds_alternative<spec::Request>(test.recipe));
  });
  if (!jury_reference_ && grader_.problem().reference) complete_with_given_reference(tests);
  std::erase_if(tests, std::not_fn(is_complete));
  return first_failed(std::move(tests));
}

void OwnTests::complete_with_given_reference(std::vector<Test>& tests) {
  Referee referee(grader_);
  int unanswered = 0;
  for (Test& test : tests) {
    const std::optional<Unusable> unusable = referee.complete(test, options_.stop);
    if (!unusable) continue;
    notes_.push_back(test.name + " was not tried: " + unusable->why + ".");
    if (++unanswered < kMostUnansweredTests) continue;
    notes_.back() += " Nor were the later tests that have no answer.";
    return;
  }
}

std::optional<FailedTest> OwnTests::first_failed(std::vector<Test> tests) {
  std::ranges::stable_sort(tests, {}, [](const Test& test) { return test.input->size(); });
  std::vector<TestResult> results(tests.size());
  const auto first_from = [&](std::size_t begin, Duration limit) {
    const HitOptions hits{.jobs = options_.parallel ? grader_.engine().sandbox.jobs() : 1,
                          .stop = options_.stop};
    return first_hit(
        begin, tests.size(), hits, [&](std::size_t index, const std::stop_token& stop) {
          results[index] = grader_.run_test(
              submission_, tests[index], {.time_limit = limit, .keep_output = true, .stop = stop});
          return results[index].verdict != Verdict::AC && results[index].verdict != Verdict::JE;
        });
  };
  if (options_.progress) options_.progress("Trying the problem's tests", 0, 0);
  // Inferring a time limit runs all accepted solutions, so the least that it could be comes first.
  std::optional<std::size_t> hit =
      first_from(0, time_limit_.value_or(grader_.problem().time_rules.resolution));
  if (hit && results[*hit].verdict == Verdict::TLE && !time_limit_) {
    try {
      time_limit_ =
          prepare_problem(grader_.engine(), as_the_jury_has_it(), options_.progress).time_limit();
    } catch (const UserError&) {
      time_limit_ = kDefaultStressTimeLimit;
    }
    hit = first_from(*hit, time_limit_.value());
  }
  tried_ += hit ? *hit + 1 : tests.size();
  if (!hit) return std::nullopt;
  return FailedTest{std::move(tests[*hit]), std::move(results[*hit])};
}

}  // namespace gavel
