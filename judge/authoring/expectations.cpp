#include "judge/authoring/expectations.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "judge/base/text.hpp"
#include "judge/grading/time_limit.hpp"

namespace gavel {
namespace {

using CoveredResults = std::vector<const TestResult*>;

bool is_listed(const std::vector<Verdict>& list, Verdict verdict) {
  const auto has = [&](Verdict wanted) { return std::ranges::find(list, wanted) != list.end(); };
  return has(verdict) || (verdict == Verdict::MLE && has(Verdict::RTE)) ||
         (verdict == Verdict::OLE && has(Verdict::WA));
}

std::string either_of(const std::vector<Verdict>& verdicts) {
  std::vector<std::string> codes;
  for (const Verdict verdict : verdicts) codes.emplace_back(code_of(verdict));
  return joined(codes, " or ");
}

CoveredResults forbidden_results(const Expectation& rule, CoveredResults results) {
  std::erase_if(results, [&](const TestResult* test) {
    return rule.permitted.empty() || is_listed(rule.permitted, test->verdict);
  });
  return results;
}

bool has_required_verdict(const Expectation& rule, const CoveredResults& results) {
  return rule.required.empty() || std::ranges::any_of(results, [&](const TestResult* test) {
           return is_listed(rule.required, test->verdict);
         });
}

bool has_required_message(const Expectation& rule, const CoveredResults& results) {
  return rule.message.empty() || std::ranges::any_of(results, [&](const TestResult* test) {
           return test->message.find(rule.message) != std::string::npos;
         });
}

std::string describe_result(const TestResult& test) {
  const std::string_view message = trimmed(test.message);
  return fmt::format("{} on {}{}", code_of(test.verdict), test.name,
                     message.empty() ? "" : " (" + shortened(message, 200) + ")");
}

std::string describe_verdict(const Result& result) {
  const auto test = std::ranges::find(result.tests, *result.verdict, &TestResult::verdict);
  if (result.verdict == Verdict::AC || test == result.tests.end()) {
    return std::string(code_of(*result.verdict));
  }
  return describe_result(*test);
}

/// Sums of shares such as 100/3 do not come out exactly.
bool is_clearly_less(double left, double right) {
  return left < right - 1e-6 * std::max(1.0, std::min(std::abs(left), std::abs(right)));
}

/// The scores that a rule speaks of, each with the words that say where it was earned.
std::vector<std::pair<std::string, double>> covered_scores(const Expectation& rule,
                                                           const Result& result,
                                                           const CoveredResults& results) {
  std::vector<std::pair<std::string, double>> scores;
  if (rule.groups.empty() && rule.tests.empty()) return {{"", result.score.value_or(0)}};
  for (const GroupResult& group : result.groups) {
    if (std::ranges::find(rule.groups, group.name) == rule.groups.end()) continue;
    scores.emplace_back(" in " + group.name, group.score);
  }
  if (!scores.empty()) return scores;
  for (const TestResult* test : results) {
    if (test->score) scores.emplace_back(" on " + test->name, *test->score);
  }
  return scores;
}

/// The first way in which the verdicts break the rule; the others would only repeat it.
std::optional<std::string> verdict_breach(const Expectation& rule, const Result& result,
                                          const CoveredResults& results) {
  if (const CoveredResults forbidden = forbidden_results(rule, results); !forbidden.empty()) {
    const std::size_t others = forbidden.size() - 1;
    return fmt::format("gets {}{}, but {} permits only {}", describe_result(*forbidden.front()),
                       others == 0 ? "" : " and fails " + counted(others, "more test"), rule.source,
                       either_of(rule.permitted));
  }
  if (!rule.overall.empty() && !is_listed(rule.overall, *result.verdict)) {
    return fmt::format("gets {}, but {} demands {}", describe_verdict(result), rule.source,
                       either_of(rule.overall));
  }
  if (!has_required_verdict(rule, results)) {
    return fmt::format("gets {} on no test, but {} demands it", either_of(rule.required),
                       rule.source);
  }
  if (!has_required_message(rule, results)) {
    return fmt::format("never gets the checker's message \"{}\", but {} demands it", rule.message,
                       rule.source);
  }
  return std::nullopt;
}

void add_score_breaches(const Expectation& rule, const Result& result,
                        const CoveredResults& results, std::vector<std::string>& breaches) {
  if (!rule.score) return;
  const auto [least, most] = *rule.score;
  for (const auto& [where, score] : covered_scores(rule, result, results)) {
    if (!is_clearly_less(score, least) && !is_clearly_less(most, score)) continue;
    breaches.push_back(fmt::format("scores {:.10g}{}, but {} demands {:.10g}{}", score, where,
                                   rule.source, least,
                                   least == most ? "" : fmt::format(" to {:.10g}", most)));
  }
}

std::optional<std::string> judge_error(const Result& result) {
  const auto test = std::ranges::find(result.tests, Verdict::JE, &TestResult::verdict);
  if (test != result.tests.end()) return "cannot be judged: " + describe_result(*test);
  if (result.verdict == Verdict::JE) return "cannot be judged: " + result.message;
  return std::nullopt;
}

}  // namespace

std::vector<const TestResult*> covered_results(const Problem& problem, const Expectation& rule,
                                               const ExampleRun& run) {
  CoveredResults covered;
  auto next = run.result->tests.begin();
  for (const Test& test : problem.tests) {
    if (next == run.result->tests.end()) break;
    if (next->name != test.name) continue;
    if (covers(rule, test)) covered.push_back(&*next);
    ++next;
  }
  return covered;
}

bool is_unsettled(const Problem& problem, const Expectation& rule, const ExampleRun& run) {
  const CoveredResults results = covered_results(problem, rule, run);
  const bool is_time_known = std::ranges::any_of(results, &TestResult::stopped);
  if (rule.time_bound == TimeBound::Lower) return !is_time_known;
  if (!forbidden_results(rule, results).empty()) return false;
  const bool must_be_fast = !rule.permitted.empty() && !is_listed(rule.permitted, Verdict::TLE);
  return must_be_fast || (rule.time_bound == TimeBound::Upper && !is_time_known) ||
         !has_required_verdict(rule, results) || !has_required_message(rule, results);
}

std::vector<std::string> find_breaches(const Problem& problem, const Example& example,
                                       const ExampleRun& run, std::optional<double> best_score) {
  const Result& result = *run.result;
  if (const auto error = judge_error(result)) return {*error};
  if (result.verdict == Verdict::CE) {
    const bool is_meant = std::ranges::any_of(example.expectations, [](const Expectation& rule) {
      return is_listed(rule.overall, Verdict::CE);
    });
    if (is_meant) return {};
    return {"does not compile:\n" + shortened(trimmed(result.compile_log), 1000)};
  }
  std::vector<std::string> breaches;
  for (const Expectation& rule : example.expectations) {
    const CoveredResults results = covered_results(problem, rule, run);
    if (const auto breach = verdict_breach(rule, result, results)) breaches.push_back(*breach);
    add_score_breaches(rule, result, results, breaches);
    if (!rule.partial_score || !best_score || !result.score) continue;
    const double sign = problem.lower_score_is_better ? -1 : 1;
    if (!is_clearly_less(sign * *result.score, sign * *best_score)) {
      breaches.push_back(fmt::format("scores the full {:.10g}, but {} demands a partial score",
                                     *result.score, rule.source));
    }
  }
  return breaches;
}

}  // namespace gavel
