#include "judge/running/excerpt.hpp"

#include <array>

namespace gavel {

std::string excerpt_of(const Blob& file, std::size_t first_line) {
  constexpr std::size_t kLines = 6;
  constexpr std::size_t kLineLength = 200;
  std::string excerpt;
  std::size_t line = 1;
  std::size_t column = 0;
  const Blob::Reader next = file.reader();
  std::array<char, 64 * kKiB> buffer;
  while (const std::size_t count = next(buffer)) {
    for (const char c : std::span(buffer).first(count)) {
      if (line >= first_line && (c == '\n' || column < kLineLength)) excerpt += c;
      if (line >= first_line && c != '\n' && column == kLineLength) excerpt += "...";
      column = c == '\n' ? 0 : column + 1;
      if (c == '\n' && ++line == first_line + kLines) return excerpt;
    }
  }
  return excerpt;
}

}  // namespace gavel
