#include "judge/grading/grader.hpp"

#include <algorithm>
#include <map>
#include <mutex>

#include <fmt/format.h>

#include "judge/base/hash.hpp"
#include "judge/base/text.hpp"
#include "judge/grading/coursework_check.hpp"
#include "judge/grading/pitfalls.hpp"
#include "judge/grading/scoring.hpp"
#include "judge/grading/test_queue.hpp"
#include "judge/grading/test_runner.hpp"
#include "judge/running/answer_files.hpp"
#include "judge/running/excerpt.hpp"
#include "judge/running/solution.hpp"

namespace gavel {
namespace {

/// Why the problem's rules refuse the submission; empty if they do not.
std::string refusal_of(const Problem& problem, const Program& submission,
                       const Language& language) {
  const bool is_source = !language.tools.empty();
  if (is_source && !language.is_among(problem.languages)) {
    return "This problem allows only " + joined(problem.languages, ", ") + ".\n";
  }
  Bytes size = 0;
  for (const NamedBlob& file : submission.files) size += file.content.size();
  if (!is_source || size <= problem.limits.code) return "";
  return fmt::format("The submission has {}, over the code limit of {}.\n", format_bytes(size),
                     format_bytes(problem.limits.code));
}

/// Adds what the package allows a contestant to learn of this test.
void add_feedback(const Problem& problem, const Test& test, TestResult& result) {
  result.sample = test.sample;
  result.full_feedback = test.full_feedback;
  if (result.verdict == Verdict::AC || result.verdict == Verdict::JE) return;
  if (problem.coursework.unit_tests) {
    // Its input only names the test. What there is to show is the failed assertion.
    if (test.full_feedback) result.team_message = result.message;
    return;
  }
  if (!test.hint.empty()) {
    result.team_message += (result.team_message.empty() ? "" : "\n") + test.hint;
  }
  if (test.full_feedback) result.input_excerpt = excerpt_of(test.input.value(), 1);
}

}  // namespace

std::vector<const Test*> chosen_tests(const Problem& problem,
                                      const std::vector<std::string>& names) {
  auto matches = [](const Test& test, const std::string& name) {
    return test.name == name || test.name == "secret/" + name ||
           test.name.starts_with(name.ends_with('/') ? name : name + '/');
  };
  for (const std::string& name : names) {
    if (std::ranges::any_of(problem.tests, [&](auto& test) { return matches(test, name); }))
      continue;
    throw UserError({problem.root}, "there is no test '" + name + "'",
                    "Give a test's whole name, such as " + problem.tests.back().name + ".");
  }
  std::vector<const Test*> chosen;
  for (const Test& test : problem.tests) {
    if (names.empty() ||
        std::ranges::any_of(names, [&](auto& name) { return matches(test, name); })) {
      chosen.push_back(&test);
    }
  }
  return chosen;
}

/// Puts a remark on the first test that has the submission's verdict, unless the jury has remarked
/// there.
void add_remark(Result& result, const std::string& remark) {
  const auto test = std::ranges::find_if(
      result.tests, [&](const TestResult& run) { return run.verdict == result.verdict; });
  if (test != result.tests.end() && test->team_message.empty()) test->team_message = remark;
}

/// Scored problems repeat tests in several groups; each is run once per submission.
class SharedOutcomes {
 public:
  TestOutcome find_or_run(const std::string& key, const std::stop_token& stop,
                          const std::function<TestOutcome()>& run) {
    std::unique_lock lock(mutex_);
    if (const auto known = outcomes_.find(key); known != outcomes_.end()) return known->second;
    lock.unlock();
    TestOutcome outcome = run();
    lock.lock();
    return stop.stop_requested() ? outcome : outcomes_.emplace(key, outcome).first->second;
  }

 private:
  std::mutex mutex_;
  std::map<std::string, TestOutcome> outcomes_;
};

struct Grader::State {
  Engine& engine;
  const Problem& problem;
  TestRunner runner{engine.toolchain, problem};
  Scoring scoring{problem};
  std::optional<Executable> grader;

