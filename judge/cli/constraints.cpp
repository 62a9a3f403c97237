#include <fmt/format.h>

#include "generators/spec/describe.hpp"
#include "judge/base/text.hpp"
#include "judge/cli/command.hpp"
#include "judge/package/load.hpp"

namespace gavel {
namespace {

class ConstraintsCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.required("PROBLEM", problem_path_, "A problem's folder or archive, or an input.yaml");
  }

  ExitCode run() override {
    const Problem problem = load_problem(problem_path_);
    if (!problem.input_spec) {
      throw UserError({problem_path_}, "the problem has no input.yaml",
                      "write one, as docs/input-yaml.md shows");
    }
    fmt::print("{}", printable(spec::describe(*problem.input_spec)));
    return ExitCode::Fine;
  }

 private:
  std::string problem_path_;
};

CommandEntry<ConstraintsCommand> constraints_entry(
    65, "constraints", "Print input.yaml's constraints as Markdown for the statement");

}  // namespace
}  // namespace gavel
