#pragma once

#include <string_view>
#include <vector>

namespace gavel {

/// How comments and strings are written. `C` includes C++, and `Java` includes C#.
enum class Dialect { C, Python, Java, Kotlin, JavaScript, Go, Rust, Pascal };

/// A word, number, string or operator of a program. Comments and most preprocessor lines give none.
struct SourceToken {
  enum class Kind {
    Word,
    Number,
    Text,
    Operator,
    Angle,    ///< A bracket of a C++ template, or of a generic type in Java.
    LineEnd,  ///< Ends a Python statement or a #define.
  };

  Kind kind = Kind::Operator;
  std::string_view text;  ///< A view of the source.
  int brackets = 0;       ///< How many ( and [ are open around it, not counting itself.
  int braces = 0;
  bool in_template = false;

  /// Whether the token equals one of `words`, which are separated by spaces.
  bool is(std::string_view words) const;
};

/// Splits a source well enough to change or compare programs, in time proportional to its length.
/// It never fails, but it may misread unusual code.
std::vector<SourceToken> tokenize(std::string_view source, Dialect dialect);

}  // namespace gavel