  TestResult scored(const Test& test, TestOutcome outcome) const {
    outcome.result.name = test.name;
    scoring.score_test(test, outcome.award, outcome.result);
    add_feedback(problem, test, outcome.result);
    return std::move(outcome.result);
  }

  Mark run_custom_grader(const Group& group, const std::vector<Mark>& members) const {
    if (!grader) return {Verdict::JE, 0, "custom grading is asked for, but there is no grader"};
    std::string lines;
    for (const Mark& member : members) {
      // A grader knows only AC, WA, TLE and RTE.
      Verdict verdict = member.verdict == Verdict::MLE ? Verdict::RTE : member.verdict;
      if (verdict == Verdict::OLE) verdict = Verdict::WA;
      lines += fmt::format("{} {}\n", code_of(verdict), member.score);
    }
    RunRequest request = engine.toolchain.request(*grader, jury_limits(problem));
    std::ranges::copy(group.legacy.flags, std::back_inserter(request.argv));
    request.input = Blob::of_text(lines);
    const RunResult run = engine.toolchain.run(*grader, request);
    const std::vector<std::string> words = split_words(run.output.read(kKiB));
    if (run.succeeded() && words.size() == 2 && parse_verdict(words[0]) && parse_real(words[1])) {
      return {*parse_verdict(words[0]), *parse_real(words[1]),
              words[0] == "JE" ? "the grader says JE" : ""};
    }
    return {Verdict::JE, 0,
            "the grader gave no verdict and score: " + describe_failure(run, request.limits)};
  }

