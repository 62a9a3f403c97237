#include "judge/testdata/answer_traits.hpp"

#include <gmock/gmock.h>

namespace gavel {
namespace {

std::string kind_of(const std::string& input, const std::string& answer) {
  return answer_traits(Blob::of_text(input), Blob::of_text(answer)).kind;
}

TEST(AnswerKind, TellsFixedWordsFromNumbersAndComputedText) {
  EXPECT_EQ(kind_of("1\n", "17 4\n"), "number");
  EXPECT_EQ(kind_of("1\n", "-1\n"), "-1");
  EXPECT_EQ(kind_of("1\n", "-1 5\n"), "number");
  EXPECT_EQ(kind_of("1\n", "IMPOSSIBLE\r\n"), "impossible");
  EXPECT_EQ(kind_of("2\n", "Case #1: Yes\nCase #2: No\n"), "no+yes");
  EXPECT_EQ(kind_of("abcab\n", "cab\n"), "text");
  EXPECT_EQ(kind_of("3\n", "aaab\n"), "text");
  EXPECT_EQ(kind_of("3\n", "\n"), "nothing");
}

}  // namespace
}  // namespace gavel
