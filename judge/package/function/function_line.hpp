#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/base/yaml.hpp"

namespace gavel {

/// The numbers come first, each able to hold those before it.
enum class ValueKind { Int, Long, Real, Boolean, Text };

struct ValueType {
  ValueKind kind = ValueKind::Int;
  int depth = 0;  ///< 1 for a list, 2 for a list of lists.
};

/// A parameter as the teacher wrote it. input.yaml gives whatever is left out.
struct WrittenParameter {
  std::string name;
  std::optional<ValueKind> kind;
  std::optional<int> depth;
  bool is_python_int = false;           ///< `n: int` says nothing about the number's size.
  std::vector<std::string> row_values;  ///< The u and v of `edges(u, v)`.
};

/// The value of `function:` in gavel.yaml.
struct FunctionLine {
  std::string name;
  ValueType result;
  bool returns_python_int = false;  ///< `-> int`, which is taken for a long.
  bool says_long_long = false;
  std::vector<WrittenParameter> parameters;
};

/// Reads `long total(n, a)`, or the same as C, C++, Java or Python would declare it. Every name in
/// the result is an ASCII identifier. Throws UserError.
FunctionLine read_function_line(const Yaml& value);

/// As the line would spell it: "long[]".
std::string to_string(const ValueType& type);

}  // namespace gavel
