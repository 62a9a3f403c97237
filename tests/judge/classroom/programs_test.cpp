#include "judge/classroom/programs.hpp"

#include <gmock/gmock.h>

#include "judge/base/text.hpp"
#include "tests/support/folder.hpp"

namespace gavel {
namespace {

const char* const kCMain = "int main() {}\n";

/// For each problem, the program's entry and files or else the message; parted by " | ".
std::string chosen(const testing::Files& files,
                   const std::vector<Problem>& problems = {{.id = "maze"}}) {
  static const std::vector<Language> languages = load_languages(std::nullopt);
  const testing::Folder folder(files);
  const TempFolder scratch;
  std::vector<std::string> lines;
  for (const ProgramChoice& choice : choose_programs(
           open_uploads({{folder.path()}}, scratch.path()), ProblemNames(problems), languages)) {
    const std::array statuses = {"", "missing: ", "unreadable: ", "ambiguous: "};
    std::string line = statuses.at(static_cast<std::size_t>(choice.status)) + choice.message;
    if (choice.status == Status::Graded) line += choice.program.name + " =";
    for (const NamedBlob& file : choice.program.files) line += " " + file.name;
    lines.push_back(line);
  }
  return joined(lines, " | ");
}

TEST(Programs, TakesSourcesAndHeadersAndNothingElse) {
  EXPECT_EQ(chosen({{"hw/main.cpp", kCMain},
                    {"hw/grid.cpp", "// main() calls this\nauto s = \"main()\";"},
                    {"hw/grid.h", ""},
                    {"hw/a.out", "\177ELF"},
                    {"hw/build/generated.cpp", kCMain},
                    {"report.pdf", ""}}),
            "hw/main.cpp = grid.cpp grid.h main.cpp");
}

TEST(Programs, ABuildFolderCountsIfItHoldsTheOnlySource) {
  EXPECT_EQ(chosen({{"Debug/a.cpp", kCMain}}), "Debug/a.cpp = a.cpp");
}

TEST(Programs, HeadersOfAnIncludeFolderGoBesideTheSources) {
  EXPECT_EQ(chosen({{"src/main.cpp", kCMain}, {"include/grid.h", ""}}),
            "src/main.cpp = grid.h main.cpp");
}

TEST(Programs, NeverChoosesBetweenTwo) {
  EXPECT_EQ(chosen({{"main.cpp", kCMain}, {"old.cpp", "int main() { return 1; }"}}),
            "ambiguous: There is more than one program: main.cpp, old.cpp.");
  EXPECT_THAT(chosen({{"a.cpp", kCMain}, {"a.py", "print(1)"}}),
              ::testing::StartsWith("ambiguous"));
  EXPECT_THAT(chosen({{"a.py", "print(1)"}, {"b.py", "# import a\nprint(2)"}}),
              ::testing::StartsWith("ambiguous"));
  EXPECT_THAT(chosen({{"main.py", "print(1)"}, {"try.py", "import main"}}),
              ::testing::StartsWith("ambiguous"));
  EXPECT_THAT(chosen({{"v1/m.c", kCMain}, {"v1/m.h", "1"}, {"v2/m.c", kCMain}, {"v2/m.h", "2"}}),
              ::testing::StartsWith("ambiguous"));
}

TEST(Programs, ACopyIsNoSecondProgram) {
  EXPECT_EQ(chosen({{"m.c", kCMain}, {"u.c", "int u;"}, {"z/m.c", kCMain}, {"z/u.c", "int u;"}}),
            "m.c = m.c u.c");
  EXPECT_EQ(chosen({{"maze.c", kCMain}, {"maze (1).c", kCMain}}), "maze (1).c = maze (1).c");
}

TEST(Programs, AScriptIsTheFileThatNoOtherImports) {
  EXPECT_EQ(chosen({{"solve.py", "from grid import Grid"},
                    {"grid.py", "class Grid: pass"},
                    {"test_solve.py", "import solve"}}),
            "solve.py = grid.py solve.py");
  EXPECT_EQ(chosen({{"a.js", "const g = require('./my-grid.js')"}, {"my-grid.js", "1"}}),
            "a.js = a.js my-grid.js");
}

TEST(Programs, AJavaHelperMayHaveAMainOfItsOwn) {
  EXPECT_EQ(chosen({{"App.java", "class App { void main() { new Grid(); } }"},
                    {"Grid.java", "class Grid { void main() {} }"},
                    {"GridTest.java", "class GridTest {}"}}),
            "App.java = App.java Grid.java");
}

TEST(Programs, ATestDriverIsNotTheProgram) {
  EXPECT_EQ(chosen({{"sum.py", "print(input())"}, {"tests.py", "import sum\nassert sum"}}),
            "sum.py = sum.py");
  EXPECT_EQ(chosen({{"Main.java", "class Main { void main() {} }"},
                    {"test/AppTest.java", "import org.junit.Test; class AppTest {}"}}),
            "Main.java = Main.java");
  EXPECT_EQ(chosen({{"test.py", "import util\ninput()"}, {"util.py", "x = 1"}}),
            "test.py = test.py util.py");
}

TEST(Programs, OnlyAStatementOfPythonImports) {
  EXPECT_THAT(chosen({{"a.py",
                       "'"
                       "''\nfrom my old draft\n'"
                       "''\ninput('from draft')"},
                      {"draft.py", "1"}}),
              ::testing::StartsWith("ambiguous"));
  EXPECT_EQ(chosen({{"a.py", "from lib import (\n  grid,\n)"}, {"lib/grid.py", "1"}}),
            "a.py = a.py lib/grid.py");
}

TEST(Programs, AUnitInAnotherFolderIsACopy) {
  EXPECT_EQ(chosen({{"m.c", kCMain}, {"u.c", "int u;"}, {"old/u.c", "int u;"}}), "m.c = m.c u.c");
}

TEST(Programs, CAndCppTogetherGetNoMark) {
  EXPECT_EQ(chosen({{"m.cpp", kCMain}, {"u.h", ""}, {"u.c", "int u;"}}),
            "ambiguous: The program is in two languages: m.cpp, u.c.");
}

TEST(Programs, OnePartMayUseAnother) {
  const std::vector<Problem> two = {{.id = "calc"}, {.id = "stack"}};
  EXPECT_THAT(chosen({{"calc.c", "#include \"stack.h\"\nint main() {}"},
                      {"stack.h", ""},
                      {"stack.c", "int top;"}},
                     two),
              ::testing::StartsWith("calc.c = calc.c stack.c stack.h |"));
  EXPECT_EQ(chosen({{"calc.py", "from stack import push"}, {"stack.py", "push = 1"}}, two),
            "calc.py = calc.py stack.py | stack.py = stack.py");
}

TEST(Programs, ASourceWithoutMainGoesToTheCompiler) {
  EXPECT_EQ(chosen({{"a.cpp", "int solve();"}}), "a.cpp = a.cpp");
}

TEST(Programs, SaysWhyThereIsNone) {
  EXPECT_EQ(chosen({}), "missing: The folder is empty.");
  EXPECT_EQ(chosen({{"maze.pdf", "%PDF"}}), "unreadable: There is no source code, only maze.pdf.");
  EXPECT_THAT(chosen({{"a.c", std::string(kStudentSourceLimit + 1, ' ')}}),
              ::testing::StartsWith("unreadable: The source code is larger than 8 MiB"));
}

TEST(Programs, ABrokenZipBesideAProgramIsMentioned) {
  EXPECT_THAT(chosen({{"a.c", kCMain}, {"final.zip", "PK"}}),
              ::testing::MatchesRegex("Cannot open final.zip.*a.c = a.c"));
}

TEST(Programs, FilesAreMatchedToProblemsByName) {
  const std::vector<Problem> two = {{.id = "maze"}, {.id = "keys"}};
  EXPECT_EQ(chosen({{"Maze.c", kCMain}, {"keys.c", "unfinished"}, {"io.h", ""}}, two),
            "Maze.c = Maze.c io.h | keys.c = io.h keys.c");
  EXPECT_EQ(chosen({{"maze/main.c", kCMain}, {"maze/io.h", ""}, {"keys/main.c", kCMain}}, two),
            "maze/main.c = io.h main.c | keys/main.c = main.c");
  EXPECT_EQ(chosen({{"maze.c", kCMain}, {"notes.txt", ""}}, two),
            "maze.c = maze.c | missing: No file is named after this problem.");
  EXPECT_THAT(chosen({{"maze.c", kCMain}, {"second.c", kCMain}}, two),
              ::testing::MatchesRegex("maze.c = maze.c . ambiguous: .*second.c."));
  EXPECT_EQ(chosen({{"maze.c", kCMain}, {"keys.pdf", ""}}, two),
            "maze.c = maze.c | unreadable: There is no source code, only keys.pdf.");
}

TEST(Programs, ABuildFolderCountsIfNothingStartsOutsideIt) {
  EXPECT_EQ(chosen({{"bin/main.c", kCMain}, {"src/grid.c", "int g;"}}),
            "bin/main.c = bin/main.c src/grid.c");
  EXPECT_THAT(chosen({{"bin/run.py", "import grid"}, {"grid.py", "x = 1"}}),
              ::testing::StartsWith("bin/run.py ="));
  EXPECT_EQ(chosen({{"a.py", "1"}, {"build/lib/a.py", "2"}}), "a.py = a.py");
}

}  // namespace
}  // namespace gavel
