#pragma once

#include <optional>
#include <string_view>

#include "generators/spec/validate.hpp"

namespace gavel::spec {

/// Whether the spec has an `answer` section. An input is then valid only if the reference's answer
/// to it passes `validate_answer`.
bool has_answer_promise(const Spec& spec);

/// The first place where an answer breaks the spec's promise. The fault's line and column are in
/// the answer, and its message reads like "the answer is \"-1\", which it must never be".
std::optional<Fault> validate_answer(const Spec& spec, std::string_view answer);

/// "Case #3: 17" without "Case #3:". Any other line is returned as it is.
std::string_view without_case_label(std::string_view line);

}  // namespace gavel::spec
