#pragma once

#include "judge/statement/html.hpp"

namespace gavel::statement {

/// CommonMark with tables, footnotes, strike-through and maths; HTML comments are dropped, and
/// other HTML stays text.
std::string render_markdown(std::string_view text, const Targets& targets);

}  // namespace gavel::statement
