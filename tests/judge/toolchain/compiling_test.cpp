#include <gmock/gmock.h>

#include "tests/support/folder.hpp"
#include "tests/support/judging.hpp"

namespace gavel::testing {
namespace {

using ::testing::HasSubstr;

std::string log_of_failure(const std::string& text, const CompileLimits& limits = {}) {
  const Compilation compilation =
      shared_engine().toolchain.compile(source("a.c", text), Role::Contestant, limits);
  EXPECT_FALSE(compilation.executable);
  return compilation.log;
}

/// Defines X`levels`, which stands for 10 to that power copies of `text`.
std::string multiplied(const std::string& text, int levels) {
  std::string macros = "#define X0 " + text + '\n';
  for (int level = 1; level <= levels; ++level) {
    macros += "#define X" + std::to_string(level);
    for (int i = 0; i < 10; ++i) macros += " X" + std::to_string(level - 1);
    macros += '\n';
  }
  return macros;
}

std::string printing_seven(const Program& program, Role role = Role::Contestant) {
  return summary_of(grade(problem_of("", "7"), program, {.role = role}));
}

Program files_of(const Files& files) {
  Program program{.name = "folder"};
  for (const auto& [name, text] : files) program.files.push_back({name, Blob::of_text(text)});
  return program;
}

bool has_java() {
  Toolchain& toolchain = shared_engine().toolchain;
  return toolchain.installed(*toolchain.language_of_file("a.java")) != nullptr;
}

const std::string kSevenInC = "#include <stdio.h>\nint main(void) { puts(\"7\"); }\n";

TEST(Compiling, ThatPassesALimitIsCeAndNamesIt) {
  const std::string endless = multiplied("1+", 7) + "int main(void) { return X7 1; }";
  EXPECT_THAT(log_of_failure(endless, {.time = from_seconds(0.3)}), HasSubstr("limit of 300 ms"));
  EXPECT_THAT(log_of_failure(endless, {.memory = 64 * kMiB}), HasSubstr("memory limit of 64 MiB"));
  EXPECT_THAT(log_of_failure("char a[40 << 20] = {1};\nint main(void) { return a[7]; }",
                             {.size = 16 * kMiB}),
              HasSubstr("16 MiB"));
}

TEST(Compiling, KeepsTheStartOfALongLogAndMarksTheCut) {
  std::string errors = "#error the first\n";
  for (int i = 0; i < 2000; ++i) errors += "#error " + std::string(1000, 'x') + '\n';
  const std::string log = log_of_failure(errors);
  EXPECT_THAT(log, HasSubstr("the first"));
  EXPECT_THAT(log, HasSubstr("the rest of the log is cut"));
  EXPECT_LT(log.size(), 64 * kKiB);
}

TEST(Compiling, TakesAnyFileName) {
  for (const char* name :
       {"maze (1).c", "it's \"mine\".c", "迷宫.c", "$(false).c", "-o.c", "@a.c"}) {
    EXPECT_EQ(printing_seven(source(name, kSevenInC)), "AC") << name;
  }
  EXPECT_EQ(printing_seven(source("MAIN.CPP", kSevenInC)), "AC");
  EXPECT_EQ(printing_seven(source("-c 迷宫.py", "print(7)")), "AC");
}

TEST(Compiling, TakesCommentsInGbkAndAByteOrderMark) {
  EXPECT_EQ(printing_seven(source("a.c", "// \xc3\xd4\xb9\xac\r\n" + kSevenInC)), "AC");
  EXPECT_EQ(printing_seven(source("a.c", "\xef\xbb\xbf" + kSevenInC)), "AC");
  EXPECT_EQ(printing_seven(source("a.py", "# \xc3\xd4\xb9\xac\r\nprint(7)\r\n")), "AC");
}

TEST(Compiling, SaysWhenItMendsASource) {
  EXPECT_THAT(grade(problem_of("", "7"), source("a.py", "print('caf\xe9')")).compile_log,
              HasSubstr("not saved as UTF-8"));
}

TEST(Compiling, TakesUtf16) {
  std::string text = "\xff\xfe";
  for (const char letter : kSevenInC) text += {letter, '\0'};
  EXPECT_EQ(printing_seven(source("a.c", text)), "AC");
}

TEST(Compiling, StartsAScriptAndNotItsTests) {
  EXPECT_EQ(printing_seven(files_of({{"a.py", "print(7)"}, {"tests.py", "import a\nprint(8)"}})),
            "AC");
}

TEST(Compiling, TellsApartFilesOfOneName) {
  EXPECT_EQ(printing_seven(c_program("puts(\"7\");")), "AC");
  EXPECT_THAT(printing_seven(c_program("puts(\"8\");")), ::testing::StartsWith("WA"));
}

TEST(Compiling, NoticesAnEditedHeader) {
  auto with_header = [](const std::string& digit) {
    return files_of({{"main.c", "#include \"lib/say.h\"\nint main(void) { say(DIGIT); }"},
                     {"lib/say.h", "#define DIGIT '" + digit + "'\nvoid say(char);"},
                     {"lib/say.c", "#include <stdio.h>\nvoid say(char c) { putchar(c); }"}});
  };
  EXPECT_EQ(printing_seven(with_header("7")), "AC");
  EXPECT_THAT(printing_seven(with_header("8")), ::testing::StartsWith("WA"));
}

TEST(Compiling, FindsTheFileToStartOrSaysThatItCannot) {
  EXPECT_EQ(printing_seven(files_of({{"go.py", "import lib\nprint(lib.N)"}, {"lib.py", "N = 7"}})),
            "AC");
  EXPECT_THROW(printing_seven(files_of({{"a.py", "print(7)"}, {"b.py", "print(8)"}})),
               LanguageError);
  EXPECT_THROW(printing_seven(files_of({{"a.py", "print(7)"}, {"b.c", kSevenInC}})), LanguageError);
}

TEST(Compiling, TakesAJavaClassOfAnyNameAndPackage) {
  if (!has_java()) GTEST_SKIP() << "Java is not installed.";
  const std::string main = "public static void main(String[] a) { System.out.println(";
  EXPECT_EQ(printing_seven(source("hand in (2).java",
                                  "package org.example;\n// \xc3\xd4\xb9\xac class Not {\n"
                                  "class Helper {}\npublic class Maze { " +
                                      main + "7); } }")),
            "AC");
  EXPECT_EQ(summary_of(grade(
                problem_of("", "迷宫2"),
                source("a.java", "class Solver { " + main + "\"迷宫\" + \"迷宫\".length()); } }"))),
            "AC");
}

TEST(Compiling, OffersGavelsHeadersOnlyToTheProblemsOwner) {
  const Program program = source(
      "a.cpp", "#if !__has_include(\"reference/grid.hpp\")\n#error absent\n#endif\n" + kSevenInC);
  EXPECT_EQ(printing_seven(program, Role::Owner), "AC");
  EXPECT_THAT(printing_seven(program, Role::Contestant), ::testing::StartsWith("CE"));
}

TEST(Compiling, TakesAReadyExecutableOnlyFromTheProblemsOwner) {
  const Executable built =
      shared_engine().toolchain.compile(source("a.c", kSevenInC), Role::Owner).executable.value();
  const Program ready{.name = "a.out", .files = {{"a.out", built.files.at(0).content}}};
  EXPECT_EQ(printing_seven(ready, Role::Owner), "AC");
  EXPECT_THROW(printing_seven(ready, Role::Contestant), LanguageError);
}

}  // namespace
}  // namespace gavel::testing
