#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "judge/toolchain/source_tokens.hpp"

namespace gavel {

/// One small mistake: a stretch of the source, and what stands there instead.
struct Mutation {
  std::size_t offset = 0;
  std::size_t length = 0;
  std::string replacement;

  std::string applied_to(std::string_view source) const {
    return std::string(source).replace(offset, length, replacement);
  }
};

/// The plausible mistakes in a program, in the order of its text.
std::vector<Mutation> mutations_of(std::string_view source, Dialect dialect);

/// The lines that a mutation touches, joined into one.
struct LineDiff {
  std::size_t line = 0;
  std::string before;
  std::string after;
};

LineDiff diff_of(std::string_view source, const Mutation& mutation);

}  // namespace gavel
