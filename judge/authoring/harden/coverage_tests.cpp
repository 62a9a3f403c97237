#include "judge/authoring/harden/coverage_tests.hpp"

#include <algorithm>
#include <span>

#include <fmt/format.h>

#include "generators/spec/cases.hpp"
#include "generators/spec/language/model.hpp"
#include "judge/base/text.hpp"
#include "judge/coverage/test_choice.hpp"

namespace gavel {
namespace {

/// What hardened/ may grow to through tests that only add variety or weight. One run adds no more
/// than this either, whatever its reasons.
constexpr std::size_t kMostSmallTests = 120;
constexpr std::size_t kMostLargeTests = 24;
constexpr std::size_t kMostPackedCases = 2000;
constexpr Bytes kMostLargeBytes = 40 * kMiB;
constexpr std::size_t kCasesInAPack = 250;

NewTest::Reason reason_for(const ChosenInput& chosen) {
  using enum NewTest::Reason;
  if (chosen.adds == Feature::Kind::AnswerKind) return Answer;
  if (chosen.adds == Feature::Kind::Code) return Code;
  if (chosen.adds == Feature::Kind::Comparison) return Comparison;
  return chosen.is_heavier ? Heavier : Variety;
}

/// Proposes the chosen inputs of one size, small or large, while there is room for them.
class CoverageTests {
 public:
  CoverageTests(HardenContext& context, NewTests& new_tests, bool small)
      : context_(context),
        new_tests_(new_tests),
        spec_(context.problem().input_spec.get()),
        small_(small),
        packs_(small && spec_ != nullptr && spec_->cases() != nullptr),
        most_files_(small ? kMostSmallTests : kMostLargeTests) {}

  /// Each job is an input, or cases that may be joined into one.
  std::vector<std::span<const ChosenInput>> choose(TestChoice& choice, const Corpus& corpus) {
    for (const Test& test : context_.problem().tests) {
      if (!is_from_earlier_run(test)) continue;
      ++earlier_files_;
      earlier_bytes_ += test.input->size();
    }
    const auto earlier_cases = static_cast<std::size_t>(std::ranges::count_if(
        corpus.present(),
        [&](const ObservationPtr& one) { return is_from_earlier_run(one->test); }));
    const std::size_t earlier = packs_ ? earlier_cases : earlier_files_;
    const std::size_t most = packs_ ? kMostPackedCases : most_files_;
    // Some inputs will prove unfit.
    chosen_ = choice.choose(small_, most + most / 4);
    // Every search finds some more variety. So that `harden` comes to rest, variety is proposed
    // only if there is room for it, and much of it.
    const auto is_spare = [](const ChosenInput& input) { return !input.is_essential(); };
    const auto spares = static_cast<std::size_t>(std::ranges::count_if(chosen_, is_spare));
    if (2 * std::min(spares, most - std::min(most, earlier)) < earlier) {
      std::erase_if(chosen_, is_spare);
    }
    std::vector<std::span<const ChosenInput>> jobs;
    const std::size_t step = packs_ ? kCasesInAPack : 1;
    for (std::size_t first = 0; first < chosen_.size(); first += step) {
      jobs.push_back(std::span(chosen_).subspan(first, std::min(step, chosen_.size() - first)));
    }
    return jobs;
  }

  /// Returns how many of the inputs there was room for, but no time.
  std::size_t propose(std::span<const ChosenInput> inputs, Deadline deadline) {
    NewTest::Reason reason = NewTest::Reason::Variety;
    for (const ChosenInput& input : inputs) reason = std::max(reason, reason_for(input));
    const bool is_essential = std::ranges::any_of(inputs, &ChosenInput::is_essential);
    const Bytes bytes = inputs[0].observation->test.input->size();
    std::unique_lock lock(mutex_);
    if (!has_room(is_essential, bytes)) return 0;
    lock.unlock();
    if (deadline.passed()) return inputs.size();

    std::optional<Test> test = joined(inputs);
    if (test) test = new_tests_.vet(*test);
    if (!test) {
      if (inputs.size() == 1) return 0;
      const std::size_t left_out = propose(inputs.first(inputs.size() / 2), deadline);
      return left_out + propose(inputs.subspan(inputs.size() / 2), deadline);
    }
    lock.lock();
    if (!has_room(is_essential, bytes)) return 0;
    ++files_;
    bytes_ += bytes;
    new_tests_.add(label(), *test, reason);
    return 0;
  }

 private:
  std::string label() const { return small_ ? "small" : "large"; }

  bool is_from_earlier_run(const Test& test) const {
    return test.name.find("/hardened/" + label()) != std::string::npos;
  }

  bool has_room(bool is_essential, Bytes bytes) const {
    return files_ + (is_essential ? 0 : earlier_files_) < most_files_ &&
           bytes_ + bytes + (is_essential ? 0 : earlier_bytes_) <= kMostLargeBytes;
  }

  std::optional<Test> joined(std::span<const ChosenInput> inputs) const {
    if (inputs.size() == 1) return inputs[0].observation->test;
    std::vector<std::string> texts;
    for (const ChosenInput& input : inputs) texts.push_back(input.observation->test.input->read());
    const Test& pattern = context_.maker().pattern();
    const std::optional<std::string> text = spec::joined_cases(*spec_, texts, pattern.spec_group);
    return text ? std::optional(with_input(pattern, *text)) : std::nullopt;
  }

  HardenContext& context_;
  NewTests& new_tests_;
  const spec::Spec* spec_;
  bool small_;
  bool packs_;
  std::size_t most_files_;
  std::vector<ChosenInput> chosen_;
  std::size_t earlier_files_ = 0;  ///< Of this size, in hardened/.
  Bytes earlier_bytes_ = 0;

  std::mutex mutex_;
  std::size_t files_ = 0;
  Bytes bytes_ = 0;
};

}  // namespace

void propose_coverage_tests(HardenContext& context, const Corpus& corpus, NewTests& new_tests,
                            Deadline deadline) {
  TestChoice choice(corpus);
  std::size_t left_out = 0;
  std::mutex mutex;
  for (const bool small : {true, false}) {
    CoverageTests tests(context, new_tests, small);
    const std::vector<std::span<const ChosenInput>> jobs = tests.choose(choice, corpus);
    const Deadline turn = small ? Deadline(deadline.left() / 2) : deadline;
    context.in_parallel("Checking new tests", jobs.size(), [&](std::size_t index) {
      const std::size_t late = tests.propose(jobs[index], turn);
      const std::lock_guard lock(mutex);
      left_out += late;
    });
  }
  if (left_out > 0) {
    context.note(fmt::format("No time to check {} that the search chose; raise --budget.",
                             counted(left_out, "more input")));
  }
}

}  // namespace gavel
