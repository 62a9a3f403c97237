#include "judge/model/verdict.hpp"

#include <array>

namespace gavel {
namespace {

struct VerdictWords {
  std::string_view code;
  std::string_view name;
};

// In the order of the enumeration.
constexpr std::array<VerdictWords, 8> kVerdictWords = {{
    {"AC", "accepted"},
    {"WA", "wrong answer"},
    {"TLE", "time limit exceeded"},
    {"MLE", "memory limit exceeded"},
    {"OLE", "output limit exceeded"},
    {"RTE", "run-time error"},
    {"CE", "compile error"},
    {"JE", "judge error"},
}};

}  // namespace

std::string_view code_of(Verdict verdict) { return kVerdictWords[static_cast<int>(verdict)].code; }

std::string_view name_of(Verdict verdict) { return kVerdictWords[static_cast<int>(verdict)].name; }

std::optional<Verdict> parse_verdict(std::string_view code) {
  for (std::size_t i = 0; i < kVerdictWords.size(); ++i) {
    if (kVerdictWords[i].code == code) return static_cast<Verdict>(i);
  }
  return std::nullopt;
}

}  // namespace gavel
