#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

namespace gavel::spec {

class Spec;

/// Says which input to generate. The same spec and request give the same bytes everywhere.
struct Request {
  std::uint64_t seed = 0;
  /// A name under the spec's `groups`, whose tighter bounds hold; empty for none.
  std::string group;
  /// As written under `random:` in tests.yaml: {"W", "..4"}, {"H", "max"}, {"maze", "perfect"}.
  std::vector<std::pair<std::string, std::string>> settings;
  /// Roughly the largest count or dimension to choose where the settings leave it free; 0 for no
  /// limit. A search raises it step by step.
  std::int64_t size = 0;
};

}  // namespace gavel::spec
