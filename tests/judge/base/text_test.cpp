#include "judge/base/text.hpp"

#include <gtest/gtest.h>

#include "judge/base/hash.hpp"
#include "tests/support/process.hpp"

namespace gavel {
namespace {

TEST(Text, CannotSteerATerminal) {
  EXPECT_EQ(printable("a\x1b[2J\tb\n\xff迷"), "a\\x1b[2J\tb\n\\xff迷");
  EXPECT_EQ(printable_line("a\nb").find('\n'), std::string::npos);
  EXPECT_EQ(printable("\xc2\x9b").find('\x9b'), std::string::npos);
}

TEST(Text, IsCutBetweenCharacters) { EXPECT_EQ(shortened("迷宫迷宫", 7), "迷..."); }

TEST(Text, IsANumberOnlyAsAWhole) {
  EXPECT_EQ(parse_integer("-12"), -12);
  EXPECT_EQ(parse_real("1.5e2"), 150);
  for (const char* text : {"", "12x", "1 2", "nan", "inf", "1e999"}) {
    EXPECT_FALSE(parse_integer(text)) << text;
    EXPECT_FALSE(parse_real(text)) << text;
  }
}

TEST(Text, StaysOneWordInAShell) {
  for (const std::string word : {"plain", "", "a b", "it's", "$(false)", "*", "~", "\"\\"}) {
    EXPECT_EQ(testing::run_process({"sh", "-c", "printf '[%s]' " + shell_word(word)}).out,
              '[' + word + ']');
  }
}

TEST(Hash, IsWhatB2sumPrints) {
  EXPECT_EQ(hash_of("abc") + "  -\n",
            testing::run_process({"b2sum", "-l", "256"}, {.input = "abc"}).out);
}

TEST(Hash, KeepsFieldsApart) {
  EXPECT_NE(Hash().field("ab").field("c").finish(), Hash().field("a").field("bc").finish());
}

}  // namespace
}  // namespace gavel
