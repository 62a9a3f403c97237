#include "judge/authoring/example_runs.hpp"

#include <algorithm>
#include <map>
#include <mutex>

#include "judge/authoring/expectations.hpp"
#include "judge/grading/time_limit.hpp"
#include "judge/search/first_hit.hpp"

namespace gavel {
namespace {

/// How long past the limit an example that should be fast may run, to learn what limit it needs.
constexpr Duration kPatience = std::chrono::seconds(5);

bool must_always_be_fast(const Problem& problem, const Example& example) {
  return std::ranges::all_of(problem.tests, [&](const Test& test) {
    return bounds_time_limit(example, test, TimeBound::Lower);
  });
}

double overtime_of(const PreparedProblem& prepared, const Example& example) {
  const Problem& problem = prepared.problem();
  if (must_always_be_fast(problem, example)) {
    return 1 + to_seconds(kPatience) / to_seconds(prepared.time_limit());
  }
  const bool must_be_slow =
      std::ranges::find(example.expectations, TimeBound::Upper, &Expectation::time_bound) !=
      example.expectations.end();
  return must_be_slow ? problem.time_rules.limit_to_too_slow : 1;
}

/// Runs one example.
class ExampleRunner {
 public:
  ExampleRunner(const PreparedGrader& grader, const Example& example, const VerifyOptions& options,
                std::function<void()> on_test)
      : grader_(grader),
        problem_(grader.problem()),
        example_(example),
        on_test_(std::move(on_test)),
        run_{.name = example.program.name, .overtime = overtime_of(grader.prepared(), example)} {
    // Running ahead of a likely TLE would take a core from the other examples for nothing.
    const auto jobs = static_cast<std::size_t>(grader.engine().sandbox.jobs());
    grading_ = {.role = Role::Owner,
                .all_tests = options.all_tests,
                .parallel = options.all_tests || jobs > problem_.examples.size() ||
                            must_always_be_fast(problem_, example),
                .run = {.overtime = run_.overtime, .reuse_results = options.reuse_results},
                .on_test = [this](const TestResult&) { on_test_(); }};
  }

  ExampleRun run() {
    try {
      const Compilation compilation = grader_.compile(example_.program, Role::Owner);
      run_.result = grader_.grade(example_.program, grading_);
      if (compilation.executable) run_further_tests(*compilation.executable);
    } catch (const LanguageError& error) {
      run_.why_skipped = error.diagnostic().message;
    }
    return std::move(run_);
  }

 private:
  bool has_tle() const {
    const std::vector<TestResult>& tests = run_.result->tests;
    return std::ranges::find(tests, Verdict::TLE, &TestResult::verdict) != tests.end();
  }

  std::vector<const Test*> tests_worth_running() const {
    std::vector<const Expectation*> unsettled;
    for (const Expectation& rule : example_.expectations) {
      if (is_unsettled(problem_, rule, run_)) unsettled.push_back(&rule);
    }
    const bool wants_all = grading_.all_tests || !has_tle();
    std::vector<const Test*> tests;
    for (const Test& test : problem_.tests) {
      const auto is_covered = [&](const Expectation* rule) { return covers(*rule, test); };
      if (!results_.contains(test.name) &&
          (wants_all || std::ranges::any_of(unsettled, is_covered))) {
        tests.push_back(&test);
      }
    }
    return tests;
  }

  /// Grading stops where the verdict and the score are certain, but rules speak of every test.
  void run_further_tests(const Executable& executable) {
    for (const TestResult& test : run_.result->tests) results_[test.name] = test;
    for (auto tests = tests_worth_running(); !tests.empty(); tests = tests_worth_running()) {
      run_until_news(executable, tests);
      run_.result->tests.clear();
      for (const Test& test : problem_.tests) {
        if (results_.contains(test.name)) run_.result->tests.push_back(results_[test.name]);
      }
    }
  }

  /// Runs the tests in order, up to a result that may change which others are worth running.
  void run_until_news(const Executable& executable, const std::vector<const Test*>& tests) {
    const bool is_thrifty = has_tle();
    std::vector<TestResult> results(tests.size());
    const HitOptions hits{.jobs = grading_.parallel ? grader_.engine().sandbox.jobs() : 1};
    const auto news = first_hit(0, tests.size(), hits, [&](std::size_t index, const auto& stop) {
      RunOptions options = grading_.run;
      options.stop = stop;
      results[index] = grader_.run_test(executable, *tests[index], options);
      on_test_();
      const Verdict verdict = results[index].verdict;
      return is_thrifty ? verdict != Verdict::AC : verdict == Verdict::TLE;
    });
    for (std::size_t index = 0; index < (news ? *news + 1 : tests.size()); ++index) {
      results_[tests[index]->name] = std::move(results[index]);
    }
  }

