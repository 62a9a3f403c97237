#include "judge/report/class_comments.hpp"

#include <gmock/gmock.h>

#include "tests/support/folder.hpp"

namespace gavel {
namespace {

using ::testing::HasSubstr;

TEST(Comments, AreTakenAsTheyAreTyped) {
  const testing::Folder folder;
  const BugComments comments = load_comments(folder.write(
      "c.txt",
      "\xEF\xBB\xBF# Gavel comments, version 1\r\n\r\n[bug-0000000a, 2 students]\r\n\r\n"
      "Hint: add\r\n#include <math.h>\r\n\r\n  [0] is first\r\n\r\n[BUG-0000000B] Too slow.\r\n"
      "[bug-0000000c]\r\n"));
  EXPECT_EQ(comments.at("bug-0000000a").text, "Hint: add\n#include <math.h>\n\n  [0] is first");
  EXPECT_EQ(comments.at("bug-0000000b").text, "Too slow.");
  EXPECT_EQ(comments.at("bug-0000000c").text, "");
}

TEST(Comments, AnUnclearFileIsRefusedAtItsLine) {
  const testing::Folder folder;
  for (const char* text : {"\n# Gavel comments, version 2\n", "[bug-0000000a]\nbug-0000000b]\nHi\n",
                           "[bug-0000000a]\ngr\xF6sser\n"}) {
    EXPECT_THAT([&] { load_comments(folder.write("c.txt", text)); },
                ::testing::ThrowsMessage<UserError>(HasSubstr("c.txt:2")));
  }
}

TEST(Comments, NewHeadingsFollowAllThatTheTeacherWrote) {
  const testing::Folder folder;
  add_comment_headings(folder / "c.txt", {{"bug-0000000a", 2}});
  const std::string typed = folder.read("c.txt") + "Mind the sign.";
  folder.write("c.txt", typed);
  add_comment_headings(folder / "c.txt", {{"bug-0000000b", 1}, {"bug-0000000a", 3}});
  EXPECT_EQ(folder.read("c.txt"), typed + "\n\n[bug-0000000b, 1 student]\n\n");
}

TEST(Comments, ThoseThatReachNobodyGetAWarning) {
  const testing::Folder folder;
  const fs::path path =
      folder.write("c.txt", "Stray\n[bug-0000000a]\nRead\n[bug-0000000b]\nLost\n[bug-0000000c]\n");
  std::vector<int> lines;
  for (const Diagnostic& warning :
       undelivered_comments(path, load_comments(path), {{"bug-0000000a", 1}})) {
    lines.push_back(warning.location.line);
  }
  EXPECT_THAT(lines, ::testing::ElementsAre(1, 5));
}

}  // namespace
}  // namespace gavel
