#include "judge/classroom/input_pool.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "generators/spec/tidy.hpp"
#include "judge/classroom/cached.hpp"
#include "judge/search/case_source.hpp"
#include "judge/search/inferred_format.hpp"
#include "judge/search/safeguards.hpp"
#include "judge/search/stress.hpp"

namespace gavel {
namespace {

constexpr std::size_t kPoolTests = 8;
constexpr Bytes kPoolTestLimit = 4 * kKiB;
constexpr std::size_t kPoolNewInputs = 16;
constexpr std::size_t kPoolDraws = 48;
constexpr Bytes kPoolNewInputLimit = 400;
constexpr Bytes kPoolAnswerLimit = 4 * kKiB;
constexpr std::array<std::int64_t, 8> kPoolSizes = {1, 2, 3, 2, 4, 3, 5, 6};

/// A new input as the cache keeps it.
struct DrawnInput {
  std::string input;
  std::string answer;
  std::vector<std::string> checker_args;
  bool format_inferred = false;
};

void describe(JsonCodec& field, DrawnInput& drawn) {
  field("input", drawn.input);
  field("answer", drawn.answer);
  field("checker_args", drawn.checker_args);
  field("format_inferred", drawn.format_inferred);
}

/// With `safeguards`, the grader's spec is an inferred one.
std::vector<DrawnInput> draw_inputs(const Grader& grader, const Safeguards* safeguards) {
  Referee referee(grader);
  const CaseSource source(referee);
  std::vector<DrawnInput> drawn;
  std::set<std::string> seen;
  for (std::size_t i = 0; i < kPoolDraws && drawn.size() < kPoolNewInputs; ++i) {
    Test test = source.draw(i, kPoolSizes[i % kPoolSizes.size()], false);
    try {
      referee.maker().make_input(test);
    } catch (const UserError&) {
      continue;
    }
    if (test.input->size() > kPoolNewInputLimit || !seen.insert(test.input->hash()).second)
      continue;
    if (referee.complete(test) || test.answer->size() > kPoolAnswerLimit) continue;
    if (grader.check_output(test, *test.answer).verdict != Verdict::AC) continue;
    if (safeguards != nullptr && safeguards->objection(test)) continue;
    drawn.push_back(
        {test.input->read(), test.answer->read(), test.checker_args, safeguards != nullptr});
  }
  return drawn;
}

std::vector<DrawnInput> draw_from_inferred_format(const Grader& original) {
  const InferredFormat format =
      infer_format(original.engine().toolchain, original.problem(), FormatUse::StudentsSearch);
  if (!format.is_validated && !format.doubts.empty()) return {};
  Problem problem = with_input_yaml(original.problem(), format.yaml);
  for (Test& test : problem.tests) test.spec_group = format.is_validated ? "" : spec::kSearchGroup;
  const Grader grader(original.engine(), problem);
  const Safeguards safeguards(grader);
  return draw_inputs(grader, &safeguards);
}

/// None if the problem's programs or its tests' format allow none: the class is graded regardless.
std::vector<DrawnInput> inputs_or_none(const auto& make) {
  try {
    return make();
  } catch (const spec::NothingFits&) {
    return {};
  } catch (const UserError&) {
    return {};
  }
}

std::vector<DrawnInput> draw_from_best_source(const Grader& grader) {
  std::vector<DrawnInput> drawn;
  if (has_case_source(grader.problem())) {
    drawn = inputs_or_none([&] { return draw_inputs(grader, nullptr); });
  }
  if (!drawn.empty() || grader.problem().input_spec) return drawn;
  return inputs_or_none([&] { return draw_from_inferred_format(grader); });
}

std::vector<DrawnInput> new_inputs(const PreparedGrader& grader) {
  const Problem& problem = grader.problem();
  const auto is_only_an_input = [](const Test& test) {
    return test.args.empty() && test.files.empty();
  };
  if (!problem.reference || !std::ranges::all_of(problem.tests, is_only_an_input)) return {};
  Hash key;
  key.field("class-pool-1").field(grader.fingerprint());
  key.field(search_fingerprint(grader.engine().toolchain, grader.prepared()));
  for (const Example& example : problem.examples) {
    if (example.accepted) add_files(key, example.program.files);
  }
  return cached(grader.engine().cache, key.finish(), [&] { return draw_from_best_source(grader); });
}

void sort_by_length(std::vector<PoolInput>& inputs) {
  std::ranges::stable_sort(inputs, {}, [](const PoolInput& one) { return one.test.input->size(); });
}

}  // namespace

const std::vector<PoolInput>& InputPool::inputs() const {
  std::call_once(made_, [&] {
    std::vector<PoolInput> pool;
    for (const Test& test : grader_.problem().tests) {
      if (test.input.value().size() <= kPoolTestLimit) pool.push_back({test});
    }
    std::set<std::string> tested;
    for (const PoolInput& input : pool)
      tested.insert(spec::without_spare_space(input.test.input->read()));
    sort_by_length(pool);
    pool.resize(std::min(pool.size(), kPoolTests));
    for (const DrawnInput& drawn : inputs_or_none([&] { return new_inputs(grader_); })) {
      // An input that is a test must not pass for a new one, since the test may be hidden.
      if (tested.contains(spec::without_spare_space(drawn.input))) continue;
      pool.push_back({{.input = Blob::of_text(drawn.input),
                       .answer = Blob::of_text(drawn.answer),
                       .checker_args = drawn.checker_args},
                      drawn.format_inferred});
    }
    sort_by_length(pool);
    inputs_ = std::move(pool);
  });
  return inputs_;
}

}  // namespace gavel
