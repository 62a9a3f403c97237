#include "judge/cli/conversion.hpp"

#include <boost/json/value.hpp>
#include <fmt/format.h>

#include "judge/authoring/example_runs.hpp"
#include "judge/base/text.hpp"
#include "judge/grading/prepare.hpp"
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

ExitCode Conversion::run(PackageFormat format) const {
  LoadOptions options = problem_flags_.options();
  options.list_unused_files = true;
  Problem problem = load_problem(path_, options);
  check_writable(problem, format);
  const fs::path destination = choose_destination(problem, format, out_);

  // A native folder may leave its time limit to be inferred. Other judges need it stated.
  const bool is_import = format == PackageFormat::Native;
  std::unique_ptr<Engine> engine;
  const bool sorts_examples = format == PackageFormat::Legacy && problem.scored;
  if (StatusLine status; sorts_examples || (!is_import && !problem.limits.time)) {
    engine = engine_flags_.start();
    const PreparedProblem prepared = prepare_problem(*engine, problem, status.progress());
    problem = prepared.problem();
    if (sorts_examples) problem.examples = mark_partial_examples(*engine, prepared);
  } else if (has_unmade_tests(problem)) {
    engine = engine_flags_.start();
    make_tests(engine->toolchain, problem, status.progress());
  }

  const std::vector<Diagnostic> notes =
      is_import ? import_problem(problem, destination)
                : export_problem(problem, format, library_headers(), destination);
  for (const Diagnostic& note : notes) fmt::print(stderr, "{}\n", to_string(note));
  if (json_) {
    fmt::print("{}", json_text({{"version", 1},
                                {"path", valid_utf8(destination.native())},
                                {"tests", problem.tests.size()}}));
  } else {
    fmt::print("Wrote {}: {} and {}\n", printable_line(destination.native()),
               counted(problem.tests.size(), "test"),
               counted(problem.examples.size(), "example submission"));
  }
  return ExitCode::Fine;
}

}  // namespace gavel
