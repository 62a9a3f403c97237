#include "judge/search/explain.hpp"

#include "judge/diagnosis/diagnose.hpp"
#include "judge/diagnosis/growth.hpp"
#include "judge/diagnosis/growth_axes.hpp"
#include "judge/search/deadline.hpp"

namespace gavel {
namespace {

/// On the clock, and so well above the CPU time that `describe_growth` allows itself.
constexpr Duration kGrowthDeadline = std::chrono::seconds(60);
/// An input of this size that passes a limit may show how large the tests are.
constexpr Bytes kRevealingInput = 2 * kKiB;

GrowthSetup::Timer timer_of(const Grader& grader, const Executable& program, const Test& pattern,
                            const std::stop_token& stop) {
  return [&grader, &program, &pattern, stop](const std::string& input,
                                             Duration cap) -> std::optional<Duration> {
    const TestResult result =
        grader.run_unchecked(program, with_input(pattern, input),
                             {.time_limit = scaled(cap, 1 / program.time_factor), .stop = stop});
    if (result.verdict == Verdict::AC) return result.cpu;
    // A run that the clock stopped says nothing about CPU time.
    const bool used_its_time = result.verdict == Verdict::TLE && result.cpu >= scaled(cap, 0.99);
    return used_its_time ? std::optional(std::max(result.cpu, cap)) : std::nullopt;
  };
}

std::string measure_growth(Referee& referee, const Executable& submission, const Test& pattern,
                           const std::stop_token& stop, bool may_show_sizes) {
  const Problem& problem = referee.problem();
  // Only a program that reads its input from a file can be timed alone.
  if (!problem.input_spec || problem.interactor || problem.max_passes > 1) return "";
  const Deadline deadline(kGrowthDeadline);
  GrowthSetup setup{.spec = *problem.input_spec,
                    .group = pattern.spec_group,
                    .time_limit = scaled(referee.time_limit(), submission.time_factor),
                    .may_show_sizes = may_show_sizes};
  setup.submission = timer_of(referee.grader(), submission, pattern, stop);
  setup.reference = timer_of(referee.grader(), referee.reference(), pattern, stop);
  setup.is_valid = [&](const std::string& input) {
    return !referee.maker().validate(with_input(pattern, input));
  };
  setup.should_stop = [&] { return deadline.passed() || stop.stop_requested(); };
  return describe_growth(setup);
}

}  // namespace

void explain_failure(Referee& referee, const Executable& submission, const Test& pattern,
                     const StressOptions& options, Counterexample& example) {
  if (options.source == nullptr || options.stop.stop_requested()) return;
  if (options.progress) options.progress("Finding the cause", 0, 0);
  // The bounds of an inferred format come from the secret tests.
  const bool may_show_sizes = !example.format_inferred || submission.role == Role::Owner;
  const auto growth = [&] {
    return measure_growth(referee, submission, pattern, options.stop, may_show_sizes);
  };
  diagnose(
      {referee.grader(), *options.source, submission, referee.time_limit(), growth, options.stop},
      pattern, example);
  if (!may_show_sizes && is_overrun(example.verdict) && example.input.size() > kRevealingInput) {
    example.input = example.answer = example.output = example.dialogue = "";
  }
}

Counterexample explain_own_test(const Grader& grader, const Executable& submission,
                                const Test& test, const TestResult& failure,
                                const StressOptions& options) {
  Counterexample example{.verdict = failure.verdict,
                         .input = test.input.value().read(),
                         .answer = test.answer.value().read(),
                         .message = failure.message,
                         .seed = options.seed};
  if (!is_overrun(failure.verdict) && !grader.problem().interactor) {
    const RunOptions run{.keep_output = true, .stop = options.stop};
    example.output = grader.run_test(submission, test, run).output.value_or(Blob()).read();
  }
  if (grader.problem().reference) {
    Referee referee(grader);
    explain_failure(referee, submission, test, options, example);
  } else if (options.source != nullptr) {
    diagnose({grader,
              *options.source,
              submission,
              grader.problem().limits.time.value_or(kDefaultStressTimeLimit),
              {},
              options.stop},
             test, example);
  }
  return example;
}

std::vector<spec::Request> largest_input_recipes(const spec::Spec& spec, const std::string& group,
                                                 std::uint64_t seed) {
  std::vector<spec::Request> recipes;
  for (const InputShape& shape : common_shapes()) {
    InputSettings settings = largest_sizes(spec);
    settings.insert(settings.end(), shape.settings.begin(), shape.settings.end());
    recipes.push_back({.seed = seed, .group = group, .settings = std::move(settings)});
  }
  return recipes;
}

}  // namespace gavel
