#include <fmt/format.h>

#include "judge/base/text.hpp"
#include "judge/package/function/driver_files.hpp"

namespace gavel {
namespace {

std::string java_type(const ValueType& type) {
  return replaced(replaced(to_string(type), "bool", "boolean"), "string", "String");
}

}  // namespace

DriverFiles java_driver_files(const Signature& signature) {
  const FunctionLine& line = signature.line;
  std::vector<std::string> parameters;
  for (const FunctionParameter& parameter : signature.parameters) {
    parameters.push_back(java_type(parameter.type) + " " + parameter.name);
  }
  const std::string declaration = fmt::format("public static {} {}({})", java_type(line.result),
                                              line.name, joined(parameters, ", "));
  const std::string starter = fmt::format(
      "public class Solution {{\n    {} {{\n        // Write your code here.\n"
      "        return {};\n    }}\n}}\n",
      declaration,
      line.result.depth > 0 ? "new " + java_type({line.result.kind}) + "[0]"
                            : starter_result(line.result.kind));
  TemplateValues values = driver_values(signature, DriverSyntax::Java);
  values["DECLARATION"] = declaration;
  return {{filled_template("GavelDriver.java", values), filled_template("GavelInput.java", values),
           filled_template("GavelMethod.java", values)},
          {"Solution.java", Blob::of_text(starter)},
          '"' + missing_function_message(signature, declaration) + '"'};
}

}  // namespace gavel
