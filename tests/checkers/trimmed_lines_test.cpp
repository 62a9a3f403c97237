#include <gtest/gtest.h>

#include "tests/checkers/readers.hpp"

namespace gavel::check {
namespace {

TEST(TrimLines, FreesOnlyTheEndsOfLinesAndOfTheText) {
  const std::vector<std::string> args = {"trim_lines"};
  EXPECT_EQ(judge("a b\n\nc\n", "a b \t\r\n \nc", args), "AC");
  EXPECT_EQ(judge("a \r\n\r\n", "a\n\n\n", args), "AC");
  EXPECT_EQ(judge("", " \n", args), "AC");
  for (const char* output : {"a  b\nc\n", " a b\nc\n", "a b\n\nc\n", "a b c\n", "a b\nC\n"}) {
    EXPECT_NE(judge("a b\nc\n", output, args), "AC") << output;
  }
  EXPECT_EQ(judge("a\nb\n", "a  \nc\n", args), "line 2, token 1: expected b, got c");
  const std::string blanks(300'000, ' ');
  EXPECT_EQ(judge("a" + blanks + "b", "a" + blanks + "b" + blanks, args), "AC");
  EXPECT_NE(judge("a" + blanks + "b", "a " + blanks + "b", args), "AC");
}

}  // namespace
}  // namespace gavel::check
