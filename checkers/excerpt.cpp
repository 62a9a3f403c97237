#include "checkers/excerpt.hpp"

#include <algorithm>

namespace gavel::check {
namespace {

bool continues_character(char byte) { return (byte & 0xc0) == 0x80; }

}  // namespace

void Excerpt::add_before(std::string_view piece) {
  cut_before_ |= before_.size() + piece.size() > kSide;
  before_ += piece.substr(piece.size() - std::min(piece.size(), kSide));
  if (before_.size() > kSide) before_.erase(0, before_.size() - kSide);
}

void Excerpt::add_after(std::string_view piece) {
  // One byte too many is kept, to show whether the cut falls inside a character.
  after_ += piece.substr(0, kSide + 1 - after_.size());
  cut_after_ = after_.size() > kSide;
}

std::string Excerpt::text() const {
  std::size_t begin = 0;
  while (cut_before_ && begin < 3 && continues_character(before_[begin])) ++begin;
  std::size_t end = std::min(after_.size(), kSide);
  while (cut_after_ && end > kSide - 3 && continues_character(after_[end])) --end;
  return (cut_before_ ? "..." : "") + before_.substr(begin) + after_.substr(0, end) +
         (cut_after_ ? "..." : "");
}

}  // namespace gavel::check