  const PreparedGrader& grader_;
  const Problem& problem_;
  const Example& example_;
  std::function<void()> on_test_;
  ExampleRun run_;
  GradeOptions grading_;
  std::map<std::string, TestResult> results_;
};

/// The ICPC tools run Python with PyPy, and packages' limits are set for it. So an example that is
/// too slow for its rules gets another try in each variant of its language.
void try_variants(const PreparedGrader& grader, Example example, const VerifyOptions& options,
                  ExampleRun& run) {
  const auto keeps_rules = [&](const ExampleRun& tried) {
    return tried.result && find_breaches(grader.problem(), example, tried, std::nullopt).empty();
  };
  if (!run.result || keeps_rules(run) ||
      std::ranges::count(run.result->tests, Verdict::TLE, &TestResult::verdict) == 0) {
    return;
  }
  for (const Language& variant : grader.engine().toolchain.languages()) {
    if (variant.variant_of != run.result->language || !variant.interpreted) continue;
    example.program.language = variant.id;
    ExampleRun other = ExampleRunner(grader, example, options, [] {}).run();
    if (!keeps_rules(other)) continue;
    run = std::move(other);
    run.needs_variant = true;
    return;
  }
}

/// The most that can be scored, or else the best that an accepted example does.
std::optional<double> best_score(const Problem& problem, const std::vector<ExampleRun>& runs) {
  std::vector<double> scores;
  for (std::size_t index = 0; index < runs.size(); ++index) {
    const std::optional<Result>& result = runs[index].result;
    if (!result || !result->score) continue;
    if (result->max_score && !problem.lower_score_is_better) return result->max_score;
    if (problem.examples[index].accepted && result->verdict == Verdict::AC) {
      scores.push_back(*result->score);
    }
  }
  if (scores.empty()) return std::nullopt;
  return problem.lower_score_is_better ? std::ranges::min(scores) : std::ranges::max(scores);
}

}  // namespace

std::vector<ExampleRun> run_examples(const PreparedGrader& grader, const VerifyOptions& options) {
  const Problem& problem = grader.problem();
  std::mutex mutex;
  std::size_t done = 0;
  const std::size_t total = problem.examples.size() * problem.tests.size();
  const auto advance = [&](std::size_t steps) {
    const std::lock_guard lock(mutex);
    done = std::min(done + steps, total);
    if (options.progress) options.progress("Running the examples", done, total);
  };

  std::vector<ExampleRun> runs(problem.examples.size());
  parallel_for(runs.size(), grader.engine().sandbox.jobs(), [&](std::size_t index) {
    runs[index] =
        ExampleRunner(grader, problem.examples[index], options, [&] { advance(1); }).run();
    const std::optional<Result>& result = runs[index].result;
    advance(problem.tests.size() - (result ? result->tests.size() : 0));
    try_variants(grader, problem.examples[index], options, runs[index]);
  });
  const std::optional<double> best = best_score(problem, runs);
  for (std::size_t index = 0; index < runs.size(); ++index) {
    if (!runs[index].result) continue;
    runs[index].breaches = find_breaches(problem, problem.examples[index], runs[index], best);
  }
  return runs;
}

std::vector<Example> mark_partial_examples(Engine& engine, const PreparedProblem& prepared) {
  const auto states_score = [](const Expectation& rule) {
    return rule.partial_score || (rule.score && rule.score->first > 0);
  };
  const auto is_passed = [](const GroupResult& group) {
    return group.name.starts_with("secret/") && group.verdict == Verdict::AC;
  };
  const PreparedGrader grader(engine, prepared);
  std::vector<Example> examples = prepared.problem().examples;
  for (Example& example : examples) {
    if (example.accepted || std::ranges::any_of(example.expectations, states_score)) continue;
    try {
      const Result result =
          grader.grade(example.program, {.role = Role::Owner, .run = {.reuse_results = true}});
      if (result.score > 0.0 || std::ranges::any_of(result.groups, is_passed)) {
        example.expectations.push_back({.source = "its result", .partial_score = true});
      }
    } catch (const LanguageError&) {
      continue;  // It cannot be run here, so it stays where its author put it.
    }
  }
  return examples;
}

}  // namespace gavel
