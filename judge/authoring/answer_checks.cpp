#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "generators/spec/answer.hpp"
#include "judge/authoring/checks.hpp"
#include "judge/base/text.hpp"
#include "judge/testdata/answer_traits.hpp"

namespace gavel {
namespace {

/// Answers are too alike when one takes this share, among at least so many tests.
constexpr double kDominantShare = 0.9;
constexpr std::size_t kFewestTestsForVariety = 5;
/// How much of each answer its lines are taken from.
constexpr Bytes kAnswerStart = 16 * kKiB;

/// The result of the first accepted example on the sample, if every one that ran on it gets WA.
const TestResult* unanimous_objection(const Inspection& inspection, const Test& sample) {
  const TestResult* objection = nullptr;
  for (std::size_t index = 0; index < inspection.runs.size(); ++index) {
    const std::optional<Result>& result = inspection.runs[index].result;
    if (!result || !inspection.problem.examples[index].accepted) continue;
    const auto test = std::ranges::find(result->tests, sample.name, &TestResult::name);
    if (test == result->tests.end()) continue;
    if (test->verdict != Verdict::WA) return nullptr;
    if (objection == nullptr) objection = &*test;
  }
  return objection;
}

Findings check_shown_answer(const Inspection& inspection, const Test& sample) {
  const TestResult result = inspection.grader.check_output(sample, *sample.answer);
  if (result.verdict == Verdict::AC) return {};
  return {{sample.origin,
           fmt::format("the checker gives {} to the answer that {} shows: {}",
                       code_of(result.verdict), sample.name, trimmed(result.message)),
           "mend the answer, or put the output to show into a .out file"}};
}

/// Adds each line's share of the answer, so that every test weighs the same.
void weigh_lines(const Blob& answer, std::map<std::string, double>& weights) {
  std::vector<std::string> lines;
  for (const std::string& line : split(answer.read(kAnswerStart), '\n')) {
    const std::string_view content = trimmed(spec::without_case_label(line));
    if (!content.empty()) lines.emplace_back(content);
  }
  for (const std::string& line : lines) weights[line] += 1.0 / static_cast<double>(lines.size());
}

Findings find_dominant_answer(const Problem& problem) {
  std::map<std::string, double> lines;
  std::map<std::string, double> files;
  for (const Test& test : problem.tests) {
    weigh_lines(*test.answer, lines);
    if (test.answer->size() > 0) ++files[test.answer->hash()];
  }
  const auto complain = [&](const std::string& message) {
    return Findings{as_warning({{problem.root.string()},
                                message,
                                "add tests with other answers, or a guess will nearly pass"})};
  };
  const auto count = static_cast<double>(problem.tests.size());
  for (const auto& [line, weight] : lines) {
    if (weight < kDominantShare * count - 1e-9) continue;
    return complain(fmt::format("{:.0f}% of the answers are \"{}\"", 100 * weight / count,
                                shortened(line, 60)));
  }
  for (const auto& [hash, tests] : files) {
    if (tests < kDominantShare * count - 1e-9) continue;
    return complain(fmt::format("{:.0f} of {:.0f} tests have the same answer", tests, count));
  }
  return {};
}

bool is_below_minus_one(const Test& test) {
  return std::ranges::any_of(
      split_words(test.answer->read(kAnswerStart)),
      [](const std::string& word) { return parse_real(word).value_or(0) < -1; });
}

/// A solution that is slow or wrong only when the answer is "impossible" needs a large test with
/// that answer.
Findings find_kinds_without_large_test(const Problem& problem) {
  constexpr std::size_t kMostKinds = 4;
  constexpr Bytes kShortestLargeTest = 2 * kKiB;
  constexpr Bytes kLargeShare = 20;
  std::map<std::string, Bytes> longest_by_kind;
  Bytes longest = 0;
  for (const Test& test : problem.tests) {
    const Bytes size = test.sample ? 0 : test.input->size();
    longest = std::max(longest, size);
    for (const std::string& kind : line_kinds(*test.input, *test.answer)) {
      longest_by_kind[kind] = std::max(longest_by_kind[kind], size);
    }
  }
  // Among other negative answers, -1 is a number like any other.
  if (std::ranges::any_of(problem.tests, is_below_minus_one)) longest_by_kind.erase("-1");
  // Answers that are computed strings have no kinds to speak of.
  if (longest == 0 || longest_by_kind.size() > kMostKinds) return {};
  Findings found;
  for (const auto& [kind, size] : longest_by_kind) {
    if (kind == kTextKind) continue;
    if (size > 0 && (longest < kShortestLargeTest || size * kLargeShare >= longest)) continue;
    const std::string answer = kind == kNumberKind ? "a number" : '"' + kind + '"';
    found.push_back(as_warning(
        {{problem.root.string()},
         size == 0 ? fmt::format("only samples have {} as an answer", answer)
                   : fmt::format("no large test has {} as an answer: the largest has {}, of {}",
                                 answer, format_bytes(size), format_bytes(longest)),
         "add such a test if there can be one, or let `gavel harden --write` search for it"}));
  }
  return found;
}

}  // namespace

void check_samples(const Inspection& inspection, VerificationCheck& check) {
  const Problem& problem = inspection.problem;
  if (problem.coursework.unit_tests) return skip_check(check, "unit tests have none");
  std::vector<const Test*> samples;
  for (const Test& test : problem.tests) {
    if (test.sample) samples.push_back(&test);
  }
  if (samples.empty()) {
    check.summary = "there are none";
    check.findings.push_back(as_warning({{problem.root.string()},
                                         "contestants get no sample to try",
                                         "write data/sample/1.in and 1.ans"}));
    return;
  }
  const bool has_checker = has_plain_outputs(problem) && !problem.checkers.empty();
  const std::string fingerprint = has_checker ? inspection.grader.fingerprint() : "";
  find_in_parallel(inspection, samples.size(), check, [&](std::size_t index) -> Findings {
    const Test& sample = *samples[index];
    if (const TestResult* objection = unanimous_objection(inspection, sample)) {
      return {{sample.origin,
               fmt::format("no accepted solution passes {}: {}", sample.name,
                           trimmed(objection->message)),
               "mend the sample's answer"}};
    }
    if (!has_checker || sample.shown_answer) return {};
    Hash key;
    key.field("sample").field(fingerprint).field(sample.name).field(sample.origin.file);
    return remembered(inspection, key, [&] { return check_shown_answer(inspection, sample); });
  });
  check.summary =
      fmt::format("{} of {} right", samples.size() - check.findings.size(), samples.size());
}

void check_answer_sizes(const Inspection& inspection, VerificationCheck& check) {
  const Problem& problem = inspection.problem;
  if (!has_plain_outputs(problem)) return skip_check(check, "the answers are not outputs");
  Bytes largest = 0;
  for (const Test& test : problem.tests) {
    largest = std::max(largest, test.answer->size());
    if (test.answer->size() <= problem.limits.output) continue;
    check.findings.push_back({test.origin,
                              fmt::format("the answer to {} has {}, more than the output limit",
                                          test.name, format_bytes(test.answer->size())),
                              "raise limits.output in problem.yaml"});
  }
  check.summary = fmt::format("at most {}, of {} allowed", format_bytes(largest),
                              format_bytes(problem.limits.output));
}

void check_answer_variety(const Inspection& inspection, VerificationCheck& check) {
  const Problem& problem = inspection.problem;
  if (!has_plain_outputs(problem)) return skip_check(check, "the answers are not outputs");
  if (problem.tests.size() < kFewestTestsForVariety) return skip_check(check, "too few tests");
  Hash key;
  key.field("variety").field(problem.root.string());
  for (const Test& test : problem.tests) key.field(test.answer->hash());
  check.findings = remembered(inspection, key, [&] { return find_dominant_answer(problem); });
  check.summary = check.findings.empty() ? "no answer dominates" : "nearly all are the same";
}

void check_strength(const Inspection& inspection, VerificationCheck& check) {
  const Problem& problem = inspection.problem;
  if (has_plain_outputs(problem)) check.findings = find_kinds_without_large_test(problem);
  for (const auto& [plan, notes] : problem.plan_notes) {
    check.findings.insert(check.findings.end(), notes.begin(), notes.end());
  }
  check.summary = check.findings.empty()
                      ? "no gap shows in the answers; `gavel harden` looks further"
                      : counted(check.findings.size(), "gap");
}

}  // namespace gavel
