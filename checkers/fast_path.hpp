#pragma once

#include <cstddef>
#include <string_view>

#include "checkers/numbers.hpp"
#include "checkers/window.hpp"

namespace gavel::check {

/// What must agree between the whitespace of the two files.
enum class GapRule { Nothing, LineFeeds, Bytes };

/// What must agree when two files are compared in order.
struct Rules {
  GapRule gaps = GapRule::Nothing;
  bool case_sensitive = false;
  Tolerance tolerance;
};

/// How many bytes at the start are the same.
std::size_t common_prefix(std::string_view first, std::string_view second, bool case_sensitive);

/// Moves both windows past text in view that certainly agrees. It never decides that anything
/// differs, and may stop anywhere. Both windows stand at the start of a gap, before and after.
void skip_agreeing(Window& answer, Window& output, const Rules& rules);

}  // namespace gavel::check
