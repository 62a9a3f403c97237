#pragma once

#include <string>
#include <vector>

#include "generators/spec/make/outline.hpp"

namespace gavel::spec {

/// A test that a setter would write, apart from its size.
struct TextbookTest {
  std::string name;
  SettingList settings;
};

/// The most useful tests come first. `cap` bounds the sizes that a test sets itself.
std::vector<TextbookTest> textbook_tests_for(const Outline& outline, Int cap);

}  // namespace gavel::spec
