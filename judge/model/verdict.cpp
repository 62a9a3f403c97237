#include "judge/model/verdict.hpp"

#include "judge/base/words.hpp"

namespace gavel {

std::string_view code_of(Verdict verdict) { return word_for(verdict); }

std::string_view name_of(Verdict verdict) {
  constexpr std::array kNames = {"accepted",
                                 "wrong answer",
                                 "time limit exceeded",
                                 "memory limit exceeded",
                                 "output limit exceeded",
                                 "run-time error",
                                 "compile error",
                                 "judge error"};
  return kNames.at(static_cast<std::size_t>(verdict));
}

std::optional<Verdict> parse_verdict(std::string_view code) { return parse_word<Verdict>(code); }

}  // namespace gavel
