#include <gmock/gmock.h>

#include "tests/support/guide.hpp"

namespace gavel::testing {
namespace {

TEST(TeacherGuide, ItsCommandsDoWhatItSays) {
  const Folder folder;
  const Finished run = run_guide("docs/teacher.md", folder);
  ASSERT_EQ(run.exit_code, 0) << run.err;
  const std::string guide = read_file(source_path("docs/teacher.md"));
  const std::size_t shown = guide.find("```text\n") + 8;
  // The shared cache may know these programs, which adds a line.
  for (const std::string& line :
       split(guide.substr(shown, guide.find("```", shown) - shown), '\n')) {
    EXPECT_THAT(run.out, ::testing::HasSubstr(line));
  }
  EXPECT_THAT(run.out, ::testing::ContainsRegex("Di Away +Nothing was handed in"));
  EXPECT_THAT(folder.read("explained/feedback/bo.html"), ::testing::HasSubstr("A small input"));
  EXPECT_THAT(folder.read("week1-report/grades.csv"), ::testing::HasSubstr("\"total\""));
}

}  // namespace
}  // namespace gavel::testing
