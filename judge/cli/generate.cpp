#include <algorithm>

#include <boost/json/value.hpp>
#include <fmt/format.h>

#include "judge/base/text.hpp"
#include "judge/cli/shared_flags.hpp"
#include "judge/package/function/function.hpp"
#include "judge/report/result_json.hpp"
#include "judge/report/terminal.hpp"
#include "judge/testdata/lock.hpp"
#include "judge/testdata/test_maker.hpp"
#include "judge/testdata/write_tests.hpp"

namespace gavel {
namespace {

class GenerateCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.required("PROBLEM", path_, "A problem's folder or archive");
    arguments.option("--out", "DIR", out_, "Write here, and leave the problem's folder alone");
    arguments.flag("--update", update_,
                   "Choose the default plan anew, accept changed tests, and rewrite tests.lock");
    arguments.flag("--json", json_, "Print the counts as JSON");
    engine_flags_.declare(arguments);
  }

  ExitCode run() override {
    Problem problem = load_problem(path_);
    require_inputs(problem);
    const bool is_folder = fs::is_directory(problem.root);
    if (!is_folder && out_.empty()) {
      throw UserError({path_}, "tests cannot be written into an archive", "Pass --out DIR.");
    }
    // This comes first, because the reference that makes the answers is written from it.
    const bool has_starter = write_starter(problem);
    // A copy in data/ would turn a plain folder into a package with other tests.
    if (has_starter && out_.empty() && std::ranges::all_of(problem.tests, is_stored)) {
      report(problem, problem.root, {.unchanged = 2 * problem.tests.size()});
      return ExitCode::Fine;
    }
    const std::unique_ptr<Engine> engine = engine_flags_.start();
    StatusLine status;
    if (update_) problem.plan_notes.clear();
    make_tests(engine->toolchain, problem, status.progress());
    status.clear();
    for (const auto& [plan, notes] : problem.plan_notes) {
      for (const Diagnostic& note : notes) fmt::print(stderr, "{}\n", to_string(note));
    }
    if (!update_ && !agrees_with_lock(problem)) return ExitCode::Rejected;

    const fs::path folder = out_.empty() ? problem.root / "data" : fs::path(out_);
    const WrittenTests files = write_tests(problem, folder);
    if (is_folder && (out_.empty() || update_)) write_lock(problem, update_);
    report(problem, folder, files);
    return ExitCode::Fine;
  }

 private:
  static bool is_stored(const Test& test) {
    return std::holds_alternative<std::monostate>(test.recipe) && test.input && test.answer;
  }

  /// False if the problem asks for no function.
  bool write_starter(const Problem& problem) const {
    const fs::path folder = (out_.empty() ? problem.root : fs::path(out_)) / kStarterFolder;
    const std::size_t count = write_starter_files(problem, folder);
    if (count > 0 && !json_) {
      fmt::print("Starter code for {} in {}\n", counted(count, "language"),
                 printable_line(folder.native()));
      std::fflush(stdout);
    }
    return count > 0;
  }

  void report(const Problem& problem, const fs::path& folder, const WrittenTests& files) const {
    if (json_) {
      fmt::print("{}", json_text({{"version", 1},
                                  {"tests", problem.tests.size()},
                                  {"written", files.written},
                                  {"unchanged", files.unchanged},
                                  {"removed", files.removed}}));
    } else {
      fmt::print("{} in {}: {} written, {} unchanged, {} removed\n",
                 counted(problem.tests.size(), "test"), printable_line(folder.native()),
                 counted(files.written, "file"), files.unchanged, files.removed);
    }
  }

  static bool agrees_with_lock(const Problem& problem) {
    constexpr std::size_t kShown = 5;
    std::size_t differences = 0;
    for (const Diagnostic& found : compare_with_lock(problem)) {
      if (found.severity == Severity::Error && ++differences <= kShown) {
        fmt::print(stderr, "{}\n", to_string(found));
      }
    }
    if (differences > 0) {
      fmt::print(stderr, "Nothing was written: tests.lock disagrees on {}.\n",
                 counted(differences, "test"));
    }
    return differences == 0;
  }

  std::string path_;
  std::string out_;
  bool update_ = false;
  bool json_ = false;
  EngineFlags engine_flags_;
};

const CommandEntry<GenerateCommand> kGenerate(50, "generate",
                                              "Write a problem's inputs and expected outputs");

}  // namespace
}  // namespace gavel
