#include <gmock/gmock.h>

#include "tests/checkers/readers.hpp"

namespace gavel::check {
namespace {

using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

TEST(Tokens, IgnoresLayoutAndAsciiCase) {
  EXPECT_EQ(judge("1 2\n3\n", "1 2\r\n3\r\n"), "AC");
  EXPECT_EQ(judge("1 2\n3\n", "\n 1\t\v\f2  \n3"), "AC");
  EXPECT_EQ(judge("", " \n"), "AC");
  EXPECT_EQ(judge("Yes\n", "YES\n"), "AC");
  EXPECT_EQ(judge("Yes\n", "YES\n", {"case_sensitive"}), "line 1, token 1: expected Yes, got YES");
  EXPECT_NE(judge("é", "É"), "AC");
  EXPECT_NE(judge("[", "{"), "AC");
}

TEST(Tokens, NamesTheFirstDifference) {
  EXPECT_EQ(judge("Case 1:\nThe best score is 300.\n", "Case 1:\nThe best score is 200.\n"),
            "line 2, token 5: expected 300., got 200.");
  EXPECT_EQ(judge("12", "1 2"), "line 1, token 1: expected 12, got 1");
  EXPECT_EQ(judge("1\n2\n", "1\n"), "line 2, token 1: expected 2, got the end of the output");
  EXPECT_EQ(judge("1\n", "1 7\n"), "line 1, token 2: expected the end of the output, got 7");
  const auto difference = compare(reader_of("1\n\n\n2"), reader_of("1\n3"), {});
  ASSERT_TRUE(difference);
  EXPECT_EQ(difference->answer_line, 4);
  EXPECT_EQ(difference->output_line, 2);
}

TEST(Tokens, NumbersAreTextWithoutATolerance) {
  EXPECT_NE(judge("1", "1.0"), "AC");
  EXPECT_NE(judge("0", "-0"), "AC");
}

TEST(Tokens, BytesStayBytes) {
  const std::string binary("a\0\x80\xff\x1b", 5);
  EXPECT_EQ(judge(binary, binary), "AC");
  EXPECT_EQ(judge("a", binary), "line 1, token 1: expected a, got " + binary);
  EXPECT_NE(judge("a b", "a\xa0 b"), "AC");
}

TEST(Tokens, QuotesALongTokenAroundTheDifference) {
  const std::string half(5'000'000, '.');
  const std::string side(31, '.');
  EXPECT_EQ(judge(half + "A" + half, half + "B" + half),
            "line 1, token 1, byte 5000001: expected ...." + side + "A" + side + "..., got ...." +
                side + "B" + side + "...");
}

TEST(Tokens, CutsQuotesBetweenCharacters) {
  std::string ten;
  for (int count = 0; count < 10; ++count) ten += "宝";
  EXPECT_THAT(judge("x", ten + ten), EndsWith("got " + ten + "..."));
  EXPECT_THAT(judge(ten + ten + "a", ten + ten + "b"), EndsWith("got ..." + ten + "b"));
}

TEST(Tokens, StopsReadingAnEndlessOutput) {
  const Reader endless = [](std::span<char> buffer) {
    std::ranges::fill(buffer, 'y');
    return buffer.size();
  };
  EXPECT_TRUE(compare(reader_of("yes\n"), endless, {}));
}

TEST(Strict, SaysWhenOnlyWhitespaceDiffers) {
  for (const std::string mode : {"space_change_sensitive", "exact"}) {
    EXPECT_EQ(judge("1\n2\n", "1\n2\n", {mode}), "AC");
    EXPECT_EQ(judge("1\n2\n", "1\r\n2\r\n", {mode}),
              "line 1: expected a line feed, got a carriage return (only whitespace differs)");
    EXPECT_EQ(judge("1\n2\n", "1\n2 \n", {mode}),
              "line 2: expected a line feed, got a space (only whitespace differs)");
    EXPECT_EQ(judge("1\n", "1", {mode}),
              "line 1: expected a line feed, got the end of the output (only whitespace differs)");
    EXPECT_EQ(judge("1", "\t1", {mode}), "line 1: expected 1, got a tab (only whitespace differs)");
    EXPECT_EQ(judge("1\n2\n", "1 \n3\n", {mode}), "line 2, token 1: expected 2, got 3");
  }
  EXPECT_EQ(judge("a\n", "A\n", {"space_change_sensitive"}), "AC");
  EXPECT_NE(judge("a\n", "A\n", {"exact"}), "AC");
}

TEST(Lines, KeepsTokensOnTheirLines) {
  EXPECT_EQ(judge("1 2\n\n3\n", " 1  2 \r\n\r\n3\n\n\n", {"lines"}), "AC");
  EXPECT_EQ(judge("1 2\n3\n", "1 2 9\n3\n", {"lines"}),
            "line 1, token 3: expected the end of the line, got 9");
  EXPECT_EQ(judge("1 2\n", "1\n2\n", {"lines"}),
            "line 1, token 2: expected 2, got the end of the line (only whitespace differs)");
  EXPECT_EQ(judge("1\n\n2\n", "1\n2\n", {"lines"}),
            "line 2, token 1: expected an empty line, got 2 (only whitespace differs)");
  EXPECT_EQ(judge("1.0\n2\n", "1.01\n2\n", {"lines", "float_tolerance", "0.1"}), "AC");
}

TEST(AnyOrder, ComparesLinesAsAMultiset) {
  EXPECT_EQ(judge("a b\nc\nc\n", "C\r\n\n a\tb \nc", {"any_order"}), "AC");
  EXPECT_EQ(judge("a b\nc\n", "c\nb a\n", {"any_order"}), "line 2: got b a, which is not expected");
  EXPECT_EQ(judge("a\nc\n", "c\nc\n", {"any_order"}), "line 2: got c more often than expected");
  EXPECT_EQ(judge("a\nb\nc\n", "b\n", {"any_order"}), "a line is missing: a");
  EXPECT_NE(judge("a", "A", {"any_order", "case_sensitive"}), "AC");
  EXPECT_NE(judge("a", std::string("\0a", 2), {"any_order"}), "AC");
}

TEST(AnyOrder, JudgesMoreLinesThanItRemembers) {
  std::string rising;
  std::string falling;
  for (int line = 0; line < 30'000; ++line) {
    rising += std::to_string(line) + "\n";
    falling += std::to_string(29'999 - line) + "\n";
  }
  EXPECT_EQ(judge(rising, falling, {"any_order"}), "AC");
  EXPECT_EQ(judge(rising, falling + "x\n", {"any_order"}), "expected 30000 lines, got 30001");
  falling[4] = '8';
  EXPECT_EQ(judge(rising, falling, {"any_order"}),
            "the lines are not those of the answer, in any order");
}

TEST(Encoding, DropsTheAnswersByteOrderMark) {
  const std::string marked = "\xef\xbb\xbfone\n";
  for (const std::string mode : {"case_sensitive", "exact", "lines", "any_order"}) {
    EXPECT_EQ(judge(marked, "one\n", {mode}), "AC");
    EXPECT_EQ(judge(marked, marked, {mode}), "AC");
  }
  EXPECT_EQ(judge(marked, "two\n"), "line 1, token 1: expected one, got two");
  EXPECT_THAT(judge("one\n", marked), EndsWith("(the output starts with a byte-order mark)"));
}

TEST(Encoding, BlamesUtf16OnWhoeverWroteIt) {
  const std::string little("\xff\xfeo\0\n\0", 6);
  const std::string big("\xfe\xff\0o\0\n", 6);
  EXPECT_THROW(judge(little, "o\n"), AnswerEncodingError);
  EXPECT_THROW(judge(big, ""), AnswerEncodingError);
  EXPECT_THAT(judge("o\n", little), EndsWith("(the output seems to be in UTF-16)"));
  EXPECT_EQ(judge(little, little), "AC");
}

TEST(Options, RefusesWhatItCannotHonour) {
  const std::vector<std::pair<std::vector<std::string>, std::string>> refusals = {
      {{"case-sensitive"}, "the known ones are case_sensitive"},
      {{"float_tolerance"}, "must be followed by a number"},
      {{"float_tolerance", "1,5"}, "not 1,5"},
      {{"float_tolerance", "-1"}, "not -1"},
      {{"float_tolerance", "nan"}, "not nan"},
      {{"float_tolerance", "1", "float_relative_tolerance", "1"}, "given twice"},
      {{"float_absolute_tolerance", "1", "float_absolute_tolerance", "1"}, "given twice"},
      {{"lines", "exact"}, "only one of"},
      {{"exact", "float_tolerance", "1"}, "no tolerance"},
      {{"any_order", "float_tolerance", "1"}, "custom checker"},
  };
  for (const auto& refusal : refusals) {
    EXPECT_THAT([&] { parse_options(refusal.first); },
                ThrowsMessage<std::invalid_argument>(HasSubstr(refusal.second)));
  }
}

}  // namespace
}  // namespace gavel::check
