#include "judge/coverage/explorer.hpp"

#include <algorithm>
#include <array>

namespace gavel {
namespace {

constexpr std::array<std::int64_t, 14> kSearchSizes = {2, 3, 3, 4,  4,  5,  6,
                                                       6, 8, 8, 12, 16, 30, 60};
constexpr std::array<std::int64_t, 3> kClimbSizes = {16, 30, 100};
constexpr std::size_t kCompiledBatch = 16;
constexpr std::size_t kInterpretedBatch = 3;
constexpr std::size_t kMostPresentCases = 4000;
constexpr std::size_t kFailuresKeptEach = 4;

std::size_t values_at_full_size(const Problem& problem, const InputMaker& maker) {
  std::vector<Blob> inputs;
  for (const Test& test : problem.tests) inputs.push_back(test.input.value());
  gen::Random random(0);
  for (int draw = 0; draw < 2; ++draw) {
    if (const auto test = maker.fresh(random, kFullSize)) inputs.push_back(*test->input);
  }
  // The third largest, since the very largest may be of a size that few shapes can reach.
  std::ranges::sort(inputs, std::greater(), &Blob::size);
  inputs.resize(std::min<std::size_t>(inputs.size(), inputs.size() > 10 ? 3 : 1));
  return inputs.empty() ? 0 : values_in(inputs.back().read());
}

}  // namespace

Explorer::Explorer(Referee& referee, const InputMaker& maker,
                   std::vector<const TracedProgram*> programs, Options options)
    : referee_(referee),
      maker_(maker),
      options_(std::move(options)),
      batch_(programs.at(0)->method() == TracedProgram::Method::Compiled ? kCompiledBatch
                                                                         : kInterpretedBatch),
      observer_(referee.grader(), std::move(programs), options_.cpu_limit,
                values_at_full_size(referee.problem(), maker)),
      seeds_(options_.seed) {}

std::size_t Explorer::observe_tests(bool small, Deadline deadline) {
  std::vector<Test> tests;
  for (const Test& test : referee_.problem().tests) {
    if ((test.input->size() <= kSmallInputBytes) == small) tests.push_back(test);
  }
  const std::size_t whole_tests = tests.size();
  // The search tries cases one by one, so it must know the present ones that way too. The last
  // tests are those that an earlier search has packed.
  for (std::size_t index = referee_.problem().tests.size(); small && index-- > 0;) {
    if (tests.size() >= kMostPresentCases || deadline.passed()) break;
    std::vector<Test> cases = maker_.cases_of(referee_.problem().tests[index]);
    std::erase_if(cases, [](const Test& one) { return one.input->size() > kSmallInputBytes; });
    cases.resize(std::min(cases.size(), kMostPresentCases - tests.size()));
    if (cases.size() > 1) std::ranges::move(cases, std::back_inserter(tests));
  }

  std::atomic<std::size_t> left_out = 0;
  parallel_for(tests.size(), options_.jobs, [&](std::size_t index) {
    const std::vector<ObservationPtr> seen = observer_.observe({tests[index]}, deadline);
    if (seen.empty() && index < whole_tests) ++left_out;
    if (seen.empty() || seen[0]->failed_program) return;
    corpus_.add_present(seen[0]);
    const std::lock_guard lock(mutex_);
    inputs_seen_.insert(tests[index].input->hash());
    if (options_.progress) options_.progress("Tracing the tests", index + 1, tests.size());
  });
  return left_out;
}

void Explorer::search_small(Deadline deadline) {
  repeat("Searching small inputs", {1000, 0.02}, deadline, [&](gen::Random& random) {
    const std::uint64_t roll = random.below(8);
    const ObservationPtr parent = roll < 3 ? nullptr
                                  : roll < 7
                                      ? corpus_.draw_rare(random)
                                      : corpus_.draw_record_holder(random, SizeClass::Medium);
    if (parent && referee_.problem().input_spec) return try_edits(random, parent, deadline);
    try_fresh(random, random.pick(kSearchSizes), deadline);
  });
}

void Explorer::search_large(Deadline deadline) {
  const std::vector<spec::Request> textbook_tests = maker_.missing_textbook_tests();
  std::atomic<std::size_t> next_textbook_test = 0;
  repeat("Searching large inputs", {200, 0.05}, deadline, [&](gen::Random& random) {
    const std::size_t textbook_test =
        random.chance(1, 2) ? next_textbook_test++ : textbook_tests.size();
    if (textbook_test >= textbook_tests.size()) return try_large(random, deadline);
    try_inputs({maker_.generated(textbook_tests[textbook_test])}, deadline);
  });
}

std::vector<Test> Explorer::climb_cost(Deadline deadline) {
  const auto costliest = [&] {
    const ObservationPtr medium = corpus_.costliest(SizeClass::Medium);
    return medium ? medium : corpus_.costliest(SizeClass::Full);
  };
  repeat("Climbing", {600, 0.02, true}, deadline, [&](gen::Random& random) {
    const ObservationPtr parent = random.chance(1, 4) ? nullptr : costliest();
    if (parent) return try_edits(random, parent, deadline);
    try_fresh(random, random.pick(kClimbSizes), deadline);
  });
  std::vector<Test> tests;
  if (!failures_.empty()) tests.push_back(failures_[0]->test);
  const ObservationPtr best = costliest();
  if (!best) return tests;
  tests.push_back(best->test);
  for (int attempt = 0; attempt < 4; ++attempt) {
    const std::optional<Test> test = maker_.enlarged(seeds_, *best);
    if (test && inputs_seen_.insert(test->input->hash()).second) tests.push_back(*test);
  }
  std::erase_if(tests,
                [&](const Test& test) { return referee_.maker().validate(test).has_value(); });
  return tests;
}

void Explorer::consider(const std::vector<Test>& tests, Deadline deadline) {
  parallel_for(tests.size(), options_.jobs,
               [&](std::size_t index) { try_inputs({tests[index]}, deadline); });
}

void Explorer::repeat(const char* stage, StopRule rule, Deadline deadline, const Step& step) {
  const std::size_t start = attempts_;
  std::size_t stretch_start = start;
  std::atomic<bool> is_exhausted = false;
  novel_ = essential_ = 0;
  parallel_for(options_.jobs, options_.jobs, [&](std::size_t) {
    while (!is_exhausted && !deadline.passed() && !corpus_.is_full()) {
      std::unique_lock lock(mutex_);
      gen::Random random(seeds_.next());
      lock.unlock();
      step(random);
      lock.lock();
      if (options_.progress) options_.progress(stage, attempts_ - start, 0);
      if (rule.ends_at_failure && !failures_.empty()) is_exhausted = true;
      const std::size_t stretch = attempts_ - stretch_start;
      if (stretch < std::max(rule.least_stretch, (stretch_start - start) / 2)) continue;
      if (essential_ == 0 && novel_ < rule.least_novel_share * stretch) is_exhausted = true;
      stretch_start += stretch;
      novel_ = essential_ = 0;
    }
  });
}

void Explorer::try_fresh(gen::Random& random, std::int64_t size, Deadline deadline) {
  std::vector<std::optional<Test>> inputs;
  while (inputs.size() < batch_ && !deadline.passed()) inputs.push_back(maker_.fresh(random, size));
  try_inputs(std::move(inputs), deadline);
}

void Explorer::try_edits(gen::Random& random, const ObservationPtr& parent, Deadline deadline) {
  std::vector<std::optional<Test>> inputs;
  while (inputs.size() < (parent->is_small() ? batch_ : 1) && !deadline.passed()) {
    std::optional<Test> input;
    if (random.chance(1, 8)) input = maker_.reshaped(random, *parent);
    if (!input) input = maker_.edited(random, *parent);
    // An edit may raise a size to its bound.
    if (input && parent->is_small() && input->input->size() > kSmallInputBytes) input.reset();
    inputs.push_back(std::move(input));
  }
  for (const ObservationPtr& child : try_inputs(std::move(inputs), deadline)) {
    if (child->answer_kind == parent->answer_kind) continue;
    // Bisecting gets a tenth of the runs.
    if (10 * bisection_steps_ <= small_tried_ + large_tried_) bisect(parent, child, deadline);
  }
}

void Explorer::try_large(gen::Random& random, Deadline deadline) {
  const std::uint64_t roll = random.below(10);
  const ObservationPtr parent =
      roll < 3 ? corpus_.draw_rare(random)
               : corpus_.draw_record_holder(random, roll < 5 ? SizeClass::Medium : SizeClass::Full);
  std::optional<Test> input;
  if (parent && roll < 5) input = maker_.enlarged(random, *parent);
  if (parent && roll == 5) input = maker_.reshaped(random, *parent);
  if (parent && roll >= 8 && referee_.problem().input_spec) {
    return try_edits(random, parent, deadline);
  }
  try_inputs({input ? input : maker_.fresh(random, kFullSize)}, deadline);
}

void Explorer::bisect(ObservationPtr one, ObservationPtr other, Deadline deadline) {
  // Enough for a 64-bit value. On a large input, each step is dear.
  for (int steps = one->is_small() ? 64 : 20; steps > 0; --steps) {
    const std::vector<ObservationPtr> middle = try_inputs({maker_.halfway(*one, *other)}, deadline);
    if (middle.empty()) return;
    ++bisection_steps_;
    (middle[0]->answer_kind == one->answer_kind ? one : other) = middle[0];
  }
}

std::vector<ObservationPtr> Explorer::try_inputs(std::vector<std::optional<Test>> inputs,
                                                 Deadline deadline) {
  attempts_ += inputs.size();
  std::vector<Test> tests;
  for (std::optional<Test>& test : inputs) {
    if (!test) continue;
    const std::string hash = test->input->hash();
    const std::lock_guard lock(mutex_);
    if (inputs_seen_.insert(hash).second) tests.push_back(std::move(*test));
  }
  std::vector<ObservationPtr> answered;
  for (const ObservationPtr& observation : observer_.observe(tests, deadline)) {
    ++(observation->is_small() ? small_tried_ : large_tried_);
    if (observation->failed_program) {
      keep_failure(observation);
      continue;
    }
    if (deadline.passed()) break;
    if (!passes_validators(*observation)) continue;
    const Corpus::Novelty novelty = corpus_.add(observation);
    if (novelty >= Corpus::Novelty::Record) ++novel_;
    if (novelty == Corpus::Novelty::Essential) ++essential_;
    answered.push_back(observation);
  }
  return answered;
}

/// A validator may cost thirty times what a solution does. So only inputs that would be kept are
/// validated, and only a sample of them until a validator has refused one. No test is written on
/// this evidence alone.
bool Explorer::passes_validators(const Observation& observation) {
  constexpr std::size_t kFirstValidations = 20;
  constexpr std::size_t kLaterOneIn = 20;
  const Corpus::Novelty novelty = corpus_.novelty_of(observation);
  if (novelty == Corpus::Novelty::None || referee_.problem().input_validators.empty()) return true;
  const std::size_t due = validations_due_++;
  if (!validators_refuse_ && novelty != Corpus::Novelty::Essential && due >= kFirstValidations &&
      due % kLaterOneIn != 0) {
    return true;
  }
  if (!referee_.maker().validate(observation.test)) return true;
  validators_refuse_ = true;
  return false;
}

void Explorer::keep_failure(const ObservationPtr& observation) {
  const auto has_room = [&] {
    const auto is_alike = [&](const ObservationPtr& other) {
      return other->failed_program == observation->failed_program;
    };
    const std::lock_guard lock(mutex_);
    return static_cast<std::size_t>(std::ranges::count_if(failures_, is_alike)) < kFailuresKeptEach;
  };
  if (!has_room() || referee_.maker().validate(observation->test)) return;
  const std::lock_guard lock(mutex_);
  failures_.push_back(observation);
}

}  // namespace gavel
