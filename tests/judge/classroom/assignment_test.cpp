#include "judge/classroom/assignment.hpp"

#include <gmock/gmock.h>

#include "tests/support/folder.hpp"

namespace gavel {
namespace {

/// Loads a folder that has one test in each of these subfolders.
Assignment assignment_of(const std::vector<std::string>& subfolders) {
  const testing::Folder folder;
  for (const std::string& name : subfolders) {
    folder.write("week/" + name + "/1.in", "1\n");
    folder.write("week/" + name + "/1.out", "1\n");
  }
  folder.write("week/notes.txt", "");
  return load_assignment(folder / "week");
}

TEST(Assignment, IsAFolderOfProblems) {
  const Assignment assignment = assignment_of({"maze", "keys"});
  EXPECT_EQ(assignment.title, "week");
  EXPECT_THAT(assignment.problems, ::testing::ElementsAre(::testing::Field(&Problem::id, "keys"),
                                                          ::testing::Field(&Problem::id, "maze")));
}

TEST(Assignment, GroupsOfTestsAreOneProblem) {
  const Assignment assignment = assignment_of({"subtask1", "subtask2"});
  ASSERT_EQ(assignment.problems.size(), 1);
  EXPECT_EQ(assignment.problems[0].tests.size(), 2);
}

TEST(Assignment, ProblemsMustDifferInName) {
  EXPECT_THROW(assignment_of({"big-maze", "BigMaze"}), UserError);
}

TEST(Assignment, WarnsOfWhatItMayHaveMisread) {
  EXPECT_THAT(assignment_of({"maze", "keys"}).warnings, ::testing::IsEmpty());
  EXPECT_THAT(assignment_of({"maze", "subtask1"}).warnings.at(0).message,
              ::testing::HasSubstr("one problem"));
  EXPECT_THAT(assignment_of({"maze", "keys/mine/cases"}).warnings.at(0).message,
              ::testing::HasSubstr("left out"));
}

}  // namespace
}  // namespace gavel
