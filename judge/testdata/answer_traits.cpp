#include "judge/testdata/answer_traits.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <numeric>
#include <set>

#include <fmt/format.h>

#include "generators/spec/answer.hpp"
#include "judge/base/text.hpp"

namespace gavel {
namespace {

constexpr Bytes kBytesLookedAt = 4 * kKiB;

/// Whole words only, so that a number that was cut is not mistaken for a smaller one.
std::string start_of(const Blob& blob, Bytes limit = kBytesLookedAt) {
  std::string text = blob.read(limit);
  const std::size_t gap = text.find_last_of(" \n");
  if (blob.size() > limit && gap != std::string::npos) text.resize(gap);
  return text;
}

std::vector<double> numbers_among(const std::vector<std::string>& words) {
  std::vector<double> numbers;
  for (const std::string& word : words) {
    if (const std::optional<double> number = parse_real(word)) numbers.push_back(*number);
  }
  return numbers;
}

/// A fixed word such as "impossible", and not a string that was computed from the input.
bool is_keyword(const std::string& word, const std::string& input) {
  constexpr std::size_t kLongest = 20;
  constexpr std::size_t kShortInput = 300;
  if (word.size() < 2 || word.size() > kLongest) return false;
  for (std::size_t at = 0; at < word.size(); ++at) {
    if (std::isdigit(static_cast<unsigned char>(word[at])) != 0) return false;
    if (at >= 2 && word[at] == word[at - 1] && word[at] == word[at - 2]) return false;
  }
  // Any short word turns up in a long random text.
  return input.size() > kShortInput || input.find(word) == std::string::npos;
}

std::set<std::string> kinds_of_lines(const std::string& answer, const std::string& input) {
  std::set<std::string> kinds;
  for (const std::string& line : split(answer, '\n')) {
    const std::string_view content = trimmed(spec::without_case_label(line));
    if (content.empty()) continue;
    const std::string word(content.substr(0, content.find_first_of(" \t")));
    kinds.emplace(parse_real(content) == -1.0 ? "-1"
                  : parse_real(word)          ? kNumberKind
                  : is_keyword(word, input)   ? std::string_view(lowercase(word))
                                              : kTextKind);
  }
  return kinds;
}

std::string kind_of_answer(const std::string& answer, const std::string& input) {
  constexpr std::size_t kMostKinds = 4;
  const std::set<std::string> kinds = kinds_of_lines(answer, input);
  if (kinds.empty()) return "nothing";
  return kinds.size() > kMostKinds ? std::string(kTextKind)
                                   : joined({kinds.begin(), kinds.end()}, "+");
}

/// Small whole numbers stand for themselves, and others for their power of two.
std::string magnitude_of(double number) {
  constexpr double kLargestExact = 8;
  const bool is_whole = number == std::floor(number);
  if (is_whole && std::abs(number) <= kLargestExact)
    return std::to_string(static_cast<int>(number));
  const int power = std::ilogb(number);
  return fmt::format("{}2^{}{}", number < 0 ? "-" : "", power > 8 ? power / 4 * 4 : power,
                     is_whole ? "" : ".");
}

/// How a number of the answer compares with the sizes, which come first, and with the values.
void add_relations(double number, const std::vector<double>& inputs, std::vector<Trait>& traits) {
  for (std::size_t at = 0; at < std::min<std::size_t>(inputs.size(), 3); ++at) {
    const double gap = number - inputs[at];
    const bool is_share = number > 0 && gap < 0;
    traits.push_back({fmt::format("beside number {}", at),
                      std::abs(gap) <= 1 && gap == std::floor(gap) ? magnitude_of(gap)
                      : is_share ? fmt::format("{}/6", static_cast<int>(6 * number / inputs[at]))
                      : gap > 0  ? "above"
                                 : "below",
                      8});
  }
  if (inputs.size() < 3) return;
  const auto [least, most] = std::minmax_element(inputs.begin() + 1, inputs.end());
  const char* relation = number == *most    ? "most"
                         : number == *least ? "least"
                         : number == std::accumulate(inputs.begin() + 1, inputs.end(), 0.0) ? "sum"
                         : number == inputs.back()                                          ? "last"
                         : std::ranges::count(inputs, number) > 0 ? "among"
                         : number > *most                         ? "above"
                                                                  : "other";
  traits.push_back({"beside the values", relation, 10});
}

void add_input_traits(const std::vector<std::string>& words, const std::vector<double>& numbers,
                      std::vector<Trait>& traits) {
  const std::set<std::string> distinct(words.begin(), words.end());
  traits.push_back({"distinct words",
                    std::to_string(4 * distinct.size() / std::max<std::size_t>(words.size(), 1)),
                    8});
  if (numbers.empty()) return;
  for (std::size_t at = 0; at < std::min<std::size_t>(numbers.size(), 3); ++at) {
    traits.push_back({fmt::format("number {}", at), magnitude_of(numbers[at]), at == 0 ? 8 : 4});
  }
  const auto [least, most] = std::ranges::minmax(numbers);
  traits.push_back({"least", least < 0 ? "negative" : least == 0 ? "zero" : "positive", 6});
  traits.push_back({"most", magnitude_of(most), 6});
}

}  // namespace

std::set<std::string> line_kinds(const Blob& input, const Blob& answer) {
  return kinds_of_lines(start_of(answer, kMiB), start_of(input));
}

AnswerTraits answer_traits(const Blob& input, const Blob& answer) {
  const std::string input_text = start_of(input);
  const std::string answer_text = start_of(answer);
  std::vector<std::string> words;
  for (const std::string& line : split(answer_text, '\n')) {
    std::ranges::move(split_words(spec::without_case_label(line)), std::back_inserter(words));
  }
  AnswerTraits found{.kind = kind_of_answer(answer_text, input_text)};
  std::vector<Trait>& traits = found.traits;
  const std::vector<std::string> input_words = split_words(input_text);
  const std::vector<double> inputs = numbers_among(input_words);
  add_input_traits(input_words, inputs, traits);

  const std::vector<double> numbers = numbers_among(words);
  if (!numbers.empty()) {
    found.first_number = numbers[0];
    traits.push_back({"first answer", magnitude_of(numbers[0]), 20});
    add_relations(numbers[0], inputs, traits);
  }
  if (numbers.size() > 1) {
    traits.push_back({"last answer", magnitude_of(numbers.back()), 6});
    traits.push_back({"largest answer", magnitude_of(std::ranges::max(numbers)), 10});
  }
  const std::set<std::string> distinct(words.begin(), words.end());
  traits.push_back({"distinct answers", magnitude_of(static_cast<double>(distinct.size())), 10});
  if (numbers.size() < words.size() || words.size() > 1) {
    traits.push_back({"answer's length", magnitude_of(static_cast<double>(answer.size())), 8});
  }
  // Each kind of answer should meet each trait.
  for (Trait& trait : traits) trait.value += " " + found.kind;
  return found;
}

}  // namespace gavel
