#include "judge/authoring/harden/input_pool.hpp"

#include <array>

namespace gavel {
namespace {

/// The pool takes this many random inputs at a time, and never more than `kMostRandomInputs`.
constexpr std::size_t kRandomInputsAtOnce = 600;
constexpr std::size_t kMostRandomInputs = 3000;
constexpr std::array<std::int64_t, 12> kPoolSizes = {4, 3, 6, 5, 8, 2, 12, 4, 6, 30, 8, kFullSize};
/// Large inputs are few and slow, and would otherwise wait behind thousands of small ones.
constexpr double kPromiseOfLargeInput = 30;
constexpr double kHighestPromise = 1e4;

}  // namespace

InputPool::InputPool(HardenContext& context, SolutionSet& accepted, NewTests& new_tests)
    : context_(context),
      accepted_(accepted),
      source_(context.referee()),
      inputs_(context, accepted, [&](const Executable& executable, const Test& input) {
        const std::optional<Test> test = new_tests.vet(input);
        const auto failure =
            test ? context.referee().judge(executable, *test).failure : std::nullopt;
        return failure ? failure->verdict : Verdict::AC;
      }) {}

bool InputPool::add_random(Deadline deadline) {
  if (drawn_ >= kMostRandomInputs) return false;
  std::vector<std::optional<Test>> tests(kRandomInputsAtOnce);
  const std::uint64_t first_seed = gen::Random(context_.options().seed).next() + drawn_;
  context_.in_parallel("Making inputs", tests.size(), [&](std::size_t index) {
    if (deadline.passed()) return;
    Test test = source_.draw(first_seed + index, kPoolSizes[index % kPoolSizes.size()]);
    if (!context_.referee().complete(test)) tests[index] = std::move(test);
  });
  drawn_ += tests.size();
  for (const std::optional<Test>& test : tests) {
    if (!test) continue;
    ++random_inputs_;
    inputs_.add(*test, accepted_.usual_time(*test));
  }
  return true;
}

void InputPool::add_found(const std::vector<ObservationPtr>& found) {
  for (const ObservationPtr& input : found) {
    inputs_.add(input->test, input->cpu / 3, input->is_small() ? 1 : kPromiseOfLargeInput);
  }
}

void InputPool::add_promising(const std::vector<Test>& tests) {
  for (const Test& test : tests) inputs_.add(test, accepted_.usual_time(test), kHighestPromise);
}

}  // namespace gavel
