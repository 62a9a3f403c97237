#include <fmt/format.h>

#include "judge/base/text.hpp"
#include "judge/cli/shared_flags.hpp"
#include "judge/search/inferred_format.hpp"

namespace gavel {
namespace {

class InferCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.required("PROBLEM", problem_path_, "A problem's folder or archive");
    engine_flags_.declare(arguments);
  }

  ExitCode run() override {
    const Problem problem = load_problem(problem_path_);
    require_inputs(problem);
    InferredFormat format;
    try {
      format = infer_format(engine_flags_.start()->toolchain, problem, FormatUse::Draft);
    } catch (const spec::NothingFits& error) {
      throw UserError({problem_path_}, std::string("no format fits: ") + error.what(),
                      "write input.yaml by hand, as docs/input-yaml.md shows");
    }
    fmt::print("# Inferred from {}. Compare each bound and rule with the statement.\n{}",
               counted(problem.tests.size(), "test"), format.yaml);
    for (const std::string& doubt : format.doubts) {
      warn("the draft lacks a rule that the tests seem to keep: " + doubt);
    }
    if (format.valid_probes < format.probes) {
      warn(fmt::format("only {} of {} inputs made from the draft are valid; on the first other, {}",
                       format.valid_probes, format.probes, format.refusal));
    }
    return ExitCode::Fine;
  }

 private:
  void warn(std::string message) const {
    print_warning({{problem_path_},
                   std::move(message),
                   "Add the rule to the draft, or check it with a program in input_validators/.",
                   Severity::Warning});
  }

  std::string problem_path_;
  EngineFlags engine_flags_;
};

const CommandEntry<InferCommand> kInfer(62, "infer", "Draft an input.yaml from a problem's tests");

}  // namespace
}  // namespace gavel
