#pragma once

#include <memory>
#include <string>
#include <vector>

#include "generators/spec/node.hpp"

namespace gavel::spec {

/// A parsed input.yaml (docs/input-yaml.md). Immutable, and safe to share between threads.
class Spec;

/// Throws SpecError.
std::shared_ptr<const Spec> parse_spec(const Node& root);

/// The names under `groups`, in the order written.
std::vector<std::string> group_names(const Spec& spec);

}  // namespace gavel::spec
