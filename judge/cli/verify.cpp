#include "judge/authoring/verify.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "judge/cli/shared_flags.hpp"
#include "judge/report/verification_report.hpp"

namespace gavel {
namespace {

class VerifyCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.required("PROBLEM", paths_, "Problems' folders or archives");
    arguments.flag("--all", all_, "Run slow solutions on every test, also after a TLE");
    arguments.flag("--rerun", rerun_,
                   "Run the solutions and checks again, though nothing has changed");
    arguments.flag("--json", json_, "Print the report as JSON");
    arguments.option("--junit", "FILE", junit_, "Also write the report as JUnit XML");
    problem_flags_.declare(arguments);
    engine_flags_.declare(arguments);
  }

  ExitCode run() override {
    const std::unique_ptr<Engine> engine = engine_flags_.start();
    const Style style = Style::for_stdout();
    std::vector<Verification> reports;
    for (const std::string& path : paths_) {
      for (FoundProblem& found : problems_at(path)) {
        if (found.skipped) {
          print_warning(found.fault);
          continue;
        }
        const Verification& report = reports.emplace_back(verify_found(*engine, found));
        if (!report.ready()) code_ = std::max(code_, ExitCode::Rejected);
        if (json_) continue;
        fmt::print("{}{}", reports.size() > 1 ? "\n" : "", format_verification(report, style));
        std::fflush(stdout);
      }
    }
    if (json_) fmt::print("{}", verification_json(reports));
    if (!json_ && reports.size() > 1) fmt::print("\n{}", format_readiness(reports, style));
    if (!junit_.empty()) write_named_file(junit_, verification_junit(reports));
    return code_;
  }

 private:
  std::vector<FoundProblem> problems_at(const std::string& path) const {
    try {
      LoadOptions options = problem_flags_.options();
      options.list_unused_files = true;
      return load_problems(path, options);
    } catch (const UserError& error) {
      // Only a report has room for the fault among other results.
      if (paths_.size() == 1 && !json_ && junit_.empty()) throw;
      return {{.path = path, .fault = error.diagnostic()}};
    }
  }

  Verification verify_found(Engine& engine, FoundProblem& found) {
    if (!found.problem) {
      code_ = ExitCode::BadUsage;
      return unreadable_package(found.path, found.fault);
    }
    StatusLine status;
    return verify(engine, *found.problem,
                  {.all_tests = all_, .reuse_results = !rerun_, .progress = status.progress()});
  }

  std::vector<std::string> paths_;
  std::string junit_;
  bool all_ = false;
  bool rerun_ = false;
  bool json_ = false;
  ProblemFlags problem_flags_;
  EngineFlags engine_flags_;
  ExitCode code_ = ExitCode::Fine;
};

const CommandEntry<VerifyCommand> kVerify(70, "verify",
                                          "Check that problems are ready for a contest");

}  // namespace
}  // namespace gavel
