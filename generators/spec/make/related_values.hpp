#pragma once

#include <string>
#include <vector>

#include "generators/random.hpp"
#include "generators/spec/language/model.hpp"

// Values that are drawn independently hardly ever match: a pattern does not occur in its text, and
// no two elements add up to the target. A relation makes some values from others afterwards.

namespace gavel::spec {

/// The names of the relations that the spec has values for.
std::vector<std::string> relations_of(const Spec& spec);

/// The valid `input` with the values of one variable made from others of the same test case, or
/// `input` itself if the spec's rules leave no way to do that.
std::string relate_values(const Spec& spec, int group, std::string input,
                          const std::string& relation, gen::Random& random);

}  // namespace gavel::spec
