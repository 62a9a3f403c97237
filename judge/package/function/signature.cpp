#include "judge/package/function/signature.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "judge/base/text.hpp"
#include "judge/package/function/reserved_names.hpp"

namespace gavel {
namespace {

class ParameterFinder {
 public:
  ParameterFinder(const Yaml& value, const InputSteps& input) : value_(value), input_(input) {}

  FunctionParameter find(const WrittenParameter& written) const {
    FunctionParameter parameter{.name = written.name + (is_reserved_word(written.name) ? "_" : "")};
    const auto rows = std::ranges::find(input_.rows, written.name, &NamedRows::name);
    if (!written.row_values.empty()) {
      take_rows(rows_of(written), parameter);
    } else if (count_of(written.name) > 0 || rows == input_.rows.end()) {
      parameter.column = column_named(written.name);
      const InputColumn& column = input_.columns[parameter.column];
      parameter.type = {column.kind, static_cast<int>(column.sizes.size())};
    } else if (std::ranges::count(input_.rows, written.name, &NamedRows::name) > 1) {
      value_.fail(fmt::format("'{}' could mean several items of input.yaml", written.name),
                  "Give each a `name` there, and use that here.");
    } else {
      take_rows(*rows, parameter);
    }
    if (parameter.type.depth > 2) {
      value_.fail(fmt::format("'{}' would be a list of lists of lists", written.name),
                  "A parameter has at most two dimensions. Flatten the input.");
    }
    apply_written_type(written, parameter);
    return parameter;
  }

 private:
  std::ptrdiff_t count_of(const std::string& name) const {
    return std::ranges::count(input_.columns, name, &InputColumn::name);
  }

  std::string known_names() const {
    std::vector<std::string> names;
    const auto add = [&](const std::string& name) {
      const bool is_made_up = name.empty() || name.starts_with("rounds_at_line_");
      if (!is_made_up && std::ranges::count(names, name) == 0) names.push_back(name);
    };
    for (const InputColumn& column : input_.columns) add(column.name);
    for (const NamedRows& rows : input_.rows) add(rows.name);
    return shortened(joined(names, ", "), 300);
  }

  int column_named(const std::string& name) const {
    if (count_of(name) == 0) {
      value_.fail(fmt::format("input.yaml has no '{}'", name),
                  "Choose the parameters from " + known_names() + ".");
    }
    if (count_of(name) > 1) {
      value_.fail(fmt::format("input.yaml reads '{}' in several places", name),
                  "Give each place a variable of its own.");
    }
    const auto column = std::ranges::find(input_.columns, name, &InputColumn::name);
    if (column->is_too_large) refuse_too_large(*column);
    return static_cast<int>(column - input_.columns.begin());
  }

  [[noreturn]] void refuse_too_large(const InputColumn& column) const {
    value_.fail(fmt::format("'{}' may not fit into 64 bits", column.name),
                "Narrow its bounds in input.yaml, or declare it with `digits` to pass a string.");
  }

  NamedRows rows_of(const WrittenParameter& written) const {
    const NamedRows rows{written.name, column_named(written.row_values[0]),
                         static_cast<int>(written.row_values.size())};
    const InputColumn& first = input_.columns[rows.first];
    for (int place = 0; place < rows.width; ++place) {
      const int index = column_named(written.row_values[place]);
      const InputColumn& column = input_.columns[index];
      if (index != rows.first + place || column.line != first.line || column.sizes.size() != 1) {
        value_.fail(fmt::format("'{}' is not made of the rows of a repeat", written.name),
                    "Name single values that follow each other on one repeated line.");
      }
    }
    return rows;
  }

  void take_rows(const NamedRows& rows, FunctionParameter& parameter) const {
    const auto first = input_.columns.begin() + rows.first;
    parameter.column = rows.first;
    parameter.row_width = rows.width;
    parameter.type = {first->kind, static_cast<int>(first->sizes.size()) + 1};
    for (auto column = first; column != first + rows.width; ++column) {
      if (column->is_too_large) refuse_too_large(*column);
      if ((column->kind == ValueKind::Text) != (first->kind == ValueKind::Text)) {
        value_.fail(fmt::format("the rows of '{}' hold both numbers and words", rows.name),
                    "Pass each of their variables as a list of its own.");
      }
      parameter.type.kind = std::max(parameter.type.kind, column->kind);
    }
  }

  /// A type in the line must be the spec's, or a wider number.
  void apply_written_type(const WrittenParameter& written, FunctionParameter& parameter) const {
    ValueType& type = parameter.type;
    const ValueKind kind = written.kind.value_or(type.kind);
    const bool is_wider = kind <= ValueKind::Real && kind > type.kind;
    const bool is_same =
        kind == type.kind || (written.is_python_int && type.kind == ValueKind::Long);
    if ((!is_same && !is_wider) || written.depth.value_or(type.depth) != type.depth) {
      value_.fail(fmt::format("by input.yaml, '{}' has the type {}", written.name, to_string(type)),
                  "Write that type or none, or change input.yaml.");
    }
    if (is_wider) type.kind = kind;
  }

  const Yaml& value_;
  const InputSteps& input_;
};

Signature signature_with(const Yaml& value, const FunctionLine& line, InputSteps input) {
  Signature signature{.line = line, .input = std::move(input)};
  std::vector<InputColumn>& columns = signature.input.columns;
  std::vector<bool> is_passed(columns.size());
  for (const WrittenParameter& written : line.parameters) {
    const FunctionParameter parameter = ParameterFinder(value, signature.input).find(written);
    for (int place = 0; place < std::max(1, parameter.row_width); ++place) {
      const int column = parameter.column + place;
      if (is_passed[column]) {
        value.fail(fmt::format("two parameters hold '{}'", columns[column].name),
                   "Remove one of them.");
      }
      is_passed[column] = true;
      columns[column].kind = parameter.type.kind;
    }
    signature.parameters.push_back(parameter);
  }
  return signature;
}

}  // namespace

Signature read_signature(const Yaml& value, const spec::Spec& spec) {
  const FunctionLine line = read_function_line(value);
  const auto attempt = [&](bool has_cases) {
    return signature_with(value, line, plan_input_steps(spec, has_cases));
  };
  if (!may_hold_cases(spec)) return attempt(false);
  const int counter = spec.items.back().as<spec::Repeat>()->count.sole_variable();
  if (counter >= 0 && std::ranges::count(line.parameters, spec.variables[counter].name,
                                         &WrittenParameter::name) > 0) {
    return attempt(false);
  }
  // The rounds are test cases or the rows of lists. Types in the line overrule the spec's guess.
  const bool guess = spec.cases() != nullptr;
  try {
    return attempt(guess);
  } catch (const UserError& first) {
    try {
      return attempt(!guess);
    } catch (const UserError&) {
      throw first;
    }
  }
}

}  // namespace gavel
