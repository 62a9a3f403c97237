#pragma once

#include <array>
#include <optional>
#include <string_view>

namespace gavel {

enum class Verdict { AC, WA, TLE, MLE, OLE, RTE, CE, JE };
constexpr auto words_for(Verdict /*unused*/) {
  return std::array{"AC", "WA", "TLE", "MLE", "OLE", "RTE", "CE", "JE"};
}

/// "AC", "WA", ...
std::string_view code_of(Verdict verdict);
/// "accepted", "wrong answer", ...
std::string_view name_of(Verdict verdict);
std::optional<Verdict> parse_verdict(std::string_view code);

/// Whether the failure may be due to the input's size alone.
constexpr bool is_overrun(Verdict verdict) {
  return verdict == Verdict::TLE || verdict == Verdict::MLE || verdict == Verdict::OLE;
}

}  // namespace gavel
