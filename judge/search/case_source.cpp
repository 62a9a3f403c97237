#include "judge/search/case_source.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "generators/random.hpp"
#include "judge/base/hash.hpp"
#include "judge/base/text.hpp"
#include "judge/grading/time_limit.hpp"

namespace gavel {
namespace {

constexpr std::array<std::int64_t, 8> kTinySizes = {3, 4, 2, 5, 3, 4, 6, 4};
constexpr std::array<std::int64_t, 2> kSmallSizes = {8, 12};
constexpr std::array<std::int64_t, 2> kMediumSizes = {20, 32};
constexpr std::array<std::int64_t, 6> kLargeSizes = {100,       kFullSize, 1000,
                                                     kFullSize, 10'000,    kFullSize};
constexpr std::array<std::int64_t, 8> kCeilings = {kTinySize, 8, 12, 20, 32, 100, 1000, 10'000};
/// A generator call suits a size if it prints no more than this for each cell of a square that
/// wide.
constexpr double kBytesPerCell = 20;

std::int64_t unlimited_size(std::uint64_t index) {
  if (index < 96) return index < 4 ? 1 : index < 32 ? 2 : 3;
  const auto in_turn = [&](const auto& sizes, std::uint64_t period) {
    return sizes[index / period % sizes.size()];
  };
  if (index % 512 == 511) return in_turn(kLargeSizes, 512);
  if (index % 128 == 127) return in_turn(kMediumSizes, 128);
  if (index % 16 == 15) return in_turn(kSmallSizes, 16);
  return in_turn(kTinySizes, 1);
}

bool takes_seed(const Test& test) {
  return std::ranges::any_of(std::get<GeneratorCall>(test.recipe).args, [](const std::string& arg) {
    return arg.find("{seed}") != std::string::npos;
  });
}

/// All that a new test may take over from an official one.
Test pattern_of(const Test& test, Recipe recipe) {
  return {.name = "stress",
          .group = test.group,
          .origin = test.origin,
          .recipe = std::move(recipe),
          .args = test.args,
          .checker_args = test.checker_args,
          .validator_args = test.validator_args,
          .spec_group = test.spec_group,
          .points = test.points};
}

void drop_repeated_patterns(std::vector<Test>& patterns) {
  std::set<std::string> seen;
  std::erase_if(patterns, [&](const Test& test) {
    Hash key;
    key.field(test.group).field(test.spec_group).field(test.args).field(test.checker_args);
    for (const auto& [validator, args] : test.validator_args) key.field(validator).field(args);
    if (const auto* call = std::get_if<GeneratorCall>(&test.recipe)) {
      key.field(call->generator).field(call->args);
    }
    return !seen.insert(key.finish()).second;
  });
}

/// A test with files of its own cannot be imitated without giving them away.
std::vector<const Test*> tests_to_imitate(const Problem& problem, const std::string& group) {
  const Expectation scope{.groups = {group, "secret/" + group}};
  std::vector<const Test*> tests;
  for (const Test& test : problem.tests) {
    if (!test.sample && test.files.empty() && covers(scope, test)) tests.push_back(&test);
  }
  if (tests.empty() && !group.empty()) {
    std::vector<std::string> names;
    for (const Group& known : problem.groups) {
      if (known.name.starts_with("secret/")) names.push_back(known.name);
    }
    throw UserError({problem.root.string()}, "the problem has no group of secret tests " + group,
                    names.empty() ? "leave out --group" : "choose from " + joined(names, ", "));
  }
  return tests;
}

Test with_seed(Test test, std::uint64_t seed) {
  // Many generators read their seed into an int.
  std::get<GeneratorCall>(test.recipe).seed = seed % (std::uint64_t{1} << 31);
  return test;
}

/// The size of what the call makes; nothing if it fails, or makes the same whatever the seed.
std::optional<Bytes> size_if_random(TestMaker& maker, const Test& pattern) {
  try {
    Test first = with_seed(pattern, 1);
    maker.make_input(first);
    for (std::uint64_t seed = 1000; seed <= 4000; seed += 1000) {
      Test other = with_seed(pattern, seed);
      maker.make_input(other);
      if (other.input->hash() != first.input->hash()) {
        return std::max(first.input->size(), other.input->size());
      }
    }
  } catch (const UserError&) {
    return std::nullopt;
  }
  return std::nullopt;
}

}  // namespace

std::int64_t scheduled_size(std::uint64_t index, std::int64_t ceiling) {
  const std::int64_t size = unlimited_size(index);
  if (size <= ceiling) return size;
  // The rarest turns try the ceiling itself; more would spend the budget on the slowest cases.
  return size == kFullSize ? ceiling : std::min(ceiling, kTinySize);
}

std::int64_t size_below(std::int64_t size) {
  const auto* const not_below = std::ranges::lower_bound(kCeilings, size);
  return not_below == kCeilings.begin() ? size : *(not_below - 1);
}

bool has_case_source(const Problem& problem) {
  return problem.input_spec || std::ranges::any_of(problem.tests, [](const Test& test) {
           return !test.sample && std::holds_alternative<GeneratorCall>(test.recipe);
         });
}

CaseSource::CaseSource(Referee& referee, const std::string& group) : referee_(referee) {
  const Problem& problem = referee.problem();
  for (const Test* test : tests_to_imitate(problem, group)) {
    spec_patterns_.push_back(pattern_of(*test, spec::Request{}));
    if (std::holds_alternative<GeneratorCall>(test->recipe)) {
      generator_patterns_.push_back(pattern_of(*test, test->recipe));
    }
  }
  drop_repeated_patterns(spec_patterns_);
  drop_repeated_patterns(generator_patterns_);
  // testlib's generators take their seed from the whole command line, so one more word changes it.
  if (!problem.input_spec && std::ranges::none_of(generator_patterns_, takes_seed)) {
    for (Test& test : generator_patterns_) {
      std::get<GeneratorCall>(test.recipe).args.emplace_back("{seed}");
    }
  }
  std::erase_if(generator_patterns_, std::not_fn(takes_seed));
  if (problem.input_spec) {
    if (spec_patterns_.empty()) {
      spec_patterns_ = {pattern_of(problem.tests.empty() ? Test{} : problem.tests.back(), {})};
    }
    for (const Test& test : spec_patterns_) {
      requests_.try_emplace(test.spec_group, *problem.input_spec, test.spec_group);
    }
    return;
  }
  spec_patterns_.clear();
  if (random_calls().empty()) {
    throw UserError(
        {problem.root.string()},
        "the problem has neither an input.yaml nor a working generator that takes a seed",
        "describe its input in input.yaml, as docs/input-yaml.md shows");
  }
}

const std::vector<CaseSource::MeasuredCall>& CaseSource::random_calls() const {
  std::call_once(measured_, [&] {
    std::vector<std::optional<Bytes>> sizes(generator_patterns_.size());
    parallel_for(sizes.size(), referee_.grader().engine().sandbox.jobs(), [&](std::size_t index) {
      sizes[index] = size_if_random(referee_.maker(), generator_patterns_[index]);
    });
    for (std::size_t index = 0; index < sizes.size(); ++index) {
      if (sizes[index]) random_calls_.push_back({&generator_patterns_[index], *sizes[index]});
    }
    std::ranges::stable_sort(random_calls_, {}, &MeasuredCall::size);
  });
  return random_calls_;
}

Test CaseSource::draw(std::uint64_t seed, std::int64_t size, bool with_generators) const {
  gen::Random random(seed);
  const std::uint64_t recipe_seed = random.next();
  const bool is_generators_turn = random.chance(1, 3) && with_generators;
  if (is_generators_turn || spec_patterns_.empty()) {
    const std::vector<MeasuredCall>& calls = random_calls();
    const double room = kBytesPerCell * static_cast<double>(size) * static_cast<double>(size);
    auto suitable = static_cast<std::size_t>(std::ranges::count_if(
        calls, [&](const MeasuredCall& call) { return static_cast<double>(call.size) <= room; }));
    if (spec_patterns_.empty()) {
      // There may be no small calls at all, so each step of size also opens another tenth of them.
      const auto tenths = static_cast<std::size_t>(std::min<std::int64_t>(size, 10));
      suitable = std::max(suitable, (calls.size() * tenths + 9) / 10);
    }
    if (suitable > 0) return with_seed(*calls[random.below(suitable)].pattern, recipe_seed);
  }
  Test test = random.pick(spec_patterns_);
  test.recipe = requests_.at(test.spec_group).varied(recipe_seed, size == kFullSize ? 0 : size);
  return test;
}

}  // namespace gavel
