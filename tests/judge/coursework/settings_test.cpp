// The settings of gavel.yaml for exercises with inputs and answers.

#include "judge/classroom/programs.hpp"
#include "tests/judge/coursework/exercise.hpp"

namespace gavel::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

Files sum_with(const std::string& settings, Files more = {}) {
  more.insert({{"gavel.yaml", settings},
               {"1.in", "2 3\n"},
               {"1.out", "5\n"},
               {"2.in", "4 4\n"},
               {"2.out", "8\n"}});
  return more;
}

std::string sum_in_c(const std::string& statements) {
  return "#include <stdio.h>\n#include <stdlib.h>\nint main(void) {\n"
         "  int a, b; if (scanf(\"%d %d\", &a, &b) != 2) return 1;\n" +
         statements + "\n  printf(\"%d\\n\", a + b); return 0;\n}\n";
}

Files printing(const std::string& statement) {
  return {{"a.py", "a, b = map(int, input().split())\n" + statement}};
}

TEST(Settings, ThatAreUnusableAreNamedBeforeAnythingIsGraded) {
  for (const auto& [settings, said] : std::vector<std::pair<std::string, std::string>>{
           {"spaceing: 50%", "spacing"},
           {"spacing: 1", "such as 50%"},
           {"checker: promts", "unknown comparison argument \"promts\""},
           {"checker: prompts\nspacing: 50%", "prompts cannot be combined"},
           {"compiler_flags: gcc -Wall", "without the compiler"},
           {"compiler_flags: -Wl,-T,/etc/passwd", "'-Wl,-T,/etc/passwd' is not allowed"},
           {"compiler_flags: -fplugin=x.so", "is not allowed"},
           {"compiler_flags: [-include, /etc/passwd]", "is not allowed"},
           {"compiler_flags: \"-DX=$(id)\"", "is not allowed"},
           {"compiler_flags: {java: -J-Xmx1g}", "is not allowed"},
           {"compiler_flags: -fsanitize=address", "memory_check"},
           {"compiler_flags: -Wal", "-Wal"},
           {"make: true", "name of the program"},
           {"make: ../x", "cannot be the name"},
           {"data_files: ../secret", "there is no '../secret'"},
           {"shown_tests: [3]", "shown_tests names '3'"},
           {"late: 10%", "once or for each day"},
           {"points: {a: 1}", "for unit tests"}}) {
    EXPECT_THAT(refusal_of(sum_with(settings)), HasSubstr(said)) << settings;
  }
}

TEST(Settings, ChooseTheComparison) {
  const Exercise exercise(sum_with("Checker: prompts\r\nShown tests: all\r\n"));
  EXPECT_EQ(verdicts_of(exercise.grade(printing("print(f'Numbers? {a} + {b} = {a + b}')"))),
            "AC AC");
  EXPECT_EQ(verdicts_of(exercise.grade(printing("print(*range(10))"))), "WA WA");
}

TEST(Spacing, IsAResultOfItsOwn) {
  const Exercise half(sum_with("spacing: 50 %"));
  const Result spaced = half.grade(printing("print(' ' * (a == 2), a + b, sep='')"));
  EXPECT_EQ(verdicts_of(spaced), "WA AC");
  EXPECT_EQ(spaced.tests[0].spacing_credit, 0.5);
  EXPECT_EQ(spaced.tests[1].spacing_credit, std::nullopt);
  EXPECT_TRUE(fails_only_by_spacing(spaced));
  EXPECT_FALSE(fails_only_by_spacing(half.grade(printing("print('', 5)"))));

  const Result forgiven =
      Exercise(sum_with("spacing: 100%")).grade(printing("print(a + b, end='')"));
  EXPECT_EQ(forgiven.verdict, Verdict::AC);
  EXPECT_EQ(outcome_of(forgiven.tests[0]), "right apart from spacing");
}

TEST(Spacing, EarnsItsShareOfEachKindOfGroup) {
  Files files = {
      {"problem.yaml",
       "problem_format_version: 2025-09\nname: Sum\ntype: scoring\nlimits: {time_limit: 5}"},
      {"gavel.yaml", "spacing: 25%"}};
  for (const auto& [group, points] :
       {std::pair<std::string, int>{"pass-fail", 20}, {"sum", 40}, {"min", 40}}) {
    const std::string folder = "data/secret/" + group + "/";
    files.insert({{folder + "test_group.yaml",
                   fmt::format("max_score: {}\nscore_aggregation: {}", points, group)},
                  {folder + "1.in", "2 3\n"},
                  {folder + "1.ans", "5\n"},
                  {folder + "2.in", "4 4\n"},
                  {folder + "2.ans", "8\n"}});
  }
  const Exercise exercise(files);
  EXPECT_EQ(exercise.grade(printing("print(' ' * (a == 2), a + b, sep='')")).score, 5 + 25 + 10);
  EXPECT_EQ(exercise.grade(printing("print('', 5)")).score, 5);
}

