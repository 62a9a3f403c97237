#include "judge/model/verification.hpp"

#include <algorithm>

namespace gavel {

std::string_view name_of(CheckStatus status) {
  switch (status) {
    case CheckStatus::Passed:
      return "passed";
    case CheckStatus::Warning:
      return "warning";
    case CheckStatus::Failed:
      return "failed";
    case CheckStatus::Skipped:
      break;
  }
  return "skipped";
}

CheckStatus VerificationCheck::status() const {
  if (skipped) return CheckStatus::Skipped;
  if (findings.empty()) return CheckStatus::Passed;
  const bool has_error =
      std::ranges::find(findings, Severity::Error, &Diagnostic::severity) != findings.end();
  return has_error ? CheckStatus::Failed : CheckStatus::Warning;
}

CheckStatus ExampleRun::status() const {
  if (!result) return CheckStatus::Skipped;
  return breaches.empty() ? CheckStatus::Passed : CheckStatus::Failed;
}

bool Verification::ready() const {
  return std::ranges::find(checks, CheckStatus::Failed, &VerificationCheck::status) == checks.end();
}

}  // namespace gavel
