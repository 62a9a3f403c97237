#include "judge/search/referee.hpp"

#include "generators/spec/answer.hpp"
#include "judge/base/text.hpp"
#include "judge/search/stress.hpp"

namespace gavel {
namespace {

constexpr std::size_t kShownErrorOutput = 500;
/// A validator that needs longer for so short an input is stuck, and would outlast the search.
constexpr Bytes kShortInput = 4 * kKiB;
constexpr Duration kShortValidation = std::chrono::seconds(3);

Executable compile_reference(const Grader& grader) {
  const Problem& problem = grader.problem();
  if (!problem.reference) {
    throw UserError({problem.root.string()}, "the problem has no solution to compare with",
                    "give one that you trust, however slow, with --reference FILE");
  }
  Compilation compilation = grader.compile(*problem.reference, Role::Owner);
  if (!compilation.executable) {
    throw UserError({problem.reference->name},
                    "the reference does not compile:\n" + compilation.log,
                    "mend it, or give another with --reference FILE");
  }
  return std::move(*compilation.executable);
}

std::string describe_reference_failure(const TestResult& result) {
  return "the reference gets " + std::string(code_of(result.verdict)) +
         (result.message.empty() ? "" : " (" + result.message + ")");
}

std::optional<Unusable> check_promise(const Problem& problem, const Test& test) {
  if (!problem.input_spec || !spec::has_answer_promise(*problem.input_spec)) return std::nullopt;
  const auto fault = spec::validate_answer(*problem.input_spec, test.answer->read());
  if (!fault) return std::nullopt;
  return Unusable{Unusable::Cause::Invalid, "input.yaml refuses it: " + fault->message};
}

Counterexample to_counterexample(const Test& test, const TestResult& result) {
  std::string message = result.message;
  const std::string_view complaint = trimmed(result.error_output);
  if (result.verdict == Verdict::RTE && !complaint.empty()) {
    message += "\n" + shortened(complaint, kShownErrorOutput);
  }
  return {.verdict = result.verdict,
          .input = test.input->read(),
          .answer = test.answer->read(),
          .output = result.output ? result.output->read() : "",
          .message = std::move(message)};
}

}  // namespace

Referee::Referee(const Grader& grader)
    : grader_(grader),
      maker_(grader.engine().toolchain, grader.problem()),
      reference_(compile_reference(grader)) {}

Duration Referee::time_limit() const {
  return problem().limits.time.value_or(kDefaultStressTimeLimit);
}

RunOptions Referee::run_options(const std::stop_token& stop) const {
  return {.time_limit = time_limit(), .rerun_borderline = false, .stop = stop};
}

std::optional<Unusable> Referee::complete(Test& test, const std::stop_token& stop) {
  try {
    if (!test.input) maker_.make_input(test);
  } catch (const UserError& error) {
    return Unusable{Unusable::Cause::Invalid, error.diagnostic().message};
  }
  const bool is_short = test.input->size() <= kShortInput;
  if (const auto fault =
          maker_.validate(test, is_short ? std::optional(kShortValidation) : std::nullopt)) {
    return Unusable{Unusable::Cause::Invalid, fault->validator + " refuses it: " + fault->message};
  }
  if (test.answer) return std::nullopt;
  if (!has_plain_outputs(problem())) {
    try {
      test.answer = maker_.make_answer(test);
    } catch (const UserError& error) {
      return Unusable{Unusable::Cause::Unanswered, error.diagnostic().message};
    }
    return check_promise(problem(), test);
  }
  const TestResult result = grader_.run_unchecked(reference_, test, run_options(stop));
  if (result.verdict != Verdict::AC) {
    return Unusable{Unusable::Cause::Unanswered, describe_reference_failure(result)};
  }
  test.answer = result.output;
  return check_promise(problem(), test);
}

Assessment Referee::judge(const Executable& submission, const Test& test,
                          const std::stop_token& stop, std::optional<Duration> time_limit) const {
  RunOptions options = run_options(stop);
  options.keep_output = true;
  options.rerun_borderline = !time_limit;
  if (time_limit) options.time_limit = time_limit;
  const TestResult result = grader_.run_test(submission, test, options);
  if (result.verdict == Verdict::AC) return {};
  if (result.verdict == Verdict::JE) {
    return {.unusable = {{Unusable::Cause::Unfair, "the checker fails: " + result.message}}};
  }
  // The problem's own checker may want more of an answer file than the reference's output, and an
  // interactor has not met the reference yet. Blame the submission only if the reference passes.
  if (problem().interactor || !problem().checkers.empty()) {
    const TestResult control = grader_.run_test(reference_, test, run_options(stop));
    if (control.verdict != Verdict::AC) {
      const auto cause =
          is_overrun(control.verdict) ? Unusable::Cause::Unanswered : Unusable::Cause::Unfair;
      return {.unusable = {{cause, describe_reference_failure(control)}}};
    }
  }
  return {.failure = to_counterexample(test, result)};
}

}  // namespace gavel
