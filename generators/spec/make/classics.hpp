#pragma once

#include <string>
#include <vector>

#include "generators/spec/make/outline.hpp"

namespace gavel::spec {

/// A test that a setter would write, apart from its size.
struct Classic {
  std::string name;
  SettingList settings;
};

/// The most useful tests come first. `cap` bounds the sizes that a classic sets itself.
std::vector<Classic> classics_for(const Outline& outline, Int cap);

}  // namespace gavel::spec
