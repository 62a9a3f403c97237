#include <gmock/gmock.h>

#include "generators/spec/cases.hpp"
#include "generators/spec/describe.hpp"
#include "generators/spec/generate.hpp"
#include "generators/spec/mutate.hpp"
#include "generators/spec/plan.hpp"
#include "generators/spec/shrink.hpp"
#include "generators/spec/validate.hpp"
#include "judge/base/text.hpp"
#include "tests/generators/spec/specs.hpp"

namespace gavel::spec {
namespace {

using Property = std::function<void(const Spec&, gen::Random&)>;

/// GAVEL_PROPERTY_SCALE multiplies the number of specs, for a longer search.
void for_random_specs(int count, const Property& property) {
  const char* scale = std::getenv("GAVEL_PROPERTY_SCALE");
  if (scale != nullptr) count *= static_cast<int>(parse_integer(scale).value_or(1));
  for (int seed = 0; seed < count && !::testing::Test::HasFailure(); ++seed) {
    gen::Random random(seed);
    const std::string yaml = random_spec(random);
    SCOPED_TRACE("seed " + std::to_string(seed) + "\n" + yaml);
    try {
      property(*spec_of(yaml), random);
    } catch (const std::exception& error) {
      ADD_FAILURE() << error.what();
    }
  }
}

void expect_valid(const Spec& spec, const std::string& input, const std::string& group = {}) {
  const std::optional<Fault> fault = validate(spec, input, {group});
  if (fault) ADD_FAILURE() << fault->line << ": " << fault->message << "\n" << input;
}

TEST(Properties, WhatIsGeneratedValidatesAndRepeats) {
  for_random_specs(300, [](const Spec& spec, gen::Random& random) {
    for (const std::int64_t size : {1, 4, 0}) {
      const Request request{
          random.next(), size == 0 && random.chance(1, 3) ? "small" : "", {}, size};
      const std::string input = generate(spec, request);
      expect_valid(spec, input, request.group);
      EXPECT_EQ(generate(spec, request), input);
    }
  });
}

TEST(Properties, TheDefaultPlanCanBeMade) {
  for_random_specs(50, [](const Spec& spec, gen::Random&) {
    for (const NamedRequest& test : default_plan(spec)) {
      SCOPED_TRACE(test.name);
      expect_valid(spec, generate(spec, test.request));
    }
    EXPECT_THAT(describe(spec), ::testing::StartsWith("- $"));
  });
}

TEST(Properties, WhatIsCorruptedIsRefused) {
  for_random_specs(300, [](const Spec& spec, gen::Random& random) {
    const std::string input = generate(spec, {random.next()});
    const std::size_t line_end = input.find('\n', random.below(input.size()));
    const std::size_t line = 1 + std::count(input.begin(), input.begin() + line_end, '\n');
    for (const char* extra : {" ", "\r", "\t", "~", " 1"}) {
      const auto fault = validate(spec, std::string(input).insert(line_end, extra));
      ASSERT_TRUE(fault) << extra << " on line " << line << "\n" << input;
      EXPECT_EQ(fault->line, line);
    }
    std::string garbled = input;
    garbled[random.below(input.size())] = '\0';
    for (const std::string& bad : {garbled, input + "\n", input.substr(0, input.size() - 1),
                                   "0" + input, "+" + input, "999" + input}) {
      EXPECT_TRUE(validate(spec, bad)) << bad;
    }
  });
}

TEST(Properties, TheSizeOfReadsChangesNothing) {
  for_random_specs(150, [](const Spec& spec, gen::Random& random) {
    std::string input = generate(spec, {random.next()});
    const std::size_t place = random.below(input.size());
    if (random.chance(2, 3)) input[place] = random.pick(std::string("0123456789 \n-."));
    std::string_view rest = input;
    const auto piecemeal = validate(spec, [&](std::span<char> buffer) {
      const std::size_t count =
          rest.copy(buffer.data(), std::min(buffer.size(), 1 + random.below(3)));
      rest.remove_prefix(count);
      return count;
    });
    const auto whole = validate(spec, input);
    ASSERT_EQ(piecemeal.has_value(), whole.has_value());
    if (!whole) return;
    EXPECT_EQ(std::tie(piecemeal->line, piecemeal->column, piecemeal->message),
              std::tie(whole->line, whole->column, whole->message));
  });
}

TEST(Properties, WhatIsShrunkValidatesWhateverTheBatch) {
  for_random_specs(60, [](const Spec& spec, gen::Random& random) {
    const std::string input = generate(spec, {random.next()});
    const std::uint64_t luck = gen::seed_of(input) % 3;
    const FirstFailing first_failing = [&](std::span<const std::string> inputs) {
      std::optional<std::size_t> first;
      for (std::size_t index = inputs.size(); index-- > 0;) {
        expect_valid(spec, inputs[index]);
        if (gen::seed_of(inputs[index]) % 3 == luck) first = index;
      }
      return first;
    };
    const Shrunk alone = shrink(spec, input, first_failing, {.escape_runs = 10});
    EXPECT_TRUE(alone.finished);
    EXPECT_EQ(gen::seed_of(alone.input) % 3, luck);
    EXPECT_EQ(shrink(spec, input, first_failing, {.batch = 3, .escape_runs = 10}).input,
              alone.input);
  });
}

TEST(Properties, WhatAlwaysFailsShrinksToTheLeastSize) {
  for_random_specs(100, [](const Spec& spec, gen::Random& random) {
    const std::string input = generate(spec, {random.next()});
    int runs = 0;
    const Shrunk shrunk = shrink(spec, input, [&](auto) { return ++runs, 0; },
                                 {.escape_runs = 0, .should_stop = [&] { return runs > 500; }});
    EXPECT_TRUE(shrunk.finished) << shrunk.input;
    EXPECT_THAT(shrunk.input, ::testing::StartsWith("1\n")) << input;
  });
}

TEST(Properties, WhatIsMutatedValidates) {
  int changed = 0;
  int tried = 0;
  for_random_specs(150, [&](const Spec& spec, gen::Random& random) {
    std::string input = generate(spec, {random.next()});
    for (int step = 0; step < 5; ++step, ++tried) {
      const std::optional<std::string> next = mutate(spec, input, random.next());
      if (!next) continue;
      expect_valid(spec, *next);
      EXPECT_NE(std::exchange(input, *next), *next);
      ++changed;
    }
  });
  EXPECT_GT(changed, tried * 9 / 10);
}

TEST(Properties, WhatHasItsRelationsMutatedValidates) {
  int changed = 0;
  int tried = 0;
  const std::vector<std::int64_t> gaps = {3, 1000, INT64_MAX};
  for_random_specs(100, [&](const Spec& spec, gen::Random& random) {
    std::string input = generate(spec, {.seed = random.next(), .size = 6});
    for (int step = 0; step < 5; ++step, ++tried) {
      const std::optional<std::string> next = mutate_relations(spec, input, random.next(), gaps);
      if (!next) continue;
      expect_valid(spec, *next);
      EXPECT_NE(std::exchange(input, *next), *next);
      ++changed;
    }
  });
  EXPECT_GT(changed, tried / 2);
}

TEST(Properties, CasesAreSplitAndPackedWithoutLoss) {
  std::size_t joined = 0;
  for_random_specs(100, [&](const Spec& spec, gen::Random& random) {
    std::vector<std::string> singles;
    for (int input = 0; input < 4; ++input) {
      std::ranges::move(split_cases(spec, generate(spec, {.seed = random.next(), .size = 4})),
                        std::back_inserter(singles));
    }
    std::vector<std::string> again;
    for (const std::string& pack : pack_cases(spec, singles)) {
      expect_valid(spec, pack);
      const std::vector<std::string> cases = split_cases(spec, pack);
      joined += cases.size() - 1;
      again.insert(again.end(), cases.begin(), cases.end());
    }
    EXPECT_EQ(again, singles);
  });
  EXPECT_GT(joined, 100);
}

}  // namespace
}  // namespace gavel::spec
