#include "judge/grading/outcome_record.hpp"

#include <array>

#include <fmt/format.h>

#include "judge/base/text.hpp"

// A record is a line of numbers, ending with the lengths of the texts that follow it.
namespace gavel {
namespace {

constexpr std::array kOutcomeTexts = {&TestResult::message, &TestResult::team_message,
                                      &TestResult::error_output, &TestResult::answer_excerpt,
                                      &TestResult::output_excerpt};

/// Its number changes with the record's layout.
std::string record_key(const std::string& key) { return "outcome-1-" + key; }

}  // namespace

void remember_outcome(Cache& cache, const std::string& key, const TestOutcome& outcome) {
  auto real = [](std::optional<double> number) {
    return number ? fmt::format("{}", *number) : "-";
  };
  const TestResult& result = outcome.result;
  std::string numbers = fmt::format(
      "{} {} {:d} {} {} {} {} {:d} {} {:d} {}", real(outcome.award.points),
      real(outcome.award.multiplier), static_cast<int>(result.verdict), result.cpu.count(),
      result.wall.count(), result.memory, result.excerpt_line, result.borderline,
      outcome.cap.count(), outcome.stopped, outcome.own_wall.count());
  std::string texts;
  for (const auto text : kOutcomeTexts) {
    numbers += fmt::format(" {}", (result.*text).size());
    texts += result.*text;
  }
  cache.put_record(record_key(key), numbers + '\n' + texts);
}

std::optional<TestOutcome> recall_outcome(Cache& cache, const std::string& key) {
  const std::optional<std::string> record = cache.find_record(record_key(key));
  if (!record) return std::nullopt;
  std::size_t at = record->find('\n') + 1;
  const std::vector<std::string> words = split_words(record->substr(0, at));
  auto next = [&words, index = 2]() mutable { return parse_integer(words.at(index++)).value(); };

  TestOutcome outcome{.award = {parse_real(words.at(0)), parse_real(words.at(1))}};
  TestResult& result = outcome.result;
  result.verdict = static_cast<Verdict>(next());
  result.cpu = Duration(next());
  result.wall = Duration(next());
  result.memory = next();
  result.excerpt_line = next();
  result.borderline = next() != 0;
  outcome.cap = Duration(next());
  outcome.stopped = next() != 0;
  outcome.own_wall = Duration(next());
  for (const auto text : kOutcomeTexts) {
    result.*text = record->substr(at, next());
    at += (result.*text).size();
  }
  return outcome;
}

}  // namespace gavel
