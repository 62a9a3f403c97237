#pragma once

#include <optional>
#include <string>

#include <boost/json/object.hpp>

#include "judge/model/input_fault.hpp"

namespace gavel {

/// Says that the input is valid, or where and why it is not. Safe to print on a terminal.
std::string format_validity(const std::string& input, const std::optional<InputFault>& fault);

/// One element of `results` in `validate --json`.
boost::json::object validity_json(const std::string& input, const std::optional<InputFault>& fault);

}  // namespace gavel
