#include "judge/authoring/harden/harden.hpp"

#include <fmt/format.h>

#include "judge/cli/shared_flags.hpp"
#include "judge/grading/prepare.hpp"
#include "judge/report/hardening_report.hpp"
#include "judge/search/deadline.hpp"
#include "judge/search/hardened.hpp"

namespace gavel {
namespace {

class HardenCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.required("PROBLEM", problem_path_, "A problem's folder or archive");
    arguments.flag("--write", write_,
                   "Add the inputs that the tests lack to the problem's hardened/");
    arguments.option("--submissions", "DIR", submissions_, "Also search these programs for faults");
    arguments.option("--worst-time", "SOLUTION", worst_time_,
                     "Only look for the input on which this is slowest");
    arguments.option("--worst-memory", "SOLUTION", worst_memory_,
                     "Only look for the input on which this takes most memory");
    arguments.flag("--all", all_, "List every hole, survivor and test");
    arguments.flag("--json", json_, "Print the report as JSON");
    search_.declare(arguments);
    problem_flags_.declare(arguments);
    engine_flags_.declare(arguments);
  }

  ExitCode run() override {
    if (int{!submissions_.empty()} + int{!worst_time_.empty()} + int{!worst_memory_.empty()} > 1) {
      throw UserError({}, "--submissions, --worst-time and --worst-memory exclude each other",
                      "give one of them");
    }
    Problem problem = load_problem(problem_path_, problem_flags_.options());
    require_inputs(problem);
    if (write_) require_problem_folder(problem);
    const std::unique_ptr<Engine> engine = engine_flags_.start();
    StatusLine status;
    HardenOptions options{
        search_.seed(), search_.budget(kDefaultHardenBudget), {}, status.progress()};
    if (!submissions_.empty())
      options.submissions = load_submissions(engine->toolchain, submissions_);
    // Making the tests counts towards the budget, but takes no more than half of it.
    const Deadline end(options.budget);
    const PreparedProblem prepared = prepare_problem(*engine, std::move(problem), options.progress);
    options.budget = std::max(end.left(), options.budget / 2);

    const PreparedGrader grader(*engine, prepared);
    const std::string solution = worst_time_ + worst_memory_;
    Hardening hardening = solution.empty() ? harden(grader, options)
                                           : harden_against(grader, load_program(solution),
                                                            worst_time_.empty(), options);
    if (write_) write_new_tests(prepared.problem(), hardening);
    status.clear();
    fmt::print("{}", json_ ? hardening_json(hardening)
                           : format_hardening(hardening, all_, Style::for_stdout()));
    return is_sound(hardening) ? ExitCode::Fine : ExitCode::Rejected;
  }

 private:
  std::string problem_path_;
  std::string submissions_;
  std::string worst_time_;
  std::string worst_memory_;
  bool write_ = false;
  bool all_ = false;
  bool json_ = false;
  SearchFlags search_;
  ProblemFlags problem_flags_;
  EngineFlags engine_flags_;
};

CommandEntry<HardenCommand> harden_entry(
    80, "harden", "Measure how strong a problem's tests are, and strengthen them");

}  // namespace
}  // namespace gavel
