#pragma once

#include "checkers/compare.hpp"

namespace gavel::check {

/// The same text without spaces, tabs and carriage returns at the ends of its lines, and without
/// line feeds at its end. It holds one run of whitespace in memory. `text` must outlive it.
Reader with_trimmed_lines(const Reader& text);

}  // namespace gavel::check
