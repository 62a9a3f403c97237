#include "judge/diagnosis/growth.hpp"

#include <algorithm>
#include <cmath>

#include <gmock/gmock.h>

#include "generators/random.hpp"
#include "judge/base/text.hpp"
#include "judge/diagnosis/growth_rate.hpp"
#include "judge/package/load.hpp"
#include "tests/support/folder.hpp"

// The programs here are formulas for a time, so that no load on the machine can change a result.
namespace gavel::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

using Numbers = std::vector<double>;
/// The seconds that a program takes, given the numbers of its input.
using Cost = std::function<double(const Numbers&)>;

const std::string kArraySpec = "vars: {n: 1..4000, a: 1..1000000}\ninput:\n- n\n- a[n]\n";

GrowthSetup::Timer timer_for(const Cost& cost) {
  return [cost](const std::string& input, Duration cap) {
    Numbers numbers;
    for (const std::string& word : split_words(input)) numbers.push_back(parse_real(word).value());
    return from_seconds(std::min(0.001 + cost(numbers), to_seconds(cap)));
  };
}

std::string growth_of(const Cost& cost, const std::string& spec = kArraySpec,
                      bool may_show_sizes = true) {
  const Folder folder(Files{{"input.yaml", spec}});
  const Problem problem = load_problem(folder / "input.yaml");
  return describe_growth({.spec = *problem.input_spec,
                          .time_limit = from_seconds(1),
                          .submission = timer_for(cost),
                          .reference = timer_for([](const Numbers&) { return 0.019; }),
                          .is_valid = [](const std::string&) { return true; },
                          .should_stop = [] { return false; },
                          .may_show_sizes = may_show_sizes});
}

double quadratic(const Numbers& input) { return 40 * std::pow(input[0] / 4000, 2); }

TEST(Growth, NamesThePowerAndTheTimeAtTheLimitBesideTheReference) {
  const std::string text = growth_of(quadratic);
  EXPECT_THAT(text, StartsWith("Its time grows about as n^2 on random input: about 40 s at the"));
  EXPECT_THAT(text, HasSubstr("The reference solution takes 20 ms at the limit, n = 4000."));
}

TEST(Growth, AllowsForTheStartOfAnInterpreter) {
  EXPECT_THAT(growth_of([](const Numbers& input) { return 0.02 + quadratic(input); }),
              StartsWith("Its time grows about as n^2 on random input: about 40 s"));
}

TEST(Growth, NamesNoPowerIfTheStartHidesIt) {
  EXPECT_THAT(growth_of([](const Numbers& input) { return 0.25 + quadratic(input); }),
              StartsWith("Its time grows with n on random input, and passes 2.5 s"));
}

TEST(Growth, NamesTheShapeThatIsSlow) {
  EXPECT_THAT(growth_of([](const Numbers& input) {
                return std::is_sorted(input.begin() + 1, input.end()) ? quadratic(input) : 0;
              }),
              StartsWith("Its time grows about as n^2 on sorted input"));
}

TEST(Growth, NamesAValueThatIsCountedUpTo) {
  EXPECT_THAT(growth_of([](const Numbers& input) { return input[0] / 1e8; },
                        "vars: {k: 1..10^12}\ninput: [k]\n"),
              StartsWith("Its time grows about as k or k log k: about 3 hours"));
}

TEST(Growth, GrowsSizesOfOneMagnitudeTogether) {
  EXPECT_THAT(growth_of([](const Numbers& input) { return input[0] * input[1] / 1e5; },
                        "vars: {n: 1..2000, q: 1..2000, a: 1..9, b: 1..9}\n"
                        "input:\n- n q\n- a[n]\n- b[q]\n"),
              StartsWith("Its time grows about as n^2 on random input, with q growing too"));
}

TEST(Growth, RecognisesAnExhaustiveSearch) {
  EXPECT_THAT(growth_of([](const Numbers& input) { return std::pow(2, input[0]) / 1e8; }),
              HasSubstr("probably exponentially"));
}

TEST(Growth, ClaimsNothingOfAFastProgramOrOfOneThatHangsFromSomeSizeOn) {
  EXPECT_EQ(growth_of([](const Numbers& input) { return quadratic(input) / 1000; }), "");
  EXPECT_EQ(growth_of([](const Numbers& input) { return input[0] > 50 ? 1e9 : 0; }), "");
  EXPECT_EQ(growth_of([](const Numbers&) { return 1e9; }), "");
}

TEST(Growth, CanKeepTheSizesToItself) {
  const std::string text = growth_of(quadratic, kArraySpec, false);
  EXPECT_THAT(text, HasSubstr("n^2"));
  EXPECT_THAT(text, Not(HasSubstr("n =")));
}

TEST(GrowthRate, NeverNamesAWrongPowerUnderNoise) {
  gen::Random random(1);
  int named = 0;
  for (int round = 0; round < 3000; ++round) {
    const double exponent = 1 + round % 3;
    std::vector<Timing> timings;
    for (std::int64_t size = 1; std::pow(size, exponent) <= 512; size *= 2) {
      // A busy machine makes a run up to 40% slower.
      const auto measure = [&] {
        return 0.001 +
               0.002 * std::pow(size, exponent) * (1 + static_cast<double>(random.below(41)) / 100);
      };
      const double first = measure();
      const double second = measure();
      timings.push_back({size, std::min(first, second), std::max(first, second)});
    }
    const std::optional<GrowthRate> rate = fit_growth_rate(timings, 0.001);
    if (!rate || !rate->exponent()) continue;
    ++named;
    ASSERT_EQ(*rate->exponent(), exponent);
  }
  EXPECT_GT(named, 2700);
}

}  // namespace
}  // namespace gavel::testing
