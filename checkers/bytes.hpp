#pragma once

#include <bit>
#include <cstdint>
#include <cstring>

namespace gavel::check {

/// The package format's whitespace: space, \t, \n, \v, \f and \r.
inline bool is_space(char byte) { return byte == ' ' || (byte >= '\t' && byte <= '\r'); }

inline bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }

inline char folded(char byte) {
  return byte >= 'A' && byte <= 'Z' ? static_cast<char>(byte - 'A' + 'a') : byte;
}

/// Eight bytes, the first in the lowest bits.
inline std::uint64_t load_word(const char* bytes) {
  std::uint64_t word = 0;
  std::memcpy(&word, bytes, sizeof word);
  return std::endian::native == std::endian::little ? word : __builtin_bswap64(word);
}

/// A word whose eight bytes are all `byte`.
constexpr std::uint64_t repeated(std::uint8_t byte) { return 0x0101010101010101U * byte; }

/// The top bit of each byte of `word` that lies in least..most, an ASCII range.
inline std::uint64_t bytes_between(std::uint64_t word, char least, char most) {
  const std::uint64_t low_bits = word & repeated(0x7f);
  const std::uint64_t from_least = low_bits + repeated(0x80 - least);
  const std::uint64_t past_most = low_bits + repeated(0x7f - most);
  return from_least & ~past_most & ~word & repeated(0x80);
}

}  // namespace gavel::check
