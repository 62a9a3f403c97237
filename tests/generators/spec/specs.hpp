#pragma once

#include <memory>
#include <string>

#include "generators/random.hpp"
#include "generators/spec/spec.hpp"

namespace gavel::spec {

/// Throws UserError.
std::shared_ptr<const Spec> spec_of(const std::string& yaml);

/// Test cases of mazes with a start, an exit, a time limit and lettered jewels.
extern const char* const kMazeSpec;
/// Most of the language at once.
extern const char* const kMixedSpec;

/// The text of a spec that has inputs, put together from all kinds of item.
std::string random_spec(gen::Random& random);

}  // namespace gavel::spec
