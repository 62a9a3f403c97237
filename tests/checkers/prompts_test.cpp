#include <gmock/gmock.h>

#include "tests/checkers/readers.hpp"

namespace gavel::check {
namespace {

using Texts = std::vector<std::string>;

/// The first of `answers` is the test's own; the others belong to the same problem.
bool passes(const std::string& input, const Texts& answers, const std::string& output,
            const Texts& args = {"prompts"}) {
  Options options = parse_options(args);
  options.input = input;
  options.answer_words = words_of_answers(answers);
  return !compare(reader_of(answers[0]), reader_of(output), options);
}

void expect_verdicts(const std::string& input, const Texts& answers, const Texts& right,
                     const Texts& wrong) {
  for (const std::string& output : right) EXPECT_TRUE(passes(input, answers, output)) << output;
  for (const std::string& output : wrong) EXPECT_FALSE(passes(input, answers, output)) << output;
}

TEST(Prompts, AreIgnoredAroundNumbers) {
  expect_verdicts("2 3\n", {"5\n", "-1\n"},
                  {"5", "Enter a number: Enter another: The sum is 5.\n", "Sum=5\nGoodbye!",
                   "Enter number 1: Enter number 2: 5", "Give me 2 numbers (1-100): 5",
                   "Enter 2 numbers\n5\n", "The sum of 2 and 3 is 5", "2.0 + 3.0 = 5",
                   "a? b? sum - 5", "请输入2个整数：和是5", "num1: num2: 5"},
                  {"", "Enter a number: ", "Enter 5 numbers: ", "Sum: 6", "Sum: -5", "Sum: 55",
                   "Sum: 5.5", "The sum of 2 and 3 is 6", "5 5"});
}

TEST(Prompts, DoNotLetGuessesPass) {
  expect_verdicts("1 5 3\n", {"5\n", "9\n"}, {"The largest of 1, 5 and 3 is 5"},
                  {"1 5 3", "1\n5\n3\n", "0 1 2 3 4 5 6 7 8 9", "4 5", "5 4", "Maybe 4, maybe 5",
                   "a: 4 b: 5 c: 6", "is it 4: is it 5: is it 6:", "The largest of 1 5 3 is 3",
                   "Answer: 4\nAnswer: 5\n", "1 5 3 5"});
  // Whatever the output is, it is right for at most one answer of the same length.
  for (const char* output : {"Case 1: 2 is 3", "x 1: y 2: 3", "1 + 2 = 3", "Enter 1\n2\n"}) {
    int accepted = 0;
    for (const char* answer : {"1", "2", "3"}) accepted += passes("1 2", {answer}, output) ? 1 : 0;
    EXPECT_LE(accepted, 1) << output;
  }
}

TEST(Prompts, LeaveWordsThatAreResults) {
  expect_verdicts("7\n", {"YES\n", "NO\n"},
                  {"Enter n: yes", "Is it prime (yes/no)? YES", "Yes, it is."},
                  {"NO", "YES NO", "yes\nno\n", "Enter n: ", "maybe"});
  expect_verdicts("7\n", {"prime\n", "not prime\n"}, {"n: 7 is prime"},
                  {"7 is not prime", "7 isn't prime", "7 is composite", ""});
  expect_verdicts("7\n", {"7 is prime\n", "8 is not prime\n"}, {"Number? 7: prime"},
                  {"7 is composite", "7", "7 is not prime"});
  expect_verdicts("a bbb cc\n", {"bbb\n", "zz\n"}, {"The longest word is bbb"},
                  {"a bbb cc", "bbb\nbcb\nbbc\n", "b c d e f g h i j k l m n o bbb"});
}

TEST(Prompts, LetLabelsDifferFromTheTeachers) {
  expect_verdicts("1 5\n",
                  {"Enter 2 numbers: min: 1, max: 5\n", "Enter 2 numbers: min: 2, max: 3\n"},
                  {"1 5", "smallest is 1 and largest is 5"}, {"5 1", "min: 1"});
  expect_verdicts("", {"The total is 5\n", "The total is 7\n", "impossible\n"}, {"Sum: 5"},
                  {"impossible", "5 impossible"});
  expect_verdicts("", {"Ann: 5\nBo: 3\n", "Bo: 4\nAnn: 1\n"}, {"Ann has 5, Bo has 3"},
                  {"Bo: 5\nAnn: 3\n"});
  // One answer alone shows only that what stands before a colon is a label.
  expect_verdicts("", {"Winner: Ann 5\n"}, {"Best: Ann 5"}, {"Winner: Bo 5", "5"});
}

TEST(Prompts, LeaveDrawingsAndTimes) {
  expect_verdicts("2\n", {"*\n**\n", "*\n"}, {"Height: *\n**\n"},
                  {"", "*\n", "**\n*\n", "#\n##\n", "*\n***\n"});
  expect_verdicts("", {"()\n", "(())\n"}, {"Enter n: ()"}, {"", ")("});
  expect_verdicts("", {"12:30\n", "01:00\n"}, {"It is 12:30"}, {"It is 11:30", "30"});
}

TEST(Prompts, CombineWithATolerance) {
  EXPECT_FALSE(passes("", {"2.50"}, "Mean: 2.5"));
  EXPECT_TRUE(passes("", {"2.50"}, "Mean: 2.5.", {"prompts", "float_tolerance", "1e-6"}));
  EXPECT_EQ(judge("5", "Sum: 4", {"prompts"}), "line 1: expected 5, got 4");
  EXPECT_THROW(parse_options({"prompts", "exact"}), std::invalid_argument);
}

TEST(AnySpacing, PartsOnlyWordsAndNumbers) {
  const auto agree = [](const char* answer, const char* output) {
    return !compare(reader_of(answer), reader_of(output), {.mode = Mode::AnySpacing});
  };
  EXPECT_TRUE(agree("Sum: 5\n", "Sum :5"));
  EXPECT_TRUE(agree(" *\n* *\n", "*\n**"));
  EXPECT_FALSE(agree("1 23", "12 3"));
  EXPECT_FALSE(agree("no table", "not able"));
  EXPECT_FALSE(agree("1.5", "1 .5"));
}

}  // namespace
}  // namespace gavel::check
