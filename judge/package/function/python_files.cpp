#include <fmt/format.h>

#include "judge/base/text.hpp"
#include "judge/package/function/driver_files.hpp"

namespace gavel {
namespace {

std::string python_type(const ValueType& type) {
  constexpr const char* kNames[] = {"int", "int", "float", "bool", "str"};
  if (type.depth > 0) return "list[" + python_type({type.kind, type.depth - 1}) + "]";
  return kNames[static_cast<int>(type.kind)];
}

}  // namespace

DriverFiles python_driver_files(const Signature& signature) {
  const FunctionLine& line = signature.line;
  std::vector<std::string> names;
  std::vector<std::string> parameters;
  for (const FunctionParameter& parameter : signature.parameters) {
    names.push_back(parameter.name);
    parameters.push_back(parameter.name + ": " + python_type(parameter.type));
  }
  const std::string starter = fmt::format(
      "def {}({}) -> {}:\n    # Write your code here.\n    return {}\n", line.name,
      joined(parameters, ", "), python_type(line.result),
      line.result.depth > 0 ? "[]" : replaced(starter_result(line.result.kind), "false", "False"));
  const TemplateValues values = driver_values(signature, DriverSyntax::Python);
  return {{filled_template("gavel_driver.py", values), filled_template("gavel_input.py", values),
           filled_template("main.py", values)},
          {line.name + ".py", Blob::of_text(starter)},
          missing_function_message(signature,
                                   fmt::format("def {}({}):", line.name, joined(names, ", ")))};
}

}  // namespace gavel
