#pragma once

#include <string>
#include <vector>

#include "generators/spec/language/model.hpp"
#include "judge/package/function/function_line.hpp"

namespace gavel {

/// One dimension of a list.
struct ListSize {
  int column = -1;      ///< The column whose value is this size, if there is one.
  bool varies = false;  ///< The rows of a list of lists may differ in this size.
};

/// All that one field of the spec yields in a test case. Drivers know columns by their index.
struct InputColumn {
  std::string name;  ///< Empty for a literal.
  ValueKind kind = ValueKind::Text;
  bool is_too_large = false;    ///< An integer beyond 64 bits, which is read as text.
  std::vector<ListSize> sizes;  ///< The outermost first; none for a single value.
  int line = -1;                ///< Columns of one line of the spec have the same number here.
};

/// Neighbouring columns that the spec names together, such as the edges of a graph.
struct NamedRows {
  std::string name;
  int first = 0;
  int width = 0;
};

/// A statement that is the same in C, Python and Java, or the condition of a `while` loop.
struct DriverStep {
  std::string code;
  int loops_around = 0;
  bool is_loop = false;
};

/// How a driver reads an input. The steps call functions that each file in template/ defines, and
/// use the variables round0, round1 and so on.
struct InputSteps {
  std::vector<InputColumn> columns;
  std::vector<NamedRows> rows;
  std::vector<DriverStep> steps;
  int round_variables = 0;
  bool has_cases = false;  ///< The function is called once for each round of the last repeat.
};

/// Whether the input is one repeat, with nothing before it but its count.
bool may_hold_cases(const spec::Spec& spec);

/// Throws SpecError for a part of the spec that drivers cannot read.
InputSteps plan_input_steps(const spec::Spec& spec, bool has_cases);

/// A string literal for C, C++, Python and Java, in which no byte of `text` can act as code.
std::string driver_literal(std::string_view text);

}  // namespace gavel
