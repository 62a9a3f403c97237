#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "generators/spec/spec.hpp"

namespace gavel::spec {

/// The same words in a layout that the spec accepts, for an input that is valid but for its white
/// space: a byte-order mark, CR LF, a missing last line feed, spare blanks or spare empty lines.
/// A valid input stays as it is. Nothing if no such change makes the input valid.
std::optional<std::string> tidy(const Spec& spec, std::string_view input,
                                const std::string& group = {});

/// The input with single spaces between its words, none around them, a line feed after each line,
/// and no empty lines. Two inputs that differ only in such white space give the same text.
std::string without_spare_space(std::string_view input);

}  // namespace gavel::spec
