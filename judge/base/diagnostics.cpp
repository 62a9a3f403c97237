#include "judge/base/diagnostics.hpp"

#include <cerrno>
#include <system_error>

#include <fmt/format.h>

#include "judge/base/text.hpp"

namespace gavel {

std::string to_string(const Diagnostic& diagnostic) {
  const Location& location = diagnostic.location;
  std::string text = printable_line(location.file);
  if (location.line > 0) text += fmt::format(":{}", location.line);
  if (location.line > 0 && location.column > 0) text += fmt::format(":{}", location.column);
  if (!text.empty()) text += ": ";
  text += diagnostic.severity == Severity::Error ? "error: " : "warning: ";
  text += printable(diagnostic.message);
  if (!diagnostic.remedy.empty()) text += "\n  " + printable(diagnostic.remedy);
  return text;
}

UserError::UserError(Diagnostic diagnostic)
    : std::runtime_error(to_string(diagnostic)), diagnostic_(std::move(diagnostic)) {}

UserError::UserError(Location location, std::string message, std::string remedy)
    : UserError(Diagnostic{std::move(location), std::move(message), std::move(remedy)}) {}

void throw_errno(std::string_view attempt) {
  const std::string reason = std::generic_category().message(errno);
  throw HostError(fmt::format("cannot {}: {}", attempt, reason));
}

}  // namespace gavel
