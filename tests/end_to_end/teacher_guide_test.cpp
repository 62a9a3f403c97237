#include <gmock/gmock.h>

#include "judge/base/csv.hpp"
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

  for (const auto& [kind, marks] : Files{{"prompts", "ada 100, bo 0"},
                                         {"pyramid", "bo 50"},
                                         {"greet", "ada 100, bo 0"},
                                         {"shell", "ada 100, bo 0"},
                                         {"add", "ada 100, bo 50"},
                                         {"pytest", "bo 1"},
                                         {"junit", "bo 0"},
                                         {"gtest", "ada 1"}}) {
    std::vector<std::string> found;
    for (const CsvRow& row :
         load_csv(folder / ("kinds/" + kind + "-report/grades.csv"), {{"student"}, {"mark"}})) {
      found.push_back(row.cells.at("student") + ' ' + row.cells.at("mark"));
    }
    EXPECT_EQ(joined(found, ", "), marks) << kind;
  }
  for (const auto& [kind, told] : Files{{"pyramid", "right apart from spacing"},
                                        {"greet", "bo.c:3: memory leak"},
                                        {"shell", "There is no Makefile"},
                                        {"pytest", "assert 9 == 6"},
                                        {"junit", "but was"}}) {
    EXPECT_THAT(folder.read("kinds/" + kind + "-report/feedback/bo.html"),
                ::testing::HasSubstr(told));
  }
}

}  // namespace
}  // namespace gavel::testing
