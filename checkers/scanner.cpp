#include "checkers/scanner.hpp"

#include "checkers/bytes.hpp"

#ifdef __x86_64__
#include <immintrin.h>
#endif

namespace gavel::check {
namespace {

using BlockBits = std::uint64_t (*)(const char*);

/// The bits of a block that fall within the `remaining` bytes of a text.
std::uint64_t inside(std::size_t remaining) {
  return remaining >= kBlockSize ? ~std::uint64_t{0} : (std::uint64_t{1} << remaining) - 1;
}

template <BlockBits line_feed_bits>
std::size_t count_line_feeds_by(std::string_view text) {
  std::size_t count = 0;
  for (std::size_t at = 0; at < text.size(); at += kBlockSize) {
    count += std::popcount(line_feed_bits(&text[at]) & inside(text.size() - at));
  }
  return count;
}

template <BlockBits space_bits>
std::size_t count_tokens_by(std::string_view text, bool in_token) {
  std::size_t count = 0;
  std::uint64_t carry = in_token ? 0 : 1;
  for (std::size_t at = 0; at < text.size(); at += kBlockSize) {
    const std::uint64_t spaces = space_bits(&text[at]);
    count += std::popcount(~spaces & (spaces << 1 | carry) & inside(text.size() - at));
    carry = spaces >> 63;
  }
  return count;
}

/// Packs the top bits of a word's eight bytes into one byte.
std::uint64_t packed(std::uint64_t top_bits) { return (top_bits >> 7) * 0x0102040810204080 >> 56; }

std::uint64_t portable_space_bits(const char* block) {
  std::uint64_t bits = 0;
  for (std::size_t at = 0; at < kBlockSize; at += 8) {
    const std::uint64_t word = load_word(block + at);
    bits |= packed(bytes_between(word, '\t', '\r') | bytes_between(word, ' ', ' ')) << at;
  }
  return bits;
}

std::uint64_t portable_line_feed_bits(const char* block) {
  std::uint64_t bits = 0;
  for (std::size_t at = 0; at < kBlockSize; at += 8) {
    bits |= packed(bytes_between(load_word(block + at), '\n', '\n')) << at;
  }
  return bits;
}

#ifdef __x86_64__

[[gnu::target("avx2")]] std::uint64_t avx2_space_bits(const char* block) {
  // No two whitespace bytes share their low four bits, so a byte is whitespace exactly if looking
  // those bits up in this table gives the byte back.
  const __m256i table = _mm256_broadcastsi128_si256(
      _mm_setr_epi8(' ', 0, 0, 0, 0, 0, 0, 0, 0, '\t', '\n', '\v', '\f', '\r', 0, 0));
  std::uint64_t bits = 0;
#pragma GCC unroll 2
  for (std::size_t at = 0; at < kBlockSize; at += 32) {
    const __m256i bytes = _mm256_loadu_si256(reinterpret_cast<const __m256i*>(block + at));
    const __m256i found = _mm256_cmpeq_epi8(_mm256_shuffle_epi8(table, bytes), bytes);
    bits |= std::uint64_t{static_cast<std::uint32_t>(_mm256_movemask_epi8(found))} << at;
  }
  return bits;
}

[[gnu::target("avx2")]] std::uint64_t avx2_line_feed_bits(const char* block) {
  std::uint64_t bits = 0;
#pragma GCC unroll 2
  for (std::size_t at = 0; at < kBlockSize; at += 32) {
    const __m256i bytes = _mm256_loadu_si256(reinterpret_cast<const __m256i*>(block + at));
    const __m256i found = _mm256_cmpeq_epi8(bytes, _mm256_set1_epi8('\n'));
    bits |= std::uint64_t{static_cast<std::uint32_t>(_mm256_movemask_epi8(found))} << at;
  }
  return bits;
}

// Flattening compiles the shared loops again, with the wider instructions.
[[gnu::target("avx2,popcnt"), gnu::flatten]] std::size_t avx2_count_line_feeds(
    std::string_view text) {
  return count_line_feeds_by<avx2_line_feed_bits>(text);
}

[[gnu::target("avx2,popcnt"), gnu::flatten]] std::size_t avx2_count_tokens(std::string_view text,
                                                                           bool in_token) {
  return count_tokens_by<avx2_space_bits>(text, in_token);
}

#endif

}  // namespace

const Scanner& portable_scanner() {
  static constexpr Scanner kPortable = {portable_space_bits,
                                        count_line_feeds_by<portable_line_feed_bits>,
                                        count_tokens_by<portable_space_bits>};
  return kPortable;
}

const Scanner& fastest_scanner() {
#ifdef __x86_64__
  static constexpr Scanner kAvx2 = {avx2_space_bits, avx2_count_line_feeds, avx2_count_tokens};
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("popcnt")) return kAvx2;
#endif
  return portable_scanner();
}

}  // namespace gavel::check
