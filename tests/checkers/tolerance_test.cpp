#include <gtest/gtest.h>

#include "tests/checkers/readers.hpp"

namespace gavel::check {
namespace {

/// Asks twice: a token at the very end takes the streaming path, any other the fast one first.
bool within(const std::string& answer, const std::string& output, const std::string& kind = "float",
            const std::string& tolerance = "1e-6") {
  const std::vector<std::string> args = {kind + "_tolerance", tolerance, "case_sensitive"};
  const std::string streamed = judge(answer, output, args);
  EXPECT_EQ(judge(answer + "\n", output + "\n", args), streamed);
  EXPECT_LT(streamed.size(), 200);
  return streamed == "AC";
}

TEST(Tolerance, TakesEverySpellingOfADecimal) {
  for (const char* output : {"16", "+16.", "016.0000001", ".16e2", "1600E-2", "1.6e+01"}) {
    EXPECT_TRUE(within("16", output)) << output;
  }
  EXPECT_TRUE(within("0", "-0.0"));
  EXPECT_FALSE(within("16", "-16"));
}

TEST(Tolerance, RefusesWhatIsNoDecimal) {
  for (const char* output : {"0x0", "nan", "inf", "-", ".", "+.", "e0", ".e0", "0e", "0e+", "0e0.0",
                             "0.0.0", "+-0", "--0", "0,0", "0f", "0-"}) {
    EXPECT_FALSE(within("0", output, "float", "1e9")) << output;
  }
}

TEST(Tolerance, ComparesOtherAnswersAsText) {
  EXPECT_TRUE(within("inf", "inf"));
  EXPECT_TRUE(within("nan", "nan"));
  EXPECT_FALSE(within("inf", "infinity"));
  EXPECT_FALSE(within("0x10", "16"));
  EXPECT_FALSE(within("1.5,", "1.50,"));
}

TEST(Tolerance, RelativeIsToTheAnswerAndEitherKindSuffices) {
  EXPECT_TRUE(within("100", "50", "float_relative", "0.5"));
  EXPECT_FALSE(within("50", "100", "float_relative", "0.5"));
  EXPECT_FALSE(within("0", "1e-9", "float_relative"));
  EXPECT_FALSE(within("1e9", "1000000001", "float_absolute"));
  EXPECT_TRUE(within("0", "1e-9"));
  EXPECT_TRUE(within("1e9", "1000000001"));
}

TEST(Tolerance, AnErrorExactlyAtTheBoundIsAccepted) {
  EXPECT_TRUE(within("1", "1.1", "float_absolute", "0.1"));
  EXPECT_TRUE(within("1", "0.7", "float_relative", "0.3"));
  EXPECT_TRUE(within("12345.678901", "12345.678902", "float_absolute"));
  EXPECT_TRUE(within("1.50", "1.5", "float", "0"));
  EXPECT_FALSE(within("1", "1.1000000000000002", "float_absolute", "0.1"));
  EXPECT_FALSE(within("1", "1.0000000000000002", "float", "0"));
}

TEST(Tolerance, ReadsNumbersOfAnyLength) {
  const std::string digits(169, '3');
  EXPECT_TRUE(within(digits + "3", digits + "4"));
  EXPECT_TRUE(within("0." + digits, "0.3333333"));
  EXPECT_FALSE(within("1" + digits, "2" + digits));
  std::string zeros;
  zeros.resize(10'000'000, '0');
  EXPECT_TRUE(within("1", "0." + zeros + "1e10000001"));
  EXPECT_FALSE(within("1", "1." + zeros + "x"));
  EXPECT_FALSE(within("1", "1" + zeros.substr(0, 100'000)));
}

TEST(Tolerance, OverflowMatchesNothingElse) {
  EXPECT_TRUE(within("1e400", "1.0000001e400"));
  EXPECT_FALSE(within("1e400", "2e400"));
  EXPECT_FALSE(within("1e400", "1"));
  EXPECT_FALSE(within("1", "1e99999999999999999999999"));
  EXPECT_FALSE(within("1e9999", "2e9999"));
  EXPECT_TRUE(within("0", "1e-99999999999999999999999"));
}

}  // namespace
}  // namespace gavel::check
