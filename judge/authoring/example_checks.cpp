#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "judge/authoring/checks.hpp"
#include "judge/authoring/expectations.hpp"
#include "judge/base/text.hpp"
#include "judge/grading/time_limit.hpp"

namespace gavel {
namespace {

Location place_of_example(const Problem& problem, const ExampleRun& run) {
  return {(problem.root / "submissions" / run.name).string()};
}

/// The runs of the accepted examples, or of the others, without those that were skipped.
std::vector<const ExampleRun*> judged_runs(const Inspection& inspection, bool accepted) {
  std::vector<const ExampleRun*> runs;
  for (std::size_t index = 0; index < inspection.runs.size(); ++index) {
    if (inspection.problem.examples[index].accepted == accepted && inspection.runs[index].result) {
      runs.push_back(&inspection.runs[index]);
    }
  }
  return runs;
}

void add_breaches(const Problem& problem, const std::vector<const ExampleRun*>& runs,
                  const std::string& remedy, VerificationCheck& check) {
  std::size_t kept = 0;
  for (const ExampleRun* run : runs) {
    if (run->breaches.empty()) ++kept;
    if (run->needs_variant) {
      const std::string& id = run->result->language;
      check.findings.push_back(
          as_warning({place_of_example(problem, *run), "is fast enough only as " + id,
                      "grade it with --language " + id}));
    }
    for (const std::string& breach : run->breaches) {
      check.findings.push_back({place_of_example(problem, *run), breach, remedy});
    }
  }
  check.summary = fmt::format("{} of {} as expected", kept, counted(runs.size(), "solution"));
}

/// An example's slowest test among those that bound the time limit.
struct Pace {
  const ExampleRun* run = nullptr;
  const TestResult* test = nullptr;
  Duration time{};  ///< Without the language's factor.
  bool stopped = false;

  bool operator<(const Pace& other) const {
    return std::pair(stopped, time) < std::pair(other.stopped, other.time);
  }
};

std::optional<Pace> pace_under(const PreparedProblem& prepared, const Expectation& rule,
                               const ExampleRun& run) {
  std::optional<Pace> slowest;
  for (const TestResult* test : covered_results(prepared.problem(), rule, run)) {
    const double factor = to_seconds(run.result->time_limit) / to_seconds(prepared.time_limit());
    const Pace pace{&run, test, scaled(test->cpu, 1 / factor), test->stopped};
    if (!slowest || *slowest < pace) slowest = pace;
  }
  return slowest;
}

/// For each example with such a rule, the pace that is nearest to breaking it.
std::vector<Pace> tightest_paces(const Inspection& inspection, TimeBound bound) {
  std::vector<Pace> tightest;
  for (std::size_t index = 0; index < inspection.runs.size(); ++index) {
    if (!inspection.runs[index].result) continue;
    std::vector<Pace> paces;
    for (const Expectation& rule : inspection.problem.examples[index].expectations) {
      if (rule.time_bound != bound) continue;
      if (auto pace = pace_under(inspection.grader.prepared(), rule, inspection.runs[index])) {
        paces.push_back(*pace);
      }
    }
    std::sort(paces.begin(), paces.end());
    if (!paces.empty())
      tightest.push_back(bound == TimeBound::Lower ? paces.back() : paces.front());
  }
  std::stable_sort(tightest.begin(), tightest.end());
  return tightest;
}

std::string describe_pace(const Pace& pace) {
  if (pace.stopped) return "does not finish " + pace.test->name;
  return fmt::format("takes {} on {}", format_duration(pace.time), pace.test->name);
}

}  // namespace

void check_accepted(const Inspection& inspection, VerificationCheck& check) {
  const Problem& problem = inspection.problem;
  const Location folder{(problem.root / "submissions" / "accepted").string()};
  const auto count = std::ranges::count(problem.examples, true, &Example::accepted);
  const std::vector<const ExampleRun*> runs = judged_runs(inspection, true);
  if (count == 0) {
    check.summary = "there is none";
    check.findings.push_back({folder, "no solution shows that the tests can be passed", "add one"});
    return;
  }
  if (runs.empty()) return skip_check(check, "none is in a language that is available here");
  add_breaches(problem, runs, "mend the solution, or else the test or its answer", check);
  if (count == 1) {
    check.findings.push_back(as_warning({folder, "one solution has no other to agree with",
                                         "add a second one, written independently"}));
  }
  std::set<std::string> scores;
  for (const ExampleRun* run : runs) {
    if (run->breaches.empty() && run->result->score) {
      scores.insert(format_score(*run->result->score));
    }
  }
  if (scores.size() > 1) {
    check.findings.push_back(as_warning(
        {folder, "the solutions' scores differ: " + joined({scores.begin(), scores.end()}, ", "),
         "unless that is meant, move the worse ones to another folder"}));
  }
}

void check_verdicts(const Inspection& inspection, VerificationCheck& check) {
  const std::vector<const ExampleRun*> runs = judged_runs(inspection, false);
  if (runs.empty()) return skip_check(check, "no wrong or slow solution to run");
  add_breaches(inspection.problem, runs,
               "strengthen the tests (`gavel stress --save`), or move it to the folder that fits",
               check);
}

std::optional<Duration> suggest_time_limit(const Inspection& inspection) {
  const std::vector<Pace> fast = tightest_paces(inspection, TimeBound::Lower);
  if (fast.empty() || fast.back().stopped) return std::nullopt;
  return least_time_limit(fast.back().time, inspection.problem.time_rules);
}

void check_time_limit(const Inspection& inspection, VerificationCheck& check) {
  const Problem& problem = inspection.problem;
  const TimeRules& rules = problem.time_rules;
  const Duration limit = inspection.grader.prepared().time_limit();
  const std::vector<Pace> fast = tightest_paces(inspection, TimeBound::Lower);
  const std::vector<Pace> slow = tightest_paces(inspection, TimeBound::Upper);
  if (fast.empty() && slow.empty()) return skip_check(check, "no example bounds it");
  const std::optional<Duration> suggestion = suggest_time_limit(inspection);
  const auto add = [&](const Pace& pace, const std::string& fault, const std::string& remedy) {
    check.findings.push_back({place_of_example(problem, *pace.run), describe_pace(pace) + fault,
                              remedy, rules.strict_margins ? Severity::Error : Severity::Warning});
  };

  check.summary = format_duration(limit);
  if (!fast.empty()) {
    check.summary += fmt::format("; {} {}", fast.back().run->name, describe_pace(fast.back()));
  }
  if (suggestion) check.summary += "; suggested limit " + format_duration(*suggestion);
  for (const Pace& pace : fast) {
    if (!pace.stopped && scaled(pace.time, rules.accepted_to_limit) <= limit) continue;
    add(pace, fmt::format(", and the limit should be {:g} times its time", rules.accepted_to_limit),
        suggestion ? "raise the limit to " + format_duration(*suggestion) + ", or make it faster"
                   : "make it faster");
  }
  for (const Pace& pace : slow) {
    // Without a TLE it breaks its rule, which another check reports.
    if (pace.stopped || pace.test->verdict != Verdict::TLE) continue;
    const bool can_lower = suggestion && scaled(*suggestion, rules.limit_to_too_slow) <= pace.time;
    add(pace, fmt::format(", less than {:g} times the limit", rules.limit_to_too_slow),
        can_lower ? "lower the limit to " + format_duration(*suggestion)
                  : "no limit leaves both margins: add a test on which it is slower");
  }
}

}  // namespace gavel
