#pragma once

#include <string>

#include <boost/json/object.hpp>

#include "judge/model/result.hpp"

namespace gavel {

/// One element of `results` in `grade --json`. It holds what only the jury may see.
boost::json::object to_json(const Result& result);
/// The `counterexample` of `stress --json`.
boost::json::object to_json(const Counterexample& counterexample);

/// The text as a JSON string, or null if it is empty.
boost::json::value text_or_null(const std::string& text);
boost::json::value number_or_null(std::optional<double> number);
boost::json::value verdict_json(std::optional<Verdict> verdict);

/// The value on one line, with reals written plainly (12.4, not 1.24E1), and a line feed.
std::string json_text(const boost::json::value& value);

}  // namespace gavel