  void run_tests(const Executable& executable, const GradeOptions& options, Result& result) const {
    const std::vector<const Test*> tests = chosen_tests(problem, options.only);
    SharedOutcomes shared;
    auto run = [&](std::size_t index, const std::stop_token& stop) {
      const Test& test = *tests[index];
      RunOptions run_options = options.run;
      run_options.stop = stop;
      auto fresh = [&] { return runner.run(executable, test, run_options); };
      return scored(test, problem.groups.empty()
                              ? fresh()
                              : shared.find_or_run(runner.key_of(test), stop, fresh));
    };
    TestQueue queue(tests.size(), options.parallel ? engine.sandbox.jobs() : 1, run,
                    options.run.stop);
    result.tests.reserve(tests.size());
    auto take = [&](std::size_t index) -> const TestResult& {
      const TestResult& taken = result.tests.emplace_back(queue.take(index));
      if (options.on_test && !options.run.stop.stop_requested()) options.on_test(taken);
      return taken;
    };

    Scoring::Sources sources{take, std::bind_front(&State::run_custom_grader, this)};
    if (options.all_tests || !options.only.empty()) {
      for (std::size_t i = 0; i < tests.size(); ++i) {
        if (take(i).verdict != Verdict::AC && !options.all_tests) break;
      }
      sources.test = [&](std::size_t index) -> const TestResult& { return result.tests[index]; };
    }
    if (options.only.empty()) {
      scoring.evaluate(sources, result);
    } else {
      const TestResult* failed = first_failure(result);
      result.verdict = failed == nullptr ? Verdict::AC : failed->verdict;
    }
    result.tests.shrink_to_fit();
    // Whoever asks for a test counts it, and a fault of the jury must not count against anyone.
    const auto fault = std::ranges::find(result.tests, Verdict::JE, &TestResult::verdict);
    if (fault != result.tests.end()) {
      result.verdict = Verdict::JE;
      result.message = fault->name + ": " + fault->message;
      result.score.reset();
    }
  }
};

Grader::Grader(Engine& engine, const Problem& problem) {
  engine.sandbox.hide(problem.root);
  check_coursework_tools(engine.toolchain, problem);
  state_ = std::unique_ptr<State>(new State{engine, problem});
  if (problem.grader) state_->grader = engine.toolchain.compile_jury(*problem.grader);
}

Grader::~Grader() = default;

Engine& Grader::engine() const { return state_->engine; }

const Problem& Grader::problem() const { return state_->problem; }

Compilation Grader::compile(const Program& submission, Role role) const {
  // The jury's solutions to an output-only task are often programs that make the answers.
  const auto is_source = [&](const NamedBlob& file) {
    return engine().toolchain.language_of_file(file.name) != nullptr;
  };
  if (problem().output_only) {
    Compilation answers = collect_answers(problem(), submission.files);
    if (answers.executable || role == Role::Contestant ||
        std::ranges::none_of(submission.files, is_source)) {
      return answers;
    }
  }
  const Language& language = engine().toolchain.language_of(submission, role);
  std::string refusal = refusal_of(problem(), submission, language);
  if (!refusal.empty()) return {.language = language.id, .log = std::move(refusal)};
  return compile_solution(engine().toolchain, problem(), submission, role);
}

Result PreparedGrader::grade(const Program& submission, const GradeOptions& options) const {
  if (problem().tests.empty()) {
    throw UserError({problem().root}, "the problem has no tests",
                    "Add tests under data/, or an input.yaml and a solution to make them with.");
  }
  Compilation compilation = compile(submission, options.role);
  Result result{.problem = problem().id,
                .submission = submission.name,
                .language = compilation.language,
                .compile_log = std::move(compilation.log),
                .test_count = chosen_tests(problem(), options.only).size(),
                .time_limit = state_->runner.time_limit(
                    compilation.executable.value_or(Executable()), options.run),
                .memory_limit = problem().limits.memory};
  const bool scored = problem().scored && !problem().groups.empty() && options.only.empty();
  if (scored) result.max_score = problem().groups.front().max_score;
  if (compilation.executable) {
    state_->run_tests(*compilation.executable, options, result);
    if (!is_answers(*compilation.executable)) {
      add_remark(result, pitfall_in(submission, result, engine().sandbox,
                                    problem().coursework.child_processes > 0));
    }
  } else {
    result.verdict = Verdict::CE;
    if (scored) result.score = 0;
  }
  return result;
}

TestResult Grader::run_test(const Executable& executable, const Test& test,
                            const RunOptions& options) const {
  return state_->scored(test, state_->runner.run(executable, test, options));
}

TestResult Grader::run_unchecked(const Executable& executable, const Test& test,
                                 const RunOptions& options) const {
  return state_->runner.run_unchecked(executable, test, options);
}

TestResult Grader::check_output(const Test& test, const Blob& output) const {
  return state_->scored(test, state_->runner.check_output(test, output));
}

std::string PreparedGrader::fingerprint() const {
  const Problem& p = problem();
  auto number = [](std::optional<double> value) { return value ? fmt::format("{}", *value) : ""; };
  Hash hash;
  hash.field(prepared_.time_limit().count()).field(p.limits.code);
  hash.field(p.limits.compilation_time.count()).field(p.limits.compilation_memory);
  hash.field(p.languages).field(p.scored).field(p.checker_gives_scores);
  hash.field(state_->grader ? state_->grader->key : "");
  for (const Test& test : p.tests) {
    hash.field(test.name).field(test.group).field(test.sample).field(number(test.points));
    hash.field(state_->runner.key_of(test)).field(test.hint).field(test.full_feedback);
  }
  for (const Group& group : p.groups) {
    const LegacyGrading& legacy = group.legacy;
    hash.field(group.name).field(group.parent).field(static_cast<int>(group.aggregation));
    hash.field(number(group.max_score)).field(group.prerequisites);
    hash.field(legacy.break_on_reject).field(legacy.custom).field(legacy.flags);
    hash.field(number(legacy.accept_score)).field(number(legacy.reject_score));
    hash.field(legacy.scores_only_accepted);
  }
  for (const auto& [language, files] : p.included_files) add_files(hash.field(language), files);
  for (const auto& [language, flags] : p.coursework.compiler_flags)
    hash.field(language).field(flags);
  if (p.coursework.make) hash.field(p.coursework.make->program).field(p.coursework.make->target);
  if (p.coursework.memory_check) hash.field("memory check");
  if (!p.submission_stem.empty()) hash.field(p.submission_stem);
  return hash.finish();
}

}  // namespace gavel
