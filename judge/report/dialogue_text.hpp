#pragma once

#include <string>
#include <string_view>

namespace gavel {

/// A `TestResult::dialogue` for people: each line after the name of its speaker. Of a long one it
/// keeps the start and the end. It escapes nothing.
std::string format_dialogue(std::string_view dialogue);

}  // namespace gavel
