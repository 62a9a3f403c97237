#include "judge/report/input_report.hpp"

#include <boost/json/value.hpp>
#include <fmt/format.h>

#include "judge/base/text.hpp"

namespace gavel {

std::string format_validity(const std::string& input, const std::optional<InputFault>& fault) {
  const std::string place =
      fault && fault->line > 0 ? fmt::format(":{}:{}", fault->line, fault->column) : "";
  const std::string verdict = fault ? fault->validator + " refuses it: " + fault->message : "valid";
  return fmt::format("{}{}: {}\n", printable_line(input), place, printable(trimmed(verdict)));
}

boost::json::object validity_json(const std::string& input,
                                  const std::optional<InputFault>& fault) {
  boost::json::object result = {{"input", valid_utf8(input)}, {"valid", !fault}};
  if (fault) {
    result["validator"] = valid_utf8(fault->validator);
    result["message"] = valid_utf8(fault->message);
    result["line"] = fault->line;
    result["column"] = fault->column;
  }
  return result;
}

}  // namespace gavel
