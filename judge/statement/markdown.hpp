#pragma once

#include "judge/statement/html.hpp"

namespace gavel::statement {

/// What becomes of HTML inside Markdown. A result that has kept it must still be sanitised.
enum class RawHtml { AsText, Kept };

/// CommonMark with tables, footnotes, strike-through and maths. HTML comments are dropped.
std::string render_markdown(std::string_view text, const Targets& targets,
                            RawHtml raw_html = RawHtml::AsText);

}  // namespace gavel::statement
