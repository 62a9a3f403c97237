#pragma once

#include <span>
#include <vector>

#include "judge/similarity/code.hpp"

namespace gavel::similarity {

/// Tokens of two programs that agree in shape, apart from short gaps. The ends are exclusive.
struct Match {
  std::size_t a_begin = 0;
  std::size_t a_end = 0;
  std::size_t b_begin = 0;
  std::size_t b_end = 0;
};

/// Pairs up stretches of the two programs, long ones first, in time proportional to their lengths.
/// No token is in two matches, and no match spans two files. They come in the order of `a`.
std::vector<Match> find_matches(std::span<const CodeToken> a, std::span<const CodeToken> b);

}  // namespace gavel::similarity
