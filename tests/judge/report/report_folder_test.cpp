#include "judge/report/report_folder.hpp"

#include <gmock/gmock.h>

#include "judge/base/diagnostics.hpp"
#include "tests/support/folder.hpp"

namespace gavel {
namespace {

std::vector<fs::path> publish_files(const fs::path& path, const testing::Files& files) {
  ReportFolder folder(path);
  for (const auto& [name, content] : files) write_file(folder.draft() / name, content);
  return folder.publish();
}

TEST(ReportFolder, ReplacesAndRemovesItsOwnFiles) {
  const testing::Folder out;
  publish_files(out.path(), {{"a.csv", "1"}, {"f/old.html", "1"}});
  EXPECT_THAT(publish_files(out.path(), {{"a.csv", "2"}}), ::testing::IsEmpty());
  EXPECT_EQ(out.read("a.csv"), "2");
  EXPECT_FALSE(fs::exists(out / "f/old.html"));
}

TEST(ReportFolder, LosesNothingOfTheUsers) {
  const testing::Folder out({{"index.html", "mine"}, {"notes.txt", "mine too"}});
  publish_files(out.path(), {{"index.html", "1"}, {"a.csv", "1"}, {"old.html", "1"}});
  out.write("a.csv", "edited");
  out.write("old.html", "annotated");
  EXPECT_THAT(publish_files(out.path(), {{"a.csv", "2"}}),
              ::testing::ElementsAre(out / "a.kept-1.csv"));
  EXPECT_EQ(out.read("a.csv"), "2");
  EXPECT_EQ(out.read("a.kept-1.csv"), "edited");
  EXPECT_EQ(out.read("index.kept-1.html"), "mine");
  EXPECT_EQ(out.read("old.html"), "annotated");
  EXPECT_EQ(out.read("notes.txt"), "mine too");
}

TEST(ReportFolder, AnUnfinishedDraftChangesNothing) {
  const testing::Folder out;
  publish_files(out.path(), {{"a.csv", "1"}});
  write_file(ReportFolder(out.path()).draft() / "a.csv", "half");
  EXPECT_EQ(out.read("a.csv"), "1");
  publish_files(out.path(), {{"b.csv", "2"}});
  EXPECT_FALSE(fs::exists(out / "a.csv"));
}

TEST(ReportFolder, AFileInItsPlaceIsBadUsage) {
  const testing::Folder folder;
  EXPECT_THROW(ReportFolder(folder.write("out", "")), UserError);
}

}  // namespace
}  // namespace gavel
