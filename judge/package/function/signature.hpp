#pragma once

#include "judge/package/function/function_line.hpp"
#include "judge/package/function/input_steps.hpp"

namespace gavel {

struct FunctionParameter {
  std::string name;  ///< Valid in all four languages.
  ValueType type;
  int column = 0;
  int row_width = 0;  ///< If not 0, each row holds one value of this many columns.
};

/// The function that a task asks for, and where its arguments come from.
struct Signature {
  FunctionLine line;
  std::vector<FunctionParameter> parameters;
  InputSteps input;
};

/// Joins the value of `function:` with the spec. Throws UserError for a fault in the line, and
/// SpecError for one in the spec.
Signature read_signature(const Yaml& value, const spec::Spec& spec);

}  // namespace gavel
