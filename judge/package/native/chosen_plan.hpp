#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/base/yaml.hpp"
#include "judge/model/test.hpp"

// What a default plan chose, in the form that `tests.lock` and the cache store.

namespace gavel {

/// Version 2 has `plans`. A lock without them is written as version 1.
inline constexpr int kNewestLockVersion = 2;

struct ChosenTest {
  std::string name;  ///< Without the prefix that all tests of the plan share.
  /// How to generate the input, but for the group. Absent if `text` is the input.
  std::optional<spec::Request> request;
  std::string text;
};

struct ChosenPlan {
  std::vector<ChosenTest> tests;
  std::vector<Diagnostic> notes;  ///< What the plan had to leave out. They have no location.
};

/// Throws UserError.
ChosenPlan read_chosen_plan(const Yaml& plan);
/// The lines that `read_chosen_plan` reads, indented to stand below a key of `plans`.
std::string chosen_plan_yaml(const ChosenPlan& plan);

/// Copies of `pattern`, a test of that default plan, each with its own name and input or recipe.
std::vector<Test> tests_of_plan(const ChosenPlan& plan, const Test& pattern);
/// The notes, placed where the plan was asked for.
std::vector<Diagnostic> notes_of_plan(const ChosenPlan& plan, const Test& pattern);

}  // namespace gavel
