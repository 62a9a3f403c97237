#include <fmt/format.h>

#include "judge/base/text.hpp"
#include "judge/cli/shared_flags.hpp"
#include "judge/report/counterexample_text.hpp"
#include "judge/report/stress_json.hpp"
#include "judge/search/hardened.hpp"
#include "judge/search/owners_stress.hpp"

namespace gavel {
namespace {

class StressCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.required("PROBLEM", problem_path_, "A problem's folder or archive, or an input.yaml");
    arguments.required("SUBMISSION", path_, "A source file, a source folder or a ready executable");
    arguments.option("--reference", "FILE", reference_,
                     "Compare with this solution, such as a brute force");
    arguments.option("--language", "ID", language_,
                     "In place of what the submission's extension says");
    arguments.option("--group", "NAME", group_, "Keep to the bounds of this group of tests");
    arguments.integer("--max-size", "N", max_size_, 1, 1'000'000'000,
                      "Keep counts and dimensions to about this");
    arguments.flag("--save", save_, "Add the failing input to the problem's hardened/");
    arguments.flag("--json", json_, "Print the result as JSON");
    search_flags_.declare(arguments);
    problem_flags_.declare(arguments);
    engine_flags_.declare(arguments);
  }

  ExitCode run() override {
    Problem problem = load_problem(problem_path_, problem_flags_.options());
    require_inputs(problem);
    const std::optional<Program> jury_reference = problem.reference;
    if (!reference_.empty()) problem.reference = load_program(reference_);
    if (save_) require_problem_folder(problem);
    Program submission = load_program(path_);
    submission.language = language_;

    const std::unique_ptr<Engine> engine = engine_flags_.start();
    const Grader grader(*engine, problem);
    StressResult result = search(grader, jury_reference, submission);
    if (save_ && result.counterexample) save(problem, result);
    const std::uint64_t seed = search_flags_.seed();
    fmt::print("{}", json_ ? stress_json(result, seed)
                           : format_stress_result(result, seed, Style::for_stdout()));
    return result.counterexample || result.compile_error ? ExitCode::Rejected : ExitCode::Fine;
  }

 private:
  StressResult search(const Grader& grader, const std::optional<Program>& jury_reference,
                      const Program& submission) const {
    StatusLine status;
    status.show("Compiling");
    const Compilation compilation = compile_for_stress(grader, submission);
    if (!compilation.executable) return {.compile_error = compilation.log};
    return stress_as_owner(grader, jury_reference, *compilation.executable,
                           {.seed = search_flags_.seed(),
                            .budget = search_flags_.budget(StressOptions().budget),
                            .progress = status.progress(),
                            .group = group_,
                            .max_size = max_size_.value_or(0),
                            .overruns = true,
                            .source = &submission});
  }

  void save(const Problem& problem, StressResult& result) const {
    if (!result.failed_test.empty() && !result.counterexample->shrunk) {
      result.notes.push_back("Not saved: the input is " + result.failed_test + " itself.");
      return;
    }
    HardenedTest test{fs::path(path_).stem().string(), result.group, result.counterexample->input};
    // The problem's own reference may be the very program that is wrong here.
    if (!reference_.empty()) test.answer = result.counterexample->answer;
    result.saved_as = save_hardened(problem, test).string();
  }

  std::string problem_path_;
  std::string path_;
  std::string reference_;
  std::string language_;
  std::string group_;
  std::optional<std::int64_t> max_size_;
  bool save_ = false;
  bool json_ = false;
  SearchFlags search_flags_;
  ProblemFlags problem_flags_;
  EngineFlags engine_flags_;
};

const CommandEntry<StressCommand> kStress(30, "stress", "Find a failing input and shrink it");

}  // namespace
}  // namespace gavel
