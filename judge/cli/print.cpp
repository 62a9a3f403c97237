#include <algorithm>

#include <boost/json/value.hpp>
#include <fmt/format.h>

#include "judge/base/text.hpp"
#include "judge/cli/shared_flags.hpp"
#include "judge/grading/prepare.hpp"
#include "judge/package/package_files.hpp"
#include "judge/package/write.hpp"
#include "judge/report/result_json.hpp"
#include "judge/report/terminal.hpp"
#include "judge/server/site/contest_package.hpp"
#include "judge/statement/booklet/pdf.hpp"

namespace gavel {
namespace {

/// A to Z, then AA, AB and so on.
std::string letter_label(std::size_t index) {
  return (index < 26 ? "" : letter_label(index / 26 - 1)) + static_cast<char>('A' + index % 26);
}

/// Each problem without a label gets the first one that is free.
void give_labels(std::vector<PrintedProblem>& problems) {
  std::size_t next = 0;
  for (PrintedProblem& problem : problems) {
    while (problem.label.empty()) {
      const std::string label = letter_label(next++);
      if (std::ranges::count(problems, label, &PrintedProblem::label) == 0) problem.label = label;
    }
  }
}

class PrintCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.required("PROBLEM", paths_, "Problems, files of many problems, or a contest package");
    arguments.required("--out FILE", out_, "The booklet to write, as .html or .pdf");
    arguments.option("--language", "CODE", booklet_.language,
                     "The statements' language, such as zh; by default English");
    arguments.option("--title", "TEXT", booklet_.title,
                     "The cover's title; by default the contest's name");
    arguments.flag("--json", json_, "Print the path and the number of problems as JSON");
    problem_flags_.declare(arguments);
    engine_flags_.declare(arguments);
  }

  ExitCode run() override {
    const bool is_pdf = extension_of(out_) == ".pdf";
    if (!is_pdf && extension_of(out_) != ".html" && extension_of(out_) != ".htm") {
      throw UserError({out_}, "a booklet is written as HTML or as PDF",
                      "End the name after --out with .html or .pdf.");
    }
    if (is_pdf) find_chromium();
    for (const std::string& path : paths_) {
      is_contest_package(path) ? add_contest(path) : add_problems(path);
    }
    give_labels(booklet_.problems);
    std::ranges::for_each(booklet_warnings(booklet_), print_warning);
    if (is_pdf) std::ranges::for_each(font_warnings(booklet_), print_warning);
    write_named_file(out_, is_pdf ? booklet_pdf(booklet_).read() : booklet_html(booklet_));

    const std::size_t count = booklet_.problems.size();
    if (json_) {
      fmt::print("{}",
                 json_text({{"version", 1}, {"path", valid_utf8(out_)}, {"problems", count}}));
    } else {
      fmt::print("Wrote {}: {}\n", printable_line(out_), counted(count, "problem"));
    }
    return ExitCode::Fine;
  }

 private:
  void add_contest(const fs::path& folder) {
    const ContestPackage contest = read_contest_package(folder);
    if (booklet_.title.empty()) booklet_.title = contest.settings.name;
    for (std::size_t i = 0; i < contest.sources.size(); ++i) {
      LoadOptions options = problem_flags_.options();
      if (!options.time_limit) options.time_limit = contest.sources[i].options.time_limit;
      add(load_problem(contest.sources[i].path, options), contest.settings.problems[i].label);
    }
  }

  void add_problems(const fs::path& path) {
    std::vector<Diagnostic> skipped;
    for (Problem& problem : load_supported_problems({path}, problem_flags_.options(), skipped)) {
      add(std::move(problem), "");
    }
    std::ranges::for_each(skipped, print_warning);
  }

  /// Programs run only if the time limit must be inferred, or if a sample must be made.
  void add(Problem problem, const std::string& label) {
    const bool has_limit = problem.limits.time.has_value();
    if (has_limit) std::erase_if(problem.tests, [](const Test& test) { return !test.sample; });
    if (StatusLine status; !has_limit || has_unmade_tests(problem)) {
      if (!engine_) engine_ = engine_flags_.start();
      problem = prepare_problem(*engine_, problem, status.progress()).problem();
    }
    booklet_.problems.push_back(printed_problem(problem, label));
  }

  std::vector<std::string> paths_;
  std::string out_;
  bool json_ = false;
  ProblemFlags problem_flags_;
  EngineFlags engine_flags_;
  std::unique_ptr<Engine> engine_;
  Booklet booklet_;
};

const CommandEntry<PrintCommand> kPrint(110, "print", "Make a booklet of problems' statements");

}  // namespace
}  // namespace gavel
