#include "generators/spec/answer.hpp"

#include <charconv>
#include <limits>

#include "generators/spec/language/model.hpp"

namespace gavel::spec {
namespace {

using Words = std::vector<std::string_view>;

Words words_in(std::string_view line) {
  constexpr std::string_view kSpaces = " \t\r";
  Words words;
  for (std::size_t start = 0; (start = line.find_first_not_of(kSpaces, start)) != line.npos;) {
    words.push_back(line.substr(start, line.find_first_of(kSpaces, start) - start));
    start += words.back().size();
  }
  return words;
}

/// A long double holds every 64-bit integer exactly. "inf" and "nan" are taken for words.
std::optional<long double> number_in(std::string_view word) {
  if (word.find_first_not_of("0123456789+-.eE") != word.npos) return std::nullopt;
  long double number = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
  if (end != word.data() + word.size()) return std::nullopt;
  if (error == std::errc()) return number;
  const long double huge = std::numeric_limits<long double>::infinity();
  return word[0] == '-' ? -huge : huge;
}

std::optional<long double> number_in(const std::optional<Expression>& end) {
  return end ? number_in(to_string(*end->constant)) : std::nullopt;
}

}  // namespace

bool has_answer_promise(const Spec& spec) {
  return !spec.answer.never.empty() || spec.answer.numbers;
}

std::optional<Fault> validate_answer(const Spec& spec, std::string_view answer) {
  if (!has_answer_promise(spec)) return std::nullopt;
  const AnswerPromise& promise = spec.answer;
  std::vector<Words> forbidden;
  for (const std::string& text : promise.never) forbidden.push_back(words_in(text));
  const auto least = promise.numbers ? number_in(promise.numbers->least) : std::nullopt;
  const auto most = promise.numbers ? number_in(promise.numbers->most) : std::nullopt;

  for (std::size_t number = 1; !answer.empty(); ++number) {
    const std::string_view line = answer.substr(0, answer.find('\n'));
    answer.remove_prefix(std::min(line.size() + 1, answer.size()));
    const auto fault = [&](std::string_view word, const std::string& message, Place rule) {
      const auto column = static_cast<std::size_t>(word.data() - line.data()) + 1;
      return Fault{number, column, "the answer " + message, rule};
    };
    const Words words = words_in(without_case_label(line));
    for (std::size_t index = 0; index < forbidden.size(); ++index) {
      if (words != forbidden[index]) continue;
      return fault(words[0], "is " + in_quotes(promise.never[index]) + ", which it must never be",
                   promise.never_place);
    }
    if (!promise.numbers) continue;
    for (const std::string_view word : words) {
      const std::optional<long double> value = number_in(word);
      if (!value || (*value >= least.value_or(*value) && *value <= most.value_or(*value))) continue;
      return fault(word, "holds " + in_quotes(word) + ", outside " + promise.numbers->text,
                   promise.numbers->place);
    }
  }
  return std::nullopt;
}

std::string_view without_case_label(std::string_view line) {
  if (!line.starts_with("Case ")) return line;
  const std::size_t colon = line.find_first_not_of("#0123456789", 5);
  return colon != std::string_view::npos && line[colon] == ':' ? line.substr(colon + 1) : line;
}

}  // namespace gavel::spec
