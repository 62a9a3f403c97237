#include "judge/diagnosis/finding_text.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "judge/base/text.hpp"

namespace gavel {
namespace {

constexpr std::size_t kLongestCause = 300;
constexpr std::size_t kLongestQuotedLine = 120;
constexpr std::size_t kMostLinesOfStack = 4;

std::string cause_text(const Finding& finding) {
  std::string cause = shortened(finding.cause, kLongestCause);
  switch (finding.kind) {
    case Finding::Kind::Warning:
      return "warning: " + cause;
    case Finding::Kind::StackOverflow:
      return cause + " (recursion that is endless or too deep, or a huge local array)";
    case Finding::Kind::OutOfTime:
      return "it was running this line when it was stopped";
    case Finding::Kind::TooMuchOutput:
      return "it was still printing here when it reached the output limit";
    default:
      return cause;
  }
}

}  // namespace

std::string format_finding(const Finding& finding) {
  std::string text = to_string(Finding{finding.kind, cause_text(finding), finding.stack});
  std::vector<SourceLine> shown;
  for (const SourceLine& place : finding.stack) {
    // Recursion repeats its lines.
    if (shown.size() == kMostLinesOfStack || std::ranges::count(shown, place) > 0) continue;
    text += shown.empty() ? "\n    " + shortened(place.text, kLongestQuotedLine)
                          : fmt::format("\n  called from {}:{}", place.file, place.line);
    shown.push_back(place);
  }
  return text;
}

}  // namespace gavel
