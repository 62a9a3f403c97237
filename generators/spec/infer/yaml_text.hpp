#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "generators/spec/infer/layout.hpp"

namespace gavel::spec::inference {

/// Printable ASCII as a YAML value that is also safe inside {...}, in quotes if it needs them.
std::string yaml_value(std::string_view text);

std::string joined_with(const std::vector<std::string>& parts, std::string_view separator);

/// "n a[n]", not yet in quotes.
std::string line_text(const std::vector<Slot>& slots, const std::vector<std::string>& names);

/// "2*10^5" for 200000.
std::string round_number_text(const Number& number);

/// "a-z_" for these characters, which are in ascending order.
std::string alphabet_text(std::string_view symbols);

}  // namespace gavel::spec::inference
