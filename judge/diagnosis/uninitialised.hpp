#pragma once

#include <vector>

#include "judge/running/sanitizers/source_map.hpp"

namespace gavel {

/// The lines of a C or C++ program that make a local array or allocate memory without giving it
/// values. Compilers seldom warn of those. It goes by the text alone, so it only suggests.
std::vector<SourceLine> arrays_without_values(const SourceMap& sources);

}  // namespace gavel
