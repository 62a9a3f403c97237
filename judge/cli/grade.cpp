#include <algorithm>

#include <boost/json/value.hpp>
#include <fmt/format.h>

#include "judge/base/text.hpp"
#include "judge/cli/play.hpp"
#include "judge/cli/shared_flags.hpp"
#include "judge/diagnosis/dialogue.hpp"
#include "judge/grading/prepare.hpp"
#include "judge/report/grade_text.hpp"
#include "judge/report/result_json.hpp"
#include "judge/running/answer_files.hpp"
#include "judge/search/explain.hpp"
#include "judge/search/searcher.hpp"

namespace gavel {
namespace {

class GradeCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.required("PROBLEM", problem_path_, "A problem's folder or archive");
    arguments.optional("SUBMISSION", paths_, "Source files, source folders or ready executables");
    arguments.option("--language", "ID", language_, "In place of what the extension says");
    arguments.option("--test", "NAME", options_.only, "Run only this test, or folder of tests");
    arguments.flag("--all", options_.all_tests, "Do not stop at the first failing test");
    arguments.flag("--explain", explain_, "Shrink the failing test, and say why it fails");
    arguments.option("--reference", "FILE", reference_,
                     "The solution that answers --explain's smaller inputs");
    arguments.flag("--play", play_, "Play one test against the interactor yourself");
    arguments.flag("--json", json_, "Print the results as JSON");
    problem_flags_.declare(arguments);
    search_flags_.declare(arguments);
    engine_flags_.declare(arguments);
  }

  ExitCode run() override {
    check_usage();
    Problem problem = load_problem(problem_path_, problem_flags_.options());
    if (play_) require_interactor(problem);
    const std::unique_ptr<Engine> engine = engine_flags_.start();
    const std::vector<Program> submissions = load_submissions(engine->toolchain, problem);
    warn_before_judging(problem);
    StatusLine status;
    const PreparedProblem prepared = prepare(*engine, std::move(problem), status);
    const PreparedGrader grader(*engine, prepared);
    const Searcher searcher(grader, FormatUse::OwnersSearch);
    if (play_) {
      status.clear();
      return play_in_terminal(grader, options_.only);
    }

    ExitCode code = ExitCode::Fine;
    boost::json::array results;
    for (std::size_t i = 0; i < submissions.size(); ++i) {
      Result result = grade(grader, submissions[i], status);
      add_dialogue(grader, submissions[i], result);
      const ShrinkOutcome shrunk = explain(searcher, submissions[i], result, status);
      const std::optional<Counterexample>& small = shrunk.counterexample;
      status.clear();
      if (json_) {
        boost::json::object& entry = results.emplace_back(to_json(result)).as_object();
        if (explain_)
          entry["counterexample"] = small ? boost::json::value(to_json(*small)) : nullptr;
        if (!shrunk.obstacle.empty()) entry["not_shrunk"] = valid_utf8(shrunk.obstacle);
      } else {
        const GradeDetails details{
            .every_failure = grader.problem().coursework.unit_tests.has_value(),
            .every_test = options_.all_tests,
            .repeat_command = repeat_command(paths_[i], result),
            .counterexample = small,
            .why_not_shrunk = shrunk.obstacle};
        fmt::print("{}{}", i > 0 ? "\n" : "", format_grade(result, details, Style::for_stdout()));
      }
      if (result.verdict != Verdict::AC) code = std::max(code, ExitCode::Rejected);
      if (result.verdict == Verdict::JE) code = ExitCode::JudgeError;
    }
    if (json_) fmt::print("{}", json_text({{"version", 1}, {"results", std::move(results)}}));
    return code;
  }

 private:
  void check_usage() const {
    if (play_ && (!paths_.empty() || json_ || explain_)) {
      throw UserError({}, "--play takes no SUBMISSION, --json or --explain",
                      "You take the submission's part: type its lines.");
    }
    if (!play_ && paths_.empty()) {
      throw UserError({}, "SUBMISSION is required", "Name the source file to judge.");
    }
  }

