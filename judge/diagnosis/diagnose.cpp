#include "judge/diagnosis/diagnose.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "judge/base/text.hpp"
#include "judge/diagnosis/checked_program.hpp"
#include "judge/diagnosis/dialogue.hpp"
#include "judge/diagnosis/finding_text.hpp"
#include "judge/diagnosis/uninitialised.hpp"
#include "judge/model/spacing.hpp"
#include "judge/running/sanitizers/report_text.hpp"

namespace gavel {
namespace {

/// Up to this size, an input is run with the thorough checks.
constexpr Bytes kSmallCounterexample = 16 * kKiB;
/// No sensible algorithm needs long for an input of this size whose numbers are all tiny.
constexpr Bytes kTinyCounterexample = 200;
constexpr double kTinyNumber = 8;
constexpr std::size_t kMostFindingsShown = 3;

bool has_only_tiny_numbers(const std::string& input) {
  return std::ranges::all_of(split_words(input), [](const std::string& word) {
    return std::abs(parse_real(word).value_or(0)) <= kTinyNumber;
  });
}

bool mentions_uninitialised(const Finding& warning) {
  return holds(warning.cause, "uninitialized");
}

class Diagnosis {
 public:
  Diagnosis(const FailingSubmission& submission, const Test& pattern, const Counterexample& example)
      : submission_(submission),
        problem_(submission.grader.problem()),
        example_(example),
        sides_(example.dialogue.empty() ? std::nullopt : sides_of(example.dialogue)),
        test_(with_input(pattern, sides_ ? sides_->read : example.input)),
        is_small_(test_.input->size() <= kSmallCounterexample),
        program_(build(is_small_ ? Checks::Thorough : Checks::Fast)) {}

  std::string text() {
    if (can_be_repeated()) run_ = run(program_);
    if (!follows_dialogue()) run_ = {};
    std::vector<Finding> findings = relevant_findings();
    if (findings.empty() && depends_on_unset_memory()) findings = unset_memory_findings();

    std::vector<std::string> parts;
    const bool is_explained = std::ranges::any_of(
        findings, [](const Finding& finding) { return finding.kind != Finding::Kind::OutOfTime; });
    if (!is_explained) parts.push_back(describe_failure());
    for (const Finding& finding : findings) parts.push_back(format_finding(finding));
    for (const Finding& warning :
         relevant_warnings(is_explained ? findings : std::vector<Finding>())) {
      parts.push_back(format_finding(warning));
    }
    return joined(parts, "\n");
  }

 private:
  CheckedProgram build(Checks checks) const {
    return {submission_.grader, submission_.source, submission_.executable.role, checks};
  }

  CheckedRun run(const CheckedProgram& program) const {
    // After a time-out, the run only has to show where the program is busy.
    const Duration cpu = example_.verdict != Verdict::TLE               ? from_seconds(10)
                         : example_.input.size() <= kTinyCounterexample ? from_seconds(0.5)
                                                                        : from_seconds(2);
    return program.run(test_, cpu, submission_.stop);
  }

  /// An interactive program is repeated by feeding it the recorded replies. An interactor that
  /// rejects a program cuts it short, so in a replay that program would read on past the last
  /// reply, and could fail in a way that it never did.
  bool can_be_repeated() const {
    return !problem_.interactor || (sides_ && example_.verdict != Verdict::WA);
  }

  /// Recorded replies mean nothing to a program that asks other questions this time.
  bool follows_dialogue() const {
    return !sides_ ||
           without_spacing(sides_->written).starts_with(without_spacing(run_.output.read()));
  }

  /// The checks take time, stack and memory of their own, so a limit that they pass counts only if
  /// the verdict agrees.
  bool fits_verdict(const Finding& finding) const {
    const Verdict verdict = example_.verdict;
    switch (finding.kind) {
      case Finding::Kind::StackOverflow:
        return verdict == Verdict::RTE || verdict == Verdict::MLE ||
               (verdict == Verdict::TLE && example_.input.size() <= kTinyCounterexample);
      case Finding::Kind::OutOfMemory:
        return verdict == Verdict::RTE || verdict == Verdict::MLE;
      case Finding::Kind::OutOfTime:
        return verdict == Verdict::TLE;
      case Finding::Kind::TooMuchOutput:
        return verdict == Verdict::OLE;
      default:
        return true;
    }
  }

  std::vector<Finding> relevant_findings() const {
    std::vector<Finding> findings = run_.findings;
    std::erase_if(findings, [&](const Finding& finding) { return !fits_verdict(finding); });
    // The first findings are the likely cause, and the last is what ended the run.
    if (findings.size() > kMostFindingsShown) {
      findings.erase(findings.begin() + kMostFindingsShown - 1, findings.end() - 1);
    }
    return findings;
  }

  /// Whether the output changes, repeatably, with the bytes that fill uninitialised memory.
  bool depends_on_unset_memory() const {
    if (!program_.has_sanitizers() || !is_small_ || !run_.ended_well) return false;
    // The second build is worth its time only if something hints at it.
    if (run_.output.read() == example_.output &&
        std::ranges::none_of(program_.warnings(), mentions_uninitialised)) {
      return false;
    }
    const CheckedProgram zeroed = build(Checks::ThoroughWithZeros);
    const std::string with_zeros = run(zeroed).output.hash();
    return zeroed.built() && with_zeros != run_.output.hash() &&
           run(program_).output.hash() == run_.output.hash() &&
           run(zeroed).output.hash() == with_zeros;
  }

