#include "judge/search/owners_stress.hpp"

#include <algorithm>

#include "judge/base/text.hpp"
#include "judge/search/case_source.hpp"
#include "judge/search/explain.hpp"
#include "judge/search/own_tests.hpp"
#include "judge/search/searcher.hpp"
#include "judge/search/shrinker.hpp"

namespace gavel {
namespace {

/// How many tiny inputs may yield something shorter than a shrunk test.
constexpr std::size_t kCasesAfterOwnTest = 300;

class OwnersStress {
 public:
  OwnersStress(const Grader& grader, const std::optional<Program>& jury_reference,
               const Executable& submission, const StressOptions& options)
      : searcher_(grader, FormatUse::OwnersSearch, options.group),
        tests_(grader, jury_reference, submission, options),
        submission_(submission),
        options_(options) {}

  StressResult run() {
    StressResult result = search();
    result.cases += tests_.tried();
    result.notes.insert(result.notes.end(), tests_.notes().begin(), tests_.notes().end());
    return result;
  }

 private:
  /// Whoever caps the sizes expects a slow program to pass the limits on larger inputs.
  bool counts(const std::optional<FailedTest>& failed) const {
    return failed &&
           (!is_overrun(failed->result.verdict) || (options_.overruns && options_.max_size == 0));
  }

  StressResult search() {
    std::optional<FailedTest> failed = tests_.try_stored();
    if (failed && !is_overrun(failed->result.verdict)) return shortest_failure(*failed);

    StressResult result;
    std::optional<Diagnostic> obstacle;
    try {
      result = searcher_.search(submission_, options_);
    } catch (const UserError& error) {
      obstacle = error.diagnostic();
    }
    if (result.counterexample) return result;
    if (!counts(failed)) failed = tests_.try_generated();
    if (counts(failed)) {
      StressResult own = shrunk(*failed);
      own.cases = result.cases;
      return own;
    }
    if (!obstacle) return result;
    if (tests_.tried() > 0 && !failed) {
      obstacle->message +=
          " (the submission passes " + counted(tests_.tried(), "test") + " of the problem)";
    }
    throw UserError(obstacle->location, obstacle->message, obstacle->remedy);
  }

  StressResult shrunk(const FailedTest& failed) const {
    StressOptions shrinking = options_;
    shrinking.budget = std::max(options_.budget, kLeastShrinkBudget);
    ShrinkOutcome outcome = searcher_.shrink(submission_, failed.test, shrinking);
    StressResult result{.counterexample = std::move(outcome.counterexample),
                        .group = failed.test.group,
                        .failed_test = failed.test.name};
    if (!result.counterexample) {
      result.notes.push_back("Not shrunk: " + outcome.obstacle + ".");
      result.counterexample =
          explain_own_test(searcher_.grader(), submission_, failed.test, failed.result, options_);
    }
    result.counterexample->seed = options_.seed;
    result.format_inferred = result.counterexample->format_inferred;
    return result;
  }

  /// Shrinking a test ends in a local minimum, and a tiny random input may lead to a lower one.
  StressResult shortest_failure(const FailedTest& failed) const {
    StressResult own = shrunk(failed);
    const std::size_t length = reading_length(own.counterexample->input);
    if (length <= kShortEnough || !searcher_.obstacle().empty()) return own;
    StressOptions tiny = options_;
    tiny.max_size = kTinySize;
    tiny.max_cases = kCasesAfterOwnTest;
    tiny.overruns = false;
    StressResult other;
    try {
      other = searcher_.search(submission_, tiny);
    } catch (const UserError&) {
      return own;
    }
    if (!other.counterexample || reading_length(other.counterexample->input) >= length) return own;
    other.failed_test = own.failed_test;
    return other;
  }

  Searcher searcher_;
  OwnTests tests_;
  const Executable& submission_;
  const StressOptions& options_;
};

}  // namespace

StressResult stress_as_owner(const Grader& grader, const std::optional<Program>& jury_reference,
                             const Executable& submission, const StressOptions& options) {
  return OwnersStress(grader, jury_reference, submission, options).run();
}

}  // namespace gavel
