#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace gavel::check {

/// A scanner reads whole blocks, so this many bytes after the end of a text must be readable.
inline constexpr std::size_t kBlockSize = 64;

/// The loops that look at every byte, for one kind of processor.
struct Scanner {
  /// Bit i says whether byte i of the block is whitespace.
  std::uint64_t (*space_bits)(const char* block);
  std::size_t (*count_line_feeds)(std::string_view text);
  /// The tokens that begin in the text. `in_token` says whether the byte before it is part of one.
  std::size_t (*count_tokens)(std::string_view text, bool in_token);
};

/// Plain 64-bit arithmetic, for any processor.
const Scanner& portable_scanner();
/// AVX2 where the processor has it, otherwise the portable one.
const Scanner& fastest_scanner();

}  // namespace gavel::check
