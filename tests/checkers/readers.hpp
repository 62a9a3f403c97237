#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "checkers/compare.hpp"

namespace gavel::check {

/// Gives the text at most `step` bytes at a time.
inline Reader reader_of(std::string_view text, std::size_t step = std::string_view::npos) {
  return [text, step](std::span<char> buffer) mutable {
    const std::size_t count = text.copy(buffer.data(), std::min(step, buffer.size()));
    text.remove_prefix(count);
    return count;
  };
}

/// The difference's message, or "AC".
inline std::string judge(std::string_view answer, std::string_view output,
                         const std::vector<std::string>& args = {}) {
  const auto difference = compare(reader_of(answer), reader_of(output), parse_options(args));
  return difference ? difference->message : "AC";
}

}  // namespace gavel::check