  /// Refuses a bad one before any time is spent on the others.
  std::vector<Program> load_submissions(Toolchain& toolchain, const Problem& problem) const {
    std::vector<Program> submissions;
    for (const std::string& path : paths_) {
      Program& submission = submissions.emplace_back(load_program(path));
      submission.language = language_;
      if (!problem.output_only) toolchain.require(submission, Role::Owner);
    }
    return submissions;
  }

  /// `--reference` makes the tests' answers only if the problem has nothing else to make them.
  PreparedProblem prepare(Engine& engine, Problem problem, StatusLine& status) const {
    std::optional<Program> given;
    if (!reference_.empty()) given = load_program(reference_);
    const bool has_answers = std::ranges::all_of(
        problem.tests, [](const Test& test) { return test.answer.has_value(); });
    if (!problem.reference && !has_answers) problem.reference = given;
    PreparedProblem prepared = prepare_problem(engine, std::move(problem), status.progress());
    if (given) prepared.set_reference(std::move(*given));
    return prepared;
  }

  Result grade(const PreparedGrader& grader, const Program& submission, StatusLine& status) const {
    status.show("Compiling " + submission.name);
    GradeOptions options = options_;
    options.role = Role::Owner;
    const std::size_t total = options.only.empty() ? grader.problem().tests.size() : 0;
    options.on_test = [progress = status.progress(), total, done = std::size_t{0}](
                          const TestResult&) mutable { progress("Running tests", ++done, total); };
    return grader.grade(submission, options);
  }

  static const Test& test_of(const Grader& grader, const TestResult& outcome) {
    return *std::ranges::find(grader.problem().tests, outcome.name, &Test::name);
  }

  /// Records the dialogue of the first failed test, or of the only test that was run.
  static void add_dialogue(const Grader& grader, const Program& submission, Result& result) {
    if (!grader.problem().interactor) return;
    const auto shown = std::ranges::find_if(result.tests, [&](const TestResult& test) {
      return test.verdict != Verdict::AC || result.tests.size() == 1;
    });
    if (shown == result.tests.end()) return;
    shown->dialogue =
        record_dialogue(grader, grader.compile(submission, Role::Owner).executable.value(),
                        test_of(grader, *shown), shown->verdict);
  }

  /// If the failed test cannot be shrunk, the counterexample is that test itself.
  ShrinkOutcome explain(const Searcher& searcher, const Program& submission, const Result& result,
                        StatusLine& status) const {
    const TestResult* failure = first_failure(result);
    if (!explain_ || failure == nullptr) return {};
    const Grader& grader = searcher.grader();
    const Executable executable = grader.compile(submission, Role::Owner).executable.value();
    if (is_answers(executable)) return {.obstacle = "answer files cannot be run on other inputs"};
    const Test& test = test_of(grader, *failure);
    const StressOptions options{.seed = search_flags_.seed(),
                                .budget = search_flags_.budget(std::chrono::seconds(30)),
                                .progress = status.progress(),
                                .overruns = true,
                                .source = &submission};
    ShrinkOutcome outcome = searcher.shrink(executable, test, options);
    if (!outcome.counterexample && failure->verdict != Verdict::JE) {
      outcome.counterexample = explain_own_test(grader, executable, test, *failure, options);
    }
    return outcome;
  }

  /// The words of the command that runs the first failed test alone; none if no test failed.
  std::vector<std::string> repeat_command(const std::string& path, const Result& result) const {
    const TestResult* failure = first_failure(result);
    if (failure == nullptr) return {};
    std::vector<std::string> words = {
        program_invocation_name, "grade", problem_path_, path, "--test", failure->name};
    if (!language_.empty()) words.insert(words.end(), {"--language", language_});
    std::ranges::copy(problem_flags_.words(), std::back_inserter(words));
    return words;
  }

  std::string problem_path_;
  std::vector<std::string> paths_;
  std::string language_;
  std::string reference_;
  GradeOptions options_;
  bool explain_ = false;
  bool play_ = false;
  bool json_ = false;
  ProblemFlags problem_flags_;
  SearchFlags search_flags_;
  EngineFlags engine_flags_;
};

const CommandEntry<GradeCommand> kGrade(10, "grade", "Judge submissions on a problem");

}  // namespace
}  // namespace gavel
