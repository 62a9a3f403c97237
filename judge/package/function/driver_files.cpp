#include "judge/package/function/driver_files.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "judge/base/embedded.hpp"
#include "judge/base/text.hpp"

namespace gavel {

/// The files in template/; see CMakeLists.txt.
std::span<const EmbeddedFile> function_templates();

namespace {

/// The letter by which drivers know a kind.
char letter_of(ValueKind kind) { return "ilrbt"[static_cast<int>(kind)]; }

std::string function_body(const std::vector<DriverStep>& steps, DriverSyntax syntax) {
  const bool is_python = syntax == DriverSyntax::Python;
  const auto indent = [&](int loops) {
    return std::string((loops + (syntax == DriverSyntax::Java ? 2 : 1)) * (is_python ? 4 : 2), ' ');
  };
  std::vector<std::string> lines;
  int open = 0;
  const auto close_loops = [&](int loops_left) {
    while (!is_python && open > loops_left) lines.push_back(indent(--open) + "}");
  };
  for (const DriverStep& step : steps) {
    close_loops(step.loops_around);
    std::string code = step.code + (is_python ? "" : ";");
    if (step.is_loop) code = is_python ? "while " + step.code + ":" : "while (" + step.code + ") {";
    lines.push_back(indent(step.loops_around) + code);
    open = step.loops_around + (step.is_loop ? 1 : 0);
  }
  close_loops(0);
  return std::string(trimmed(joined(lines, "\n")));
}

}  // namespace

TemplateValues driver_values(const Signature& signature, DriverSyntax syntax) {
  std::vector<DriverStep> reading;
  for (int round = 0; round < signature.input.round_variables; ++round) {
    if (syntax != DriverSyntax::Python) reading.push_back({fmt::format("long round{}", round)});
  }
  std::ranges::copy(signature.input.steps, std::back_inserter(reading));
  std::vector<DriverStep> passing;
  for (const FunctionParameter& parameter : signature.parameters) {
    passing.push_back(
        {parameter.row_width > 0
             ? fmt::format("gavel_pass_rows({}, {})", parameter.column, parameter.row_width)
             : fmt::format("gavel_pass({}, {})", parameter.column, parameter.type.depth)});
  }
  std::string kinds;
  for (const InputColumn& column : signature.input.columns) kinds += letter_of(column.kind);

  const ValueType result = signature.line.result;
  const bool takes_lines = result.kind == ValueKind::Text && result.depth == 1;
  return {{"NAME", signature.line.name},
          {"KINDS", kinds},
          {"PARAMETERS", std::to_string(signature.parameters.size())},
          {"READ", function_body(reading, syntax)},
          {"PASS", function_body(passing, syntax)},
          {"RESULT", {letter_of(result.kind)}},
          {"RESULT_DEPTH", std::to_string(result.depth)},
          {"BETWEEN_VALUES", takes_lines ? "" : " "},
          {"AFTER_VALUE", takes_lines ? "\\n" : ""},
          {"AFTER_RESULT", takes_lines && !signature.input.has_cases ? "" : "\\n"}};
}

NamedBlob filled_template(const std::string& name, const TemplateValues& values) {
  const std::span<const EmbeddedFile> files = function_templates();
  std::string text(std::ranges::find(files, std::string_view(name), &EmbeddedFile::name)->content);
  for (const auto& [key, value] : values) text = replaced(text, "@" + key + "@", value);
  return {name, Blob::of_text(text)};
}

std::string starter_result(ValueKind kind) {
  constexpr const char* kResults[] = {"0", "0", "0.0", "false", "\"\""};
  return kResults[static_cast<int>(kind)];
}

std::string missing_function_message(const Signature& signature, const std::string& declaration) {
  return fmt::format(
      "Your code has no function named {}. Check its spelling and capital letters. It must begin: "
      "{}",
      signature.line.name, declaration);
}

}  // namespace gavel
