#pragma once

#include <string>
#include <string_view>

// Looks at a solution's text for what joining it to a generated driver needs. The text may have any
// syntax error. When in doubt, these functions leave the decision to the compiler.

namespace gavel {

struct FunctionMention {
  enum Strength { Absent, Used, Defined };

  Strength strength = Absent;
  /// What goes before the name to call it in C++: "::", "::maths::" or "::Solution().". Empty if
  /// the text does not declare it.
  std::string owner;
};

/// For C, C++ and Java.
FunctionMention find_c_function(std::string_view text, const std::string& name);
FunctionMention find_python_function(std::string_view text, const std::string& name);

/// Whether C or C++ text lacks a closing brace for certain.
bool leaves_brace_open(std::string_view text);

/// The start of a line where a statement can go, so that it runs before any that has an effect.
struct PythonStart {
  std::size_t offset = 0;
  bool needs_own_line = false;  ///< The line opens a block, so it cannot follow a semicolon.
};

/// The text must end with a line feed.
PythonStart python_start_in(std::string_view text);

}  // namespace gavel
