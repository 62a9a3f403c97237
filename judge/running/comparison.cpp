#include "judge/running/comparison.hpp"

#include <fmt/format.h>

namespace gavel {
namespace {

/// Prompts and labels belong to short texts, so the start of an answer or an input shows enough.
constexpr Bytes kReadForWords = 16 * kKiB;
constexpr Bytes kLongestComparedOtherwise = 256 * kKiB;

check::Options in_mode(check::Options options, check::Mode mode, bool counts_spacing = false) {
  options.case_sensitive = options.case_sensitive || options.mode == check::Mode::Exact;
  options.mode = mode;
  options.space_change_sensitive = counts_spacing;
  return options;
}

}  // namespace

Comparison::Comparison(const Problem& problem) : problem_(problem) {
  for (const Test& test : problem.tests) {
    if (options_for(test).mode == check::Mode::Prompts) ignores_prompts_ = true;
  }
}

void Comparison::add_to(Hash& hash) const {
  const std::optional<double> credit = problem_.coursework.spacing_credit;
  if (credit) hash.field(fmt::format("spacing {}", *credit));
  if (!ignores_prompts_) return;
  const check::AnswerWords& words = answer_words();
  hash.field(words.labels.has_value());
  for (const std::set<std::string>& set : {words.labels.value_or(words.results), words.results}) {
    hash.field(std::vector(set.begin(), set.end()));
  }
}

check::Options Comparison::options_for(const Test& test) const {
  std::vector<std::string> args = test.checker_args;
  if (problem_.coursework.spacing_credit) args.emplace_back("space_change_sensitive");
  try {
    return check::parse_options(args);
  } catch (const std::invalid_argument& error) {
    throw UserError(test.origin,
                    "the comparison for " + test.name + " is unusable: " + error.what(),
                    "Mend the validator's arguments, `checker` in gavel.yaml, or --checker.");
  }
}

const check::AnswerWords& Comparison::answer_words() const {
  std::call_once(words_are_read_, [&] {
    std::vector<std::string> answers;
    for (const Test& test : problem_.tests) {
      if (test.answer) answers.push_back(test.answer->read(kReadForWords));
    }
    answer_words_ = check::words_of_answers(answers);
  });
  return answer_words_;
}

std::optional<check::Difference> Comparison::compare(const Test& test, const Blob& output,
                                                     check::Options options) const {
  const Blob& answer = test.answer.value();
  if (options.mode == check::Mode::Prompts) {
    options.input = test.input.value().read(kReadForWords);
    options.answer_words = answer_words();
  }
  try {
    return check::compare(answer.reader(), output.reader(), options);
  } catch (const check::AnswerEncodingError& error) {
    throw UserError({answer.path().empty() ? test.name + ".ans" : answer.path().string()},
                    error.what(), "Save the file as UTF-8.");
  }
}

bool Comparison::is_right_apart_from_spacing(const Test& test, const Blob& output,
                                             const check::Options& options) const {
  return !compare(test, output, in_mode(options, check::Mode::Tokens)) ||
         !compare(test, output, in_mode(options, check::Mode::AnySpacing));
}

Decision Comparison::decide(const Test& test, const Blob& output) const {
  const check::Options options = options_for(test);
  const std::optional<check::Difference> difference = compare(test, output, options);
  if (!difference) return {Verdict::AC};
  Decision decision{.verdict = Verdict::WA,
                    .message = difference->message,
                    .answer_line = difference->answer_line,
                    .output_line = difference->output_line};
  const std::optional<double> credit = problem_.coursework.spacing_credit;
  if (credit && is_right_apart_from_spacing(test, output, options)) {
    decision.spacing_credit = credit;
    if (credit == 1) decision.verdict = Verdict::AC;
  }
  return decision;
}

std::optional<std::vector<std::string>> Comparison::others_that_accept(const Test& test,
                                                                       const Blob& output) const {
  using enum check::Mode;
  const check::Options options = options_for(test);
  if (options.mode == AnyOrder ||
      std::max(output.size(), test.answer.value().size()) > kLongestComparedOtherwise) {
    return std::nullopt;
  }
  if (!compare(test, output, in_mode(options, Tokens, true))) {
    return std::vector<std::string>{"exact", "words", "any_spacing", "prompts"};
  }
  std::vector<std::string> names;
  const bool words_agree = !compare(test, output, in_mode(options, Tokens));
  if (words_agree) names.emplace_back("words");
  if (words_agree || !compare(test, output, in_mode(options, AnySpacing)))
    names.emplace_back("any_spacing");
  if (!compare(test, output, in_mode(options, Prompts))) names.emplace_back("prompts");
  return names;
}

}  // namespace gavel
