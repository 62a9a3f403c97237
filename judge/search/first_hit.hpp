#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <stop_token>

namespace gavel {

/// Returns whether this index is a hit. Once the token asks for a stop, the answer is ignored.
using HitTest = std::function<bool(std::size_t index, const std::stop_token& stop)>;

struct HitOptions {
  int jobs = 1;
  /// Cancels the attempts that are under way; there is then no hit.
  std::stop_token stop;
  /// Asked before each attempt. True starts no more, but lets those under way finish.
  std::function<bool()> enough;
};

/// The hit that trying `begin` to `end - 1` in order would find first, or the exception that it
/// would meet first. Later indices are tried ahead on other threads, and stopped when they no
/// longer matter. This is what makes a parallel search repeatable.
std::optional<std::size_t> first_hit(std::size_t begin, std::size_t end, const HitOptions& options,
                                     const HitTest& attempt);

}  // namespace gavel
