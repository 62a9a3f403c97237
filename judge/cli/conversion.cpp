#include "judge/cli/conversion.hpp"

#include <algorithm>

#include <boost/json/value.hpp>
#include <fmt/format.h>

#include "judge/authoring/example_runs.hpp"
#include "judge/base/text.hpp"
#include "judge/grading/prepare.hpp"
#include "judge/package/archive.hpp"
#include "judge/package/package_files.hpp"
#include "judge/report/result_json.hpp"
#include "judge/report/terminal.hpp"
#include "judge/testdata/test_maker.hpp"

namespace gavel {

void Conversion::declare(Arguments& arguments, const std::string& out_value,
                         const std::string& out_help) {
  arguments.required("PROBLEM", path_, "A problem's folder or archive");
  arguments.option("--out", out_value, out_, out_help);
  arguments.flag("--json", json_, "Print the path and the number of tests as JSON");
  problem_flags_.declare(arguments);
  engine_flags_.declare(arguments);
}

ExitCode Conversion::run(PackageFormat format) {
  LoadOptions options = problem_flags_.options();
  options.list_unused_files = true;
  const std::vector<FoundProblem> all =
      format == PackageFormat::Native
          ? load_problems(path_, options)
          : std::vector<FoundProblem>{{path_, load_problem(path_, options)}};
  if (all.size() > 1) return import_all(all);
  const Problem& problem = *all[0].problem;
  const fs::path destination = choose_destination(problem, format, out_);
  const std::size_t tests = convert(problem, format, destination);
  if (json_) {
    fmt::print(
        "{}",
        json_text({{"version", 1}, {"path", valid_utf8(destination.native())}, {"tests", tests}}));
  }
  return ExitCode::Fine;
}

ExitCode Conversion::import_all(const std::vector<FoundProblem>& all) {
  const std::string name = stem_of(without_archive_extension(base_name_of(path_)));
  const fs::path folder = choose_destination({.id = name}, PackageFormat::Native, out_);
  ExitCode code = ExitCode::Fine;
  boost::json::array written;
  std::size_t total = 0;
  for (const FoundProblem& found : all) {
    try {
      if (!found.problem) throw UserError(found.fault);
      const bool is_unique = std::ranges::count_if(all, [&](const FoundProblem& other) {
                               return other.problem && other.problem->id == found.problem->id;
                             }) == 1;
      const fs::path destination =
          folder / (is_unique ? found.problem->id
                              : replaced(found.path.lexically_relative(path_).native(), "/", "-"));
      const std::size_t tests = convert(*found.problem, PackageFormat::Native, destination);
      written.push_back({{"path", valid_utf8(destination.native())}, {"tests", tests}});
      total += tests;
    } catch (const UserError& error) {
      print_warning(error.diagnostic());
      if (!found.skipped) code = ExitCode::BadUsage;
    }
  }
  if (json_) {
    fmt::print("{}", json_text({{"version", 1},
                                {"path", valid_utf8(folder.native())},
                                {"tests", total},
                                {"problems", written}}));
  } else {
    fmt::print("Imported {} of {}\n", written.size(), counted(all.size(), "problem"));
  }
  return code;
}

Engine& Conversion::engine() {
  if (!engine_) engine_ = engine_flags_.start();
  return *engine_;
}

std::size_t Conversion::convert(Problem problem, PackageFormat format,
                                const fs::path& destination) {
  check_writable(problem, format);
  // A native folder may leave its time limit to be inferred. Other judges need it stated.
  const bool is_import = format == PackageFormat::Native;
  const bool sorts_examples = format == PackageFormat::Legacy && problem.scored;
  if (StatusLine status; sorts_examples || (!is_import && !problem.limits.time)) {
    const PreparedProblem prepared = prepare_problem(engine(), problem, status.progress());
    problem = prepared.problem();
    if (sorts_examples) problem.examples = mark_partial_examples(engine(), prepared);
  } else if (has_unmade_tests(problem)) {
    make_tests(engine().toolchain, problem, status.progress());
  }

  const std::vector<Diagnostic> notes =
      is_import ? import_problem(problem, destination)
                : export_problem(problem, format, library_headers(), destination);
  for (const Diagnostic& note : notes) fmt::print(stderr, "{}\n", to_string(note));
  if (!json_) {
    fmt::print("Wrote {}: {} and {}\n", printable_line(destination.native()),
               counted(problem.tests.size(), "test"),
               counted(problem.examples.size(), "example submission"));
  }
  return problem.tests.size();
}

}  // namespace gavel
