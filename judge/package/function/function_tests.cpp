#include "judge/package/function/function_tests.hpp"

#include <algorithm>
#include <cstdint>

#include <fmt/format.h>

#include "generators/spec/tidy.hpp"
#include "generators/spec/validate.hpp"
#include "judge/base/text.hpp"

namespace gavel {
namespace {

void mend_input(const spec::Spec& spec, Test& test) {
  const std::optional<spec::Fault> fault = spec::validate(spec, test.input->reader());
  if (!fault) return;
  const std::string input = test.input->read();
  if (std::optional<std::string> tidy = spec::tidy(spec, input)) {
    test.input = Blob::of_text(std::move(*tidy));
    return;
  }
  throw UserError(
      {test.origin.file, test.origin.line > 0 ? test.origin.line : static_cast<int>(fault->line)},
      fmt::format("input.yaml refuses the test {}: {}", test.name, fault->message),
      "The function's driver reads what input.yaml describes. Mend one of the two.");
}

bool is_result_word(ValueKind kind, const std::string& word) {
  if (kind == ValueKind::Real) return parse_real(word) || word.ends_with("inf") || word == "nan";
  if (kind == ValueKind::Boolean) return lowercase(word) == "true" || lowercase(word) == "false";
  const std::optional<std::int64_t> number = parse_integer(word);
  return number && (kind == ValueKind::Long || (*number >= INT32_MIN && *number <= INT32_MAX));
}

void check_answer(const Signature& signature, const Test& test) {
  const ValueType result = signature.line.result;
  if (result.kind == ValueKind::Text) return;
  const std::vector<std::string> words = split_words(plain_text(test.answer->read()));
  const auto refuse = [&](const std::string& what) {
    throw UserError(test.origin,
                    fmt::format("the answer to this test has {}, but {} returns {}", what,
                                signature.line.name, to_string(result)),
                    "Change the type in gavel.yaml, or write only the result into the answer: "
                    "numbers, or true and false, with spaces between the values of a list.");
  };
  for (const std::string& word : words) {
    if (!is_result_word(result.kind, word)) refuse("'" + shortened(word, 40) + "'");
  }
  if (result.depth == 0 && !signature.input.has_cases && words.size() != 1) {
    refuse(counted(words.size(), "value"));
  }
}

/// The default comparison takes reals for text, and overlooks letter case, spacing and lines.
std::vector<std::string> comparison_for(const Signature& signature, const Problem& problem) {
  const ValueType result = signature.line.result;
  std::vector<std::string> args;
  if (result.kind == ValueKind::Real) args = {"float_tolerance", "1e-6"};
  if (result.kind == ValueKind::Text) {
    args = {"case_sensitive"};
    if (!problem.coursework.spacing_credit) args.emplace_back("space_change_sensitive");
  } else if (result.depth > 0 && signature.input.has_cases) {
    args.emplace_back("lines");
  }
  return args;
}

/// Editors change line ends, and drop the last ones, which a comparison of spacing would notice.
Blob with_printed_line_ends(const Signature& signature, const Blob& answer) {
  std::string text = plain_text(answer.read());
  const bool is_list = signature.line.result.depth > 0;
  if (!text.ends_with('\n') && !(is_list && text.empty())) text += '\n';
  if (is_list && signature.input.has_cases && text.size() > 1 && !text.ends_with("\n\n")) {
    text += '\n';
  }
  return Blob::of_text(text).hash() == answer.hash() ? answer : Blob::of_text(text);
}

}  // namespace

void fit_tests_to_function(const Signature& signature, Problem& problem) {
  const std::vector<std::string> comparison = comparison_for(signature, problem);
  for (Test& test : problem.tests) {
    if (test.input) mend_input(*problem.input_spec, test);
    if (!problem.checkers.empty()) continue;
    if (test.answer && test.checker_args.empty()) check_answer(signature, test);
    if (test.answer && signature.line.result.kind == ValueKind::Text) {
      test.answer = with_printed_line_ends(signature, *test.answer);
    }
    if (test.checker_args.empty()) test.checker_args = comparison;
  }
}

}  // namespace gavel
