#include <algorithm>

#include <boost/json/array.hpp>
#include <boost/json/value.hpp>
#include <fmt/format.h>

#include "judge/authoring/validate_inputs.hpp"
#include "judge/cli/shared_flags.hpp"
#include "judge/report/input_report.hpp"
#include "judge/report/result_json.hpp"

namespace gavel {
namespace {

class ValidateCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.required("PROBLEM", problem_path_, "A problem's folder or archive, or an input.yaml");
    arguments.required("INPUT", inputs_, "Input files; - for standard input");
    arguments.option("--group", "NAME", group_, "Also hold the inputs to this group's bounds");
    arguments.flag("--json", json_, "Print the results as JSON");
    engine_flags_.declare(arguments);
  }

  ExitCode run() override {
    const Problem problem = load_problem(problem_path_);
    const std::vector<std::optional<InputFault>> faults =
        validate_inputs(engine_flags_.start()->toolchain, problem, inputs_, group_);
    boost::json::array results;
    for (std::size_t index = 0; index < faults.size(); ++index) {
      if (json_) {
        results.push_back(validity_json(inputs_[index], faults[index]));
      } else {
        fmt::print("{}", format_validity(inputs_[index], faults[index]));
      }
    }
    if (json_) fmt::print("{}", json_text({{"version", 1}, {"results", std::move(results)}}));
    const bool refused = std::ranges::any_of(faults, &std::optional<InputFault>::has_value);
    return refused ? ExitCode::Rejected : ExitCode::Fine;
  }

 private:
  std::string problem_path_;
  std::vector<std::string> inputs_;
  std::string group_;
  bool json_ = false;
  EngineFlags engine_flags_;
};

CommandEntry<ValidateCommand> validate_entry(60, "validate", "Check that inputs are legal");

}  // namespace
}  // namespace gavel
