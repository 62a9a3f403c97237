#pragma once

#include <string>

#include "generators/spec/spec.hpp"

namespace gavel::spec {

/// The constraints for a statement: a Markdown list with maths between dollar signs, and then the
/// tighter bounds of each group.
std::string describe(const Spec& spec);

}  // namespace gavel::spec