  std::vector<Finding> unset_memory_findings() const {
    std::vector<Finding> findings = {
        {Finding::Kind::UndefinedBehaviour,
         "The output depends on uninitialised memory: something is read before it has a value."}};
    if (std::ranges::any_of(program_.warnings(), mentions_uninitialised)) return findings;
    for (const SourceLine& line : arrays_without_values(program_.sources())) {
      if (findings.size() > kMostFindingsShown) break;
      findings.push_back({Finding::Kind::Warning, "this array starts without values", {line}});
    }
    return findings;
  }

  /// Beside findings, only the warnings that may be about the same fault.
  std::vector<Finding> relevant_warnings(const std::vector<Finding>& findings) const {
    std::vector<Finding> warnings = program_.warnings();
    std::erase_if(warnings, [&](const Finding& warning) {
      const auto is_related = [&](const Finding& finding) {
        return std::ranges::count(finding.stack, warning.stack.front()) > 0 ||
               (mentions_uninitialised(warning) && holds(finding.cause, "uninitialised")) ||
               (holds(warning.cause, "non-void") && holds(finding.cause, "missing return"));
      };
      return !findings.empty() && std::ranges::none_of(findings, is_related);
    });
    if (warnings.size() > kMostFindingsShown) warnings.resize(kMostFindingsShown);
    return warnings;
  }

  /// What can be said when the checks find no fault.
  std::string describe_failure() const {
    switch (example_.verdict) {
      case Verdict::WA:
        return describe_wrong_answer();
      case Verdict::TLE:
        return describe_time_out();
      case Verdict::MLE:
        return fmt::format("The program needs more than {} of memory for this input.",
                           format_bytes(problem_.limits.memory));
      case Verdict::OLE:
        return fmt::format("The program writes more than {} for this input.",
                           format_bytes(problem_.limits.output));
      default:
        break;
    }
    const std::string ending = example_.message.substr(0, example_.message.find('\n'));
    return ending.starts_with("exit code")
               ? fmt::format("The program ends with {}. Any code but 0 counts as a crash.", ending)
               : fmt::format("The program crashes, and no line could be found: {}.", ending);
  }

  std::string describe_wrong_answer() const {
    if (problem_.interactor)
      return "The interactor rejects what the program says, or fails to say.";
    if (trimmed(example_.output).empty()) return "The program ends without printing an answer.";
    if (example_.answer != example_.output && lowercase(without_spacing(example_.answer)) ==
                                                  lowercase(without_spacing(example_.output))) {
      return "The output has capital and small letters in the wrong places.";
    }
    std::string text = "The program runs to its end, but its answer is wrong.";
    if (program_.has_sanitizers() && run_.clean() && problem_.max_passes == 1) {
      text += " The sanitizers find no bad index and no signed overflow on this input.";
    }
    return text;
  }

  std::string describe_time_out() const {
    const bool is_tiny = example_.input.size() <= kTinyCounterexample;
    if (submission_.describe_growth && !(is_tiny && has_only_tiny_numbers(example_.input))) {
      std::string growth = submission_.describe_growth();
      if (!growth.empty()) return growth;
    }
    return fmt::format(
        "The program has not ended after {} on this input of {}{}.",
        format_duration(scaled(submission_.time_limit, submission_.executable.time_factor)),
        format_bytes(example_.input.size()),
        is_tiny ? ". Look for a loop that never ends, or that counts to a huge number" : "");
  }

  const FailingSubmission& submission_;
  const Problem& problem_;
  const Counterexample& example_;
  std::optional<DialogueSides> sides_;
  Test test_;
  bool is_small_;
  CheckedProgram program_;
  CheckedRun run_;
};

/// The causes that show without a further build; empty for the others.
std::string evident_cause(const Problem& problem, const Counterexample& example) {
  if (example.verdict == Verdict::TLE && holds(example.message, "wall-clock")) {
    return problem.interactor ? "The program waits for a reply that never comes. Flush the output "
                                "after each query, and read only what the interactor sends."
                              : "The program waits or sleeps instead of computing.";
  }
  if (example.verdict == Verdict::WA && !problem.interactor && !trimmed(example.output).empty() &&
      differs_only_in_spacing(example.answer, example.output)) {
    return "The output differs from the expected one only in its spaces or line ends.";
  }
  return "";
}

}  // namespace

void diagnose(const FailingSubmission& submission, const Test& pattern, Counterexample& example) {
  Test test = with_input(pattern, example.input);
  test.answer = Blob::of_text(example.answer);
  example.dialogue =
      record_dialogue(submission.grader, submission.executable, test, example.verdict,
                      {.time_limit = submission.time_limit, .stop = submission.stop});
  example.diagnosis = evident_cause(submission.grader.problem(), example);
  if (example.diagnosis.empty()) example.diagnosis = Diagnosis(submission, pattern, example).text();
}

}  // namespace gavel
