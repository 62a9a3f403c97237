#pragma once

#include "judge/statement/html.hpp"

namespace gavel::statement {

/// Parses an author's HTML with libxml2, and writes anew only the text and the tags that the
/// Markdown renderer writes too. TeX between `$`, `$$`, `\(` or `\[` becomes maths. A text that is
/// not UTF-8 is read in the encoding that its `<meta>` declares.
std::string sanitised(std::string_view html, const Targets& targets);

}  // namespace gavel::statement
