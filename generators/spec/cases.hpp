#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "generators/spec/spec.hpp"

namespace gavel::spec {

/// Each test case of a valid input as a valid input of its own, leaving out those that cannot stand
/// alone. Empty if the spec has no independent test cases. In all these functions, `group` is a
/// name under the spec's `groups`, whose tighter bounds then hold too.
std::vector<std::string> split_cases(const Spec& spec, const std::string& input,
                                     const std::string& group = {});

/// How many test cases a valid input holds; 1 if the spec has no independent test cases.
std::size_t count_cases(const Spec& spec, const std::string& input, const std::string& group = {});

/// One input with all the cases of these valid inputs, unchanged. Nothing if that is not valid.
std::optional<std::string> joined_cases(const Spec& spec, std::span<const std::string> inputs,
                                        const std::string& group = {});

/// Joins neighbouring inputs for as long as the result stays valid. No case of a valid input is
/// changed or lost, and an invalid input is dropped. If the spec has no independent test cases, all
/// inputs are returned as they are.
std::vector<std::string> pack_cases(const Spec& spec, const std::vector<std::string>& inputs,
                                    const std::string& group = {});

}  // namespace gavel::spec
