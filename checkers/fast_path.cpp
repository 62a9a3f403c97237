#include "checkers/fast_path.hpp"

#include <algorithm>

#include "checkers/bytes.hpp"

namespace gavel::check {
namespace {

/// Walks the tokens of a text that starts with a gap, by the bits that mark where runs change.
class TokenCursor {
 public:
  TokenCursor(std::string_view text, const Scanner& scanner) : text_(text), scanner_(scanner) {
    load_block();
  }

  /// False when no whole token, with whitespace after it, is left in the text.
  [[gnu::always_inline]] bool advance() {
    gap_ = end_;
    begin_ = next_edge();
    end_ = next_edge();
    return end_ < text_.size();
  }

  std::string_view gap() const { return {text_.data() + gap_, begin_ - gap_}; }
  std::string_view token() const { return {text_.data() + begin_, end_ - begin_}; }
  /// Where the token before this one ended.
  std::size_t passed() const { return gap_; }

 private:
  [[gnu::always_inline]] void load_block() {
    const std::uint64_t spaces = scanner_.space_bits(text_.data() + block_);
    edges_ = spaces ^ (spaces << 1 | after_space_);
    after_space_ = spaces >> 63;
  }

  [[gnu::always_inline]] std::size_t next_edge() {
    while (edges_ == 0) {
      block_ += kBlockSize;
      if (block_ >= text_.size()) return text_.size();
      load_block();
    }
    const std::size_t edge = block_ + std::countr_zero(edges_);
    edges_ &= edges_ - 1;
    return edge;
  }

  std::string_view text_;
  const Scanner& scanner_;
  std::size_t block_ = 0;
  std::uint64_t edges_ = 0;
  std::uint64_t after_space_ = 1;
  std::size_t gap_ = 0;
  std::size_t begin_ = 0;
  std::size_t end_ = 0;
};

/// For tokens in a window, which are not empty and may be read past their end.
[[gnu::always_inline]] inline bool same_bytes(std::string_view first, std::string_view second) {
  const std::size_t size = first.size();
  if (size != second.size()) return false;
  if (size > 16) return first == second;
  // Two words that may overlap, to spare a branch on the size that could not be predicted.
  const std::size_t head = std::min<std::size_t>(size, 8);
  const std::uint64_t front = load_word(&first.front()) ^ load_word(&second.front());
  const std::uint64_t back =
      load_word(first.data() + size - head) ^ load_word(second.data() + size - head);
  return (front | back) << (64 - 8 * head) == 0;
}

bool tokens_agree(std::string_view answer, std::string_view output, const Rules& rules) {
  if (rules.tolerance.is_set() && rules.tolerance.clearly_accepts(answer, output)) return true;
  return answer.size() == output.size() &&
         common_prefix(answer, output, rules.case_sensitive) == answer.size();
}

bool gaps_agree(std::string_view answer, std::string_view output, GapRule rule) {
  if (rule == GapRule::Bytes) return answer == output;
  return std::ranges::count(answer, '\n') == std::ranges::count(output, '\n');
}

std::size_t skip_identical(Window& answer, Window& output) {
  const std::string_view text = answer.ahead();
  std::size_t count = common_prefix(text, output.ahead(), true);
  // The last token and the last gap may go on differently.
  while (count > 0 && !is_space(text[count - 1])) --count;
  while (count > 0 && is_space(text[count - 1])) --count;
  // A short stretch is cheaper to count later, together with what surrounds it.
  if (count >= text.size() / 2) {
    answer.skip_with(output, count);
  } else {
    answer.skip(count);
    output.skip(count);
  }
  return count;
}

void skip_token_by_token(Window& answer, Window& output, const Rules& rules) {
  TokenCursor expected(answer.ahead(), answer.scanner());
  TokenCursor got(output.ahead(), output.scanner());
  while (true) {
    const bool has_expected = expected.advance();
    if (!got.advance() || !has_expected) break;
    if (rules.gaps != GapRule::Nothing && !gaps_agree(expected.gap(), got.gap(), rules.gaps)) break;
    if (!same_bytes(expected.token(), got.token()) &&
        !tokens_agree(expected.token(), got.token(), rules)) {
      break;
    }
  }
  answer.skip(expected.passed());
  output.skip(got.passed());
}

}  // namespace

std::size_t common_prefix(std::string_view first, std::string_view second, bool case_sensitive) {
  const std::size_t size = std::min(first.size(), second.size());
  std::size_t count = 0;
  // The C library picks vector instructions for memcmp.
  for (const std::size_t stride : {4096, 64}) {
    while (size - count >= stride && std::memcmp(&first[count], &second[count], stride) == 0) {
      count += stride;
    }
  }
  while (count < size && (first[count] == second[count] ||
                          (!case_sensitive && folded(first[count]) == folded(second[count])))) {
    ++count;
  }
  return count;
}

void skip_agreeing(Window& answer, Window& output, const Rules& rules) {
  const std::size_t in_view = std::min(answer.ahead().size(), output.ahead().size());
  // Going token by token pays only if the files differ well before the view ends.
  if (2 * skip_identical(answer, output) <= in_view) skip_token_by_token(answer, output, rules);
}

}  // namespace gavel::check