TEST(OtherComparisons, AreTriedOnRequest) {
  const auto accepted_by = [](const std::string& text) {
    const Program program = c_program("fputs(\"" + text + "\", stdout);");
    return grade(problem_of("", "Sum: 5\n"), program, {.run = {.try_other_comparisons = true}})
        .tests[0]
        .accepted_by.value();
  };
  EXPECT_THAT(accepted_by("Sum: 5\\n"), ElementsAre("exact", "words", "any_spacing", "prompts"));
  EXPECT_THAT(accepted_by("Sum:5"), ElementsAre("any_spacing", "prompts"));
  EXPECT_THAT(accepted_by("a? 5"), ElementsAre("prompts"));
  EXPECT_THAT(accepted_by("Sum: 6\\n"), ElementsAre());
}

TEST(CompilerFlags, AreTheCourses) {
  const Exercise strict(sum_with("compiler_flags: -Wall -Wextra -Werror -ansi -pedantic -lm"));
  EXPECT_EQ(verdicts_of(strict.grade({{"a.c", sum_in_c("")}})), "AC AC");
  EXPECT_THAT(verdicts_of(strict.grade({{"a.c", sum_in_c("// remark")}})), HasSubstr("ISO C90"));
  EXPECT_EQ(verdicts_of(strict.grade(printing("print(a + b)"))), "AC AC");

  const Result warned = Exercise(sum_with("compiler_flags: [-Wall, -std=c++17]"))
                            .grade({{"a.c", sum_in_c("int idle;")}});
  EXPECT_EQ(warned.verdict, Verdict::AC);
  EXPECT_THAT(warned.compile_log, HasSubstr("unused variable"));
}

TEST(CompilerFlags, ThatOneLanguageRefusesAreNoCompileError) {
  const Exercise exercise(sum_with("compiler_flags: {c: -Wall, cpp: -Wal}"));
  EXPECT_THROW(exercise.grade({{"a.cpp", sum_in_c("")}}), LanguageError);
}

TEST(DataFiles, LieInTheWorkingFolder) {
  const Exercise exercise(
      sum_with("data_files: [input.txt, tables/]",
               {{"input.txt", "1"}, {"tables/a.in", "0"}, {"2.files/input.txt", "2"}}));
  EXPECT_EQ(exercise.problem().tests.size(), 2);
  EXPECT_EQ(verdicts_of(exercise.grade(printing(
                "print(2 + 3 * int(open('input.txt').read()) + int(open('tables/a.in').read()))"))),
            "AC AC");
}

TEST(ShownTests, AreChosenByName) {
  const auto shown = [](const std::string& names) {
    const Exercise exercise(sum_with("shown_tests: " + names, {{"12.in", "0 0"}, {"12.out", "0"}}));
    std::string flags;
    for (const auto& test : exercise.problem().tests) flags += test.full_feedback ? 'y' : 'n';
    return flags;
  };
  EXPECT_EQ(shown("All"), "yyy");
  EXPECT_EQ(shown("none"), "nnn");
  EXPECT_EQ(shown("2"), "nyn");
  EXPECT_EQ(shown("[1.in]"), "ynn");
  EXPECT_EQ(shown("['1*']"), "yny");
}

TEST(ShownTests, AreNotThoseThatOnlyEndAlike) {
  const Exercise exercise(
      sum_with("shown_tests: 1",
               {{"2.1.in", "0 0"}, {"2.1.out", "0"}, {"big/1.in", "0 0"}, {"big/1.out", "0"}}));
  for (const auto& test : exercise.problem().tests)
    EXPECT_EQ(test.full_feedback, test.name == "secret/1") << test.name;
}

