#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "judge/toolchain/source_tokens.hpp"

// What the comparison knows about each language's file names and words.

namespace gavel::similarity {

/// Absent if the file is no source or header of a built-in language.
std::optional<Dialect> dialect_of_file(const std::string& name);

/// Whether a program cannot choose the word as a name. Pascal's words must be in lower case.
bool is_keyword(std::string_view word, Dialect dialect);

/// Whether a token can be added or removed without much thought: a brace, `const`, `public`.
bool is_optional(std::string_view token, Dialect dialect);

/// Whether the language or its library calls a function of this name: `toString`, `__lt__`.
bool is_called_implicitly(std::string_view name, Dialect dialect);

}  // namespace gavel::similarity
