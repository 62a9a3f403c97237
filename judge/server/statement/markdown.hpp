#pragma once

#include "judge/server/statement/html.hpp"

namespace gavel::statement {

/// CommonMark with tables, footnotes, strike-through and maths; HTML in it stays text.
std::string render_markdown(std::string_view text, const Targets& targets);

}  // namespace gavel::statement