TEST(MemoryCheck, FailsLeaksAndUndefinedBehaviour) {
  const Exercise exercise(sum_with("memory_check: yes\ncompiler_flags: -ansi -pedantic-errors"));
  const auto graded = [&](const std::string& statements) {
    return exercise.grade({{"a.c", sum_in_c("{" + statements + "}")}});
  };
  const Result leak = graded("char* p = malloc(40); if (a == 2) free(p);");
  EXPECT_EQ(verdicts_of(leak), "AC RTE");
  EXPECT_EQ(leak.tests[0].message, "");
  EXPECT_THAT(leak.tests[1].message, HasSubstr("a.c:5: memory leak: 40 bytes in 1 block"));
  const Result overrun = graded("int* p = malloc(16); p[a] = b; free(p);");
  EXPECT_EQ(verdicts_of(overrun), "AC RTE");
  EXPECT_EQ(overrun.tests[1].team_message, "a.c:5: undefined behaviour");
  // A pointer still leads to each of these blocks when the program ends.
  EXPECT_EQ(verdicts_of(graded(
                "static void** list; char* own = malloc(9); list = malloc(8); *list = malloc(5);"
                "fopen(\"/dev/null\", \"r\"); if (a == 2) { puts(\"5\"); exit(0); } free(own);")),
            "AC AC");
}

TEST(MemoryCheck, KnowsTheLibraryOfCpp) {
  const Exercise exercise(sum_with("memory_check: true"));
  const Result result = exercise.grade({{"a.cpp", R"(#include <iostream>
    #include <thread>
    #include <vector>
    std::vector<int> numbers(2);
    int main() {
      std::thread([] { std::cin >> numbers[0] >> numbers[1]; }).join();
      try { throw std::runtime_error("a text that is too long to be kept in place"); } catch (...) {}
      int* sum = new int[1]{numbers[0] + numbers[1]};
      std::cout << *sum << std::endl;
      if (numbers[0] == 2) delete[] sum; else delete sum;
    })"}});
  EXPECT_EQ(verdicts_of(result), "AC RTE");
  EXPECT_THAT(result.tests[1].message, HasSubstr("a.cpp:10: "));
}

const Files kMakeProject = {
    {"Makefile",
     "sum: $(wildcard *.c) lib/add.c\n\tgcc -Wall -Werror -Ilib -DOFFSET=0 $^ -o sum\n"},
    {"main.c", "#include \"add.h\"\n" + sum_in_c("b = add(0, b);")},
    {"lib/add.h", "int add(int a, int b);\n"},
    {"lib/add.c", "int add(int a, int b) { return a + b + OFFSET; }\n"}};

Files make_project_with(Files changed) {
  changed.insert(kMakeProject.begin(), kMakeProject.end());
  return changed;
}

TEST(Makefile, BuildsTheProgram) {
  const Exercise exercise(sum_with("make: ./sum\nmemory_check: true\ncompiler_flags: -Wvla"));
  const Result right = exercise.grade(make_project_with({{"sum", "an old build"}}));
  EXPECT_EQ(verdicts_of(right), "AC AC");
  EXPECT_EQ(right.tests.at(0).message, "");
  EXPECT_EQ(verdicts_of(exercise.grade(
                make_project_with({{"main.c", sum_in_c("char* p = malloc(1); *p = 0;")}}))),
            "RTE RTE");
  EXPECT_THAT(
      verdicts_of(exercise.grade(make_project_with({{"main.c", sum_in_c("int v[a]; (void)v;")}}))),
      HasSubstr("-Werror=vla"));
  EXPECT_EQ(verdicts_of(exercise.grade({{"main.c", sum_in_c("")}})), "CE There is no Makefile.\n");
  EXPECT_THAT(verdicts_of(exercise.grade(make_project_with({{"Makefile", "all:\n\ttrue\n"}}))),
              HasSubstr("make did not build a program named sum"));
}

TEST(Makefile, BringsItsWholeFolderOutOfAHandIn) {
  const Folder problem(sum_with("make: sum"));
  const std::vector<Problem> problems = {load_problem(problem.path())};
  const Folder handed_in(Files{{"notes.txt", ""}});
  for (const auto& [name, text] : make_project_with({{"main.o", ""}, {"try.c", "int main() {}"}})) {
    handed_in.write("week1/" + name, text);
  }
  const TempFolder scratch;
  const ProgramChoice choice =
      choose_programs(open_uploads({{handed_in.path()}}, scratch.path()), ProblemNames(problems),
                      shared_engine().toolchain.languages(), problems)
          .at(0);
  std::vector<std::string> names;
  for (const NamedBlob& file : choice.program.files) names.push_back(file.name);
  EXPECT_THAT(names, ::testing::UnorderedElementsAre("Makefile", "main.c", "try.c", "lib/add.h",
                                                     "lib/add.c"));
}

}  // namespace
}  // namespace gavel::testing
