#include "judge/search/shrinker.hpp"

#include <algorithm>
#include <atomic>
#include <cctype>
#include <map>

#include "generators/spec/shrink.hpp"
#include "generators/spec/tidy.hpp"
#include "judge/base/hash.hpp"
#include "judge/search/safeguards.hpp"
#include "judge/search/secret_inputs.hpp"

namespace gavel {
namespace {

/// On an input of at most this many bytes, a TLE is taken for a hang, and is worth shrinking.
constexpr std::size_t kSmallInput = 2048;
/// What a program may take on such an input while shrinking, so that hangs cost little.
constexpr Duration kSmallInputTime = std::chrono::milliseconds(150);
constexpr int kRepeats = 12;
constexpr std::size_t kEscapeRuns = 300;
/// What the efforts above are divided by where runs are not cheap.
constexpr int kCostlyRunsDivisor = 4;

Test as_test(const Test& pattern, const Counterexample& failure) {
  Test test = with_input(pattern, failure.input);
  test.answer = Blob::of_text(failure.answer);
  return test;
}

bool starts_quickly(const Executable& executable) {
  if (!executable.runtime) return true;
  return executable.runtime->language.run.front().starts_with("{program}");
}

}  // namespace

std::size_t reading_length(std::string_view input) {
  return std::ranges::count_if(input, [](unsigned char byte) { return std::isspace(byte) == 0; });
}

HitOptions hit_options(const Referee& referee, const StressOptions& options, Deadline deadline) {
  return {.jobs = options.parallel ? referee.grader().engine().sandbox.jobs() : 1,
          .stop = options.stop,
          .enough = [deadline, stop = options.stop] {
            return deadline.passed() || stop.stop_requested();
          }};
}

bool runs_are_cheap(const Referee& referee, const Executable& submission) {
  return starts_quickly(submission) && starts_quickly(referee.reference());
}

Shrinker::Shrinker(Referee& referee, const Executable& submission, const StressOptions& options,
                   Deadline deadline)
    : referee_(referee),
      submission_(submission),
      options_(options),
      hits_(hit_options(referee, options, deadline)) {}

Counterexample Shrinker::shrink(const Test& pattern, Counterexample failure) const {
  if (!referee_.problem().input_spec) return failure;
  if (failure.verdict == Verdict::TLE) return shrink_hang(pattern, std::move(failure));
  Method method{.time_limit = referee_.time_limit()};
  if (is_overrun(failure.verdict)) return descend(pattern, std::move(failure), method);

  method.escape_runs =
      kEscapeRuns / (runs_are_cheap(referee_, submission_) ? 1 : kCostlyRunsDivisor);
  failure = descend(pattern, std::move(failure), method);
  const auto [failed, runs] = repeat(pattern, failure);
  if (failed == runs) return failure;

  // It fails by chance, so good steps were missed: go on, giving each input several chances.
  method.tries = std::min(3 * runs / (failed + 1) + 1, kRepeats);
  method.escape_runs = 0;
  failure = descend(pattern, std::move(failure), method);
  failure.message +=
      "\nIt does not fail on every run: look for uninitialised memory, an index out of bounds, or "
      "randomness.";
  return failure;
}

ShrinkOutcome Shrinker::shrink_own_test(const Test& test, const Counterexample& failure) const {
  const spec::Spec* input_spec = referee_.problem().input_spec.get();
  if (input_spec == nullptr) return {.obstacle = "the problem has no input.yaml"};
  Test tidy = test;
  if (auto input = spec::tidy(*input_spec, failure.input, test.spec_group)) {
    tidy.input = Blob::of_text(std::move(*input));
  }
  if (const auto refusal = referee_.complete(tidy, options_.stop)) {
    return {.obstacle = "the test is not valid: " + refusal->why};
  }
  // Smaller inputs get their answers from the reference, so it has to be right on this one.
  const auto control = referee_.judge(referee_.reference(), tidy, options_.stop).failure;
  if (control && !is_overrun(control->verdict)) {
    return {.obstacle = "the reference fails the test too"};
  }
  if (tidy.input->hash() == test.input->hash()) return {shrink(tidy, failure)};
  std::optional<Counterexample> again = referee_.judge(submission_, tidy, options_.stop).failure;
  if (!again) {
    return {.obstacle =
                "the submission passes the test once its white space is tidied, so look at how it "
                "reads line ends, blanks and the end of the file"};
  }
  return {shrink(tidy, std::move(*again))};
}

Counterexample Shrinker::shrink_hang(const Test& pattern, Counterexample failure) const {
  if (failure.input.size() > kSmallInput) return failure;
  const Counterexample suspect =
      descend(pattern, failure, {.time_limit = std::min(kSmallInputTime, referee_.time_limit())});
  failure.shrunk = suspect.shrunk && suspect.input == failure.input;
  if (suspect.input == failure.input) return failure;
  // The descent did not wait for the real limit.
  std::optional<Counterexample> confirmed =
      referee_.judge(submission_, as_test(pattern, suspect), options_.stop).failure;
  if (!confirmed || confirmed->verdict != Verdict::TLE || options_.stop.stop_requested()) {
    return failure;
  }
  confirmed->shrunk = true;
  return *confirmed;
}

Counterexample Shrinker::descend(const Test& pattern, Counterexample failure, Method method) const {
  if (options_.safeguards == nullptr) return descend_once(pattern, std::move(failure), method);
  // An inferred spec's group only says how small new inputs may start.
  Test free = pattern;
  free.spec_group.clear();
  Counterexample smaller = descend_once(free, failure, method);
  if (smaller.input == failure.input ||
      !options_.safeguards->objection(as_test(free, smaller), options_.stop)) {
    return smaller;
  }
  method.asks_safeguards = true;
  return descend_once(free, std::move(failure), method);
}

Counterexample Shrinker::descend_once(const Test& pattern, Counterexample failure,
                                      const Method& method) const {
  std::map<std::string, Counterexample> chosen;  // By the input's hash, and without the input.
  std::size_t tried = 0;
  const auto first_failing = [&](std::span<const std::string> inputs) {
    std::vector<std::optional<Counterexample>> failures(inputs.size());
    const auto hit =
        first_hit(0, inputs.size(), hits_, [&](std::size_t index, const std::stop_token& stop) {
          if (options_.avoided != nullptr && options_.avoided->contains(inputs[index]))
            return false;
          Test test = with_input(pattern, inputs[index]);
          if (referee_.complete(test, stop)) return false;
          failures[index] = fails(test, failure.verdict, method, stop);
          return failures[index] &&
                 !(method.asks_safeguards && options_.safeguards->objection(test, stop));
        });
    tried += hit ? *hit + 1 : inputs.size();
    if (options_.progress) options_.progress("Shrinking", tried, 0);
    if (hit) {
      failures[*hit]->input = std::string();
      chosen[hash_of(inputs[*hit])] = std::move(*failures[*hit]);
    }
    return hit;
  };
  const bool is_large = failure.input.size() > kMiB;
  const spec::Shrunk shrunk =
      spec::shrink(*referee_.problem().input_spec, failure.input, first_failing,
                   {.group = pattern.spec_group,
                    .batch = static_cast<std::size_t>(hits_.jobs) * (is_large ? 1 : 4),
                    .escape_runs = method.escape_runs,
                    .should_stop = hits_.enough});
  if (shrunk.input == failure.input) {
    failure.shrunk = failure.shrunk || shrunk.finished;
    return failure;
  }
  Counterexample smaller = std::move(chosen.at(hash_of(shrunk.input)));
  smaller.input = shrunk.input;
  smaller.shrunk = true;
  return smaller;
}

std::optional<Counterexample> Shrinker::fails(const Test& test, Verdict verdict,
                                              const Method& method,
                                              const std::stop_token& stop) const {
  for (int attempt = 0; attempt < method.tries && !stop.stop_requested(); ++attempt) {
    Assessment assessment = referee_.judge(submission_, test, stop, method.time_limit);
    if (assessment.failure && assessment.failure->verdict == verdict)
      return std::move(assessment.failure);
    if (assessment.failure && is_overrun(assessment.failure->verdict)) break;
  }
  return std::nullopt;
}

std::pair<int, int> Shrinker::repeat(const Test& pattern, const Counterexample& failure) const {
  const Test test = as_test(pattern, failure);
  std::atomic<int> runs = 0;
  std::atomic<int> failed = 0;
  const int count = kRepeats / (runs_are_cheap(referee_, submission_) ? 1 : kCostlyRunsDivisor);
  first_hit(0, count, hits_, [&](std::size_t, const std::stop_token& stop) {
    if (fails(test, failure.verdict, {.time_limit = referee_.time_limit()}, stop)) ++failed;
    ++runs;
    return false;
  });
  return {failed, runs};
}

}  // namespace gavel
