#include <algorithm>

#include <boost/json/array.hpp>
#include <boost/json/value.hpp>
#include <fmt/format.h>

#include "judge/authoring/validate_inputs.hpp"
#include "judge/base/text.hpp"
#include "judge/cli/shared_flags.hpp"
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
    const Faults faults =
        validate_inputs(engine_flags_.start()->toolchain, problem, inputs_, group_);
    json_ ? print_json(faults) : print_text(faults);
    const bool refused = std::ranges::any_of(faults, &std::optional<InputFault>::has_value);
    return refused ? ExitCode::Rejected : ExitCode::Fine;
  }

 private:
  using Faults = std::vector<std::optional<InputFault>>;

  void print_text(const Faults& faults) const {
    for (std::size_t index = 0; index < faults.size(); ++index) {
      const std::optional<InputFault>& fault = faults[index];
      const std::string place =
          fault && fault->line > 0 ? fmt::format(":{}:{}", fault->line, fault->column) : "";
      const std::string verdict =
          fault ? fault->validator + " refuses it: " + fault->message : "valid";
      fmt::print("{}{}: {}\n", printable_line(inputs_[index]), place, printable(trimmed(verdict)));
    }
  }

  void print_json(const Faults& faults) const {
    boost::json::array results;
    for (std::size_t index = 0; index < faults.size(); ++index) {
      const std::optional<InputFault>& fault = faults[index];
      boost::json::object result = {{"input", valid_utf8(inputs_[index])}, {"valid", !fault}};
      if (fault) {
        result["validator"] = valid_utf8(fault->validator);
        result["message"] = valid_utf8(fault->message);
        result["line"] = fault->line;
        result["column"] = fault->column;
      }
      results.push_back(std::move(result));
    }
    fmt::print("{}", json_text({{"version", 1}, {"results", std::move(results)}}));
  }

  std::string problem_path_;
  std::vector<std::string> inputs_;
  std::string group_;
  bool json_ = false;
  EngineFlags engine_flags_;
};

CommandEntry<ValidateCommand> validate_entry(60, "validate", "Check that inputs are legal");

}  // namespace
}  // namespace gavel
