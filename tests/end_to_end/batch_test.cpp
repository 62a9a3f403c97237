#include <pugixml.hpp>

#include "judge/base/text.hpp"
#include "tests/end_to_end/batch_fixture.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/zip.hpp"

namespace gavel::testing {
namespace {

class Batch : public BatchFixture {
 protected:
  /// Every layout and every mishap at once. All names are made up.
  Files motley_class() const {
    const std::string right = c_printing("a + b");
    const std::string narrow = c_printing("(int)(a + b)");
    return {
        {"Ada Byte_101_assignsubmission_file_/main.c", right},
        {"Bo Bit_102_assignsubmission_file/main.c", narrow},
        {"李小栈_103_assignsubmission_file_sum (1).py", "print(sum(map(int, input().split())))\n"},
        {"Zoe\u0308 Zip_104_assignsubmission_file_/work.zip",
         zip_of({{"project.zip",
                  zip_of({{"src/main.cpp", "#include \"add.h\"\n" + c_printing("add(a, b)")},
                          {"src/add.cpp", "long add(long a, long b) { return a + b; }\n"},
                          {"include/add.h", "long add(long a, long b);\n"},
                          {"cmake-build-debug/CMakeFiles/id.cpp", "int main() {}\n"},
                          {"__MACOSX/src/._main.cpp", "litter"}})}})},
        {"looplou_LATE_201_901_main-1.c", "#include \"op.h\"\n" + c_printing("OP")},
        {"looplou_LATE_201_902_op-1.h", "#define OP labs(a) + b\n"},
        {"Иван Стеков/main.c", narrow},
        {"=SUM(A1).c", right},
        {"spinner.c", c_program("for (volatile long i = 0; i < 20000000000 * (a == 1); ++i) {}\n"
                                "printf(\"%ld\\n\", a + b);")},
        {"flooder.c", c_program("for (int i = 0; i < 4000000; ++i) puts(\"flood\");")},
        {"crasher.c", c_program("fprintf(stderr, \"saw %ld\", a); abort();")},
        {"hog.c", c_program("volatile char* p = malloc(200 << 20);\n"
                            "for (int i = 0; i < 200 << 20; i += 4096) p[i] = 1;")},
        {"typo.c", "int main(void) { return <b>oops; }\n"},
        {"borrower.cpp", "#include \"reference/grid.hpp\"\n" + right},
        {"essayist.pdf", "%PDF-1.4"},
        {"forgetful/.DS_Store", ""},
        {"unlucky.zip", zip_of({{"main.c", right}}).substr(0, 60)},
        {"undecided/one.c", right},
        {"undecided/two.c", narrow},
        {"__MACOSX/._typo.c", "litter"},
    };
  }
};

TEST_F(Batch, GradesAMotleyClass) {
  folder.write("class.zip", zip_of(motley_class()));
  folder.write("roster.csv",
               "\xEF\xBB\xBF"
               "Class 7b;;\r\n;;\r\nSurname;First name;ID number\r\nByte;Ada;S1\r\nZip;Zoë;S2\r\n"
               "Loop;Lou;S3\r\n;;\r\nAway;Al;S4\r\n");
  const Finished run = batch({"sum", "class.zip", "--roster", "roster.csv", "--junit"});
  ASSERT_EQ(run.exit_code, 0) << run.err;
  EXPECT_EQ(run.err, "");
  EXPECT_THAT(run.out,
              ::testing::HasSubstr("18 students: 13 marked, 3 for you to look at, 2 missing"));
  EXPECT_EQ(grades({"status", "verdict", "mark", "late"}), (Grades{{"Ada Byte", "graded AC 100"},
                                                                   {"Bo Bit", "graded WA 75"},
                                                                   {"李小栈", "graded AC 100"},
                                                                   {"Zoë Zip", "graded AC 100"},
                                                                   {"Lou Loop", "graded WA 75 yes"},
                                                                   {"Иван Стеков", "graded WA 75"},
                                                                   {"'=SUM(A1)", "graded AC 100"},
                                                                   {"spinner", "graded TLE 75"},
                                                                   {"flooder", "graded OLE 0"},
                                                                   {"crasher", "graded RTE 0"},
                                                                   {"hog", "graded MLE 0"},
                                                                   {"typo", "graded CE 0"},
                                                                   {"borrower", "graded CE 0"},
                                                                   {"essayist", "unreadable"},
                                                                   {"forgetful", "missing"},
                                                                   {"unlucky", "unreadable"},
                                                                   {"undecided", "ambiguous"},
                                                                   {"Al Away", "missing"}}));

  const auto json = results();
  EXPECT_EQ(json.size(), 18);
  EXPECT_EQ(json.at("Ada Byte").at("student_id"), "S1");
  EXPECT_EQ(json.at("crasher").at("tests").as_array().size(), 4);
  EXPECT_TRUE(json.at("undecided").at("verdict").is_null());
  pugi::xml_document junit;
  ASSERT_TRUE(junit.load_file((folder / "out/junit.xml").c_str()));
  EXPECT_EQ(junit.select_nodes("/testsuites/testsuite").size(), 18);
  EXPECT_EQ(junit.select_nodes("//testsuite[@name='Bo-Bit.sum'][@tests=4]//failure").size(), 1);
  EXPECT_THAT(folder.read("out/index.html"), ::testing::HasSubstr("<b>2 students</b>"));
  EXPECT_THAT(folder.read("out/feedback/typo.html"), ::testing::HasSubstr("&lt;b&gt;oops"));
  EXPECT_THAT(folder.read("out/feedback/crasher.html"), ::testing::HasSubstr("saw 1<"));

  for (const auto& [student, result] : json) {
    const std::string page = folder.read("out/" + std::string(result.at("feedback").as_string()));
    for (const char* secret : {"hush", "20000000", "4000000033", "765432", "1234567", "2345678"}) {
      EXPECT_THAT(page, ::testing::Not(::testing::HasSubstr(secret))) << student;
    }
    for (const auto& [other, unused] : json) {
      EXPECT_EQ(page.find(other) != std::string::npos, other == student) << student << other;
    }
  }
}

TEST_F(Batch, ASecondRunGradesOnlyWhatChanged) {
  write_below("class", {{"ada.c", unseen(c_printing("a + b"))},
                        {"bo.c", unseen(c_printing("a - b"))},
                        {"cy.c", unseen(c_printing("a"))}});
  ASSERT_EQ(batch({"sum", "class"}).exit_code, 0);
  const boost::json::value ada = results().at("ada");

  folder.write("class/bo.c", unseen(c_printing("b + a")));
  fs::remove(folder / "class/cy.c");
  EXPECT_THAT(batch({"sum", "class"}).out,
              ::testing::HasSubstr("1 program new or changed, 1 graded before"));
  EXPECT_EQ(results().at("ada"), ada);
  EXPECT_EQ(grades({"mark"}), (Grades{{"ada", "100"}, {"bo", "100"}}));
  EXPECT_FALSE(fs::exists(folder / "out/feedback/cy.html"));

  folder.write("sum/data/sample/1.ans", "4\n");
  batch({"sum", "class"});
  EXPECT_EQ(grades({"mark"}), (Grades{{"ada", "75"}, {"bo", "75"}}));
}

TEST_F(Batch, AClassmatesCopyWasNotGradedBefore) {
  const std::string program = unseen(c_printing("a + b"));
  write_below("class", {{"ada/main.c", program}, {"bo/main.c", program}});
  EXPECT_THAT(batch({"sum", "class", "-j", "1"}).out, Not(::testing::HasSubstr("graded before")));
  EXPECT_EQ(grades({"mark"}), (Grades{{"ada", "100"}, {"bo", "100"}}));
}

TEST_F(Batch, ATerminalShowsTheTimeLeftForWhatIsStillToGrade) {
  folder.write("class/ada.c", c_printing("a + b"));
  ASSERT_EQ(batch({"sum", "class"}).exit_code, 0);
  // An estimate needs a second to go by, so the machine code must be new to the cache as well.
  const std::string wait = "volatile long unseen = 0x" + random_hex(6) + "; usleep(300000);";
  folder.write("class/bo.c", "#include <unistd.h>\n" + c_program(wait));
  folder.write("class/cy.c", unseen(c_printing("a")));
  const Finished run = run_process(
      {"script", "-qec", shell_word(gavel_program().string()) + " batch sum class --out out -j 1",
       "/dev/null"},
      {.environment = {"TERM=xterm"}, .folder = folder.path()});
  ASSERT_EQ(run.exit_code, 0) << run.out;
  EXPECT_THAT(run.out, ::testing::ContainsRegex("grading .#+ +. 1/2  [0-9]+ (s|min) left"));
}

TEST_F(Batch, FilesFindEachOtherWhateverTheyAreCalled) {
  const std::string add = "long add(long a, long b) { return a + b; }\n";
  const std::string main = c_printing("add(a, b)");
  write_below("class",
              {{"ada/main.py", "from 计算 import add\nprint(add(*map(int, input().split())))\n"},
               {"ada/计算.py", "def add(a, b): return a + b\n"},
               {"bo/meine Lösung/main.c", "#include \"add.h\"\n" + main},
               {"bo/meine Lösung/add.h", add},
               {"bo/unused.h", ""},
               {"cy/main.c", "#include \"my add.c\"\n" + main},
               {"cy/my add.c", add},
               {"di/src/main.c", "#include\"../lib/add.c\"\n" + main},
               {"di/lib/add.c", add},
               {"ed/main.c", "// #include \"add.c\"\nlong add(long, long);\n" + main},
               {"ed/add.c", add}});
  ASSERT_EQ(batch({"sum", "class"}).exit_code, 0);
  EXPECT_EQ(grades({"verdict"}),
            (Grades{{"ada", "AC"}, {"bo", "AC"}, {"cy", "AC"}, {"di", "AC"}, {"ed", "AC"}}));
}

TEST_F(Batch, AnAssignmentOfSeveralProblemsHasATotal) {
  add_sum_problem("week/sum");
  write_below("week/product", {{"problem.yaml",
                                "problem_format_version: 2025-09\nname: Product\ntype: scoring\n"
                                "limits: {time_limit: 1}\n"},
                               {"data/secret/test_group.yaml", "max_score: 50\n"},
                               {"data/secret/large/test_group.yaml", "max_score: 30\n"},
                               {"data/secret/large/1.in", "100000 100000\n"},
                               {"data/secret/large/1.ans", "10000000000\n"},
                               {"data/secret/small/test_group.yaml", "max_score: 20\n"},
                               {"data/secret/small/1.in", "2 3\n"},
                               {"data/secret/small/1.ans", "6\n"}});
  write_below("class", {{"ada/Sum.c", c_printing("a + b")},
                        {"ada/product/main.c", c_printing("a * b")},
                        {"bo_product.c", c_printing("(int)(a * b)")},
                        {"cy/sum.c", c_printing("a + b")},
                        {"cy/second.c", c_printing("a * b")}});
  const Finished run = batch({"week", "class"});
  ASSERT_EQ(run.exit_code, 0) << run.err;
  EXPECT_EQ(grades({"product", "sum", "total", "max_total"}),
            (Grades{{"ada", "50 100 150 150"}, {"bo", "20 20 150"}, {"cy", "100 150"}}));
  EXPECT_THAT(grades({"note"}).at("cy"), ::testing::HasSubstr("second.c"));
}

TEST_F(Batch, ExplainsWithASmallInputOfItsOwn) {
  write_below("sum", {{"input.yaml", "vars: {a: -10^10..10^10, b: -10^10..10^10}\ninput: [a b]\n"},
                      {"submissions/accepted/sum.c", c_printing("a + b")},
                      {"tests.yaml", "tests:\n  any: {random: {a: 1000..9999}}\n"}});
  write_below("class", {{"ada.c", c_printing("a + b")}, {"bo.c", c_printing("labs(a) + b")}});
  const Finished run = batch({"sum", "class", "--explain", "--budget", "60"});
  ASSERT_EQ(run.exit_code, 0) << run.err;
  EXPECT_TRUE(results().at("ada").at("counterexample").is_null());
  EXPECT_EQ(results().at("bo").at("counterexample").at("input"), "-1 0\n");
  EXPECT_THAT(folder.read("out/feedback/bo.html"), ::testing::HasSubstr("<pre>\n-1 0\n</pre>"));
}

TEST_F(Batch, FindsACounterexampleAnewOnceAValidatorRefusesIt) {
  write_below("sum", {{"input.yaml", "vars: {a: -10^10..10^10, b: -10^10..10^10}\ninput: [a b]\n"},
                      {"submissions/accepted/sum.c", c_printing("a + b")}});
  folder.write("class/bo.c", c_printing("labs(a) + b"));
  const auto explained = [&] {
    batch({"sum", "class", "--explain", "--budget", "60"});
    return results().at("bo").at("counterexample").at("input");
  };
  EXPECT_EQ(explained(), "-1 0\n");
  folder.write("sum/input_validators/nonzero.c", c_program("return b != 0 ? 42 : 43;"));
  EXPECT_THAT(explained().as_string().c_str(), ::testing::MatchesRegex("-1 -?1\n"));
}

TEST_F(Batch, SaysWhenItCannotExplain) {
  folder.write("class/bo.c", c_printing("a"));
  const Finished run = batch({"sum", "class", "--explain"});
  EXPECT_EQ(run.exit_code, 0);
  EXPECT_THAT(run.err, ::testing::HasSubstr("--explain cannot make new inputs"));
}

TEST_F(Batch, AFailingCheckerGivesNoMarkAndExitCodeThree) {
  folder.write("sum/output_validator/check.c",
               "#include <stdio.h>\n"
               "int main(void) { long x = 0; scanf(\"%ld\", &x); return x == 13 ? 1 : 42; }\n");
  write_below("class", {{"ada.c", c_printing("a + b")}, {"bo.c", c_printing("13")}});
  EXPECT_EQ(batch({"sum", "class"}).exit_code, 3);
  EXPECT_EQ(grades({"verdict", "mark"}), (Grades{{"ada", "AC 100"}, {"bo", "JE"}}));
}

TEST_F(Batch, AMissingToolchainIsThatStudentsRowAlone) {
  const fs::path languages = folder.write("languages.yaml", "languages:\n  go: {tools: [no-go]}\n");
  write_below("class", {{"ada.c", c_printing("a + b")}, {"bo.go", "func main() {}\n"}});
  const Finished run = run_gavel(
      {"batch", "sum", "class", "--out", "out"},
      {.environment = {"GAVEL_LANGUAGES=" + languages.string()}, .folder = folder.path()});
  ASSERT_EQ(run.exit_code, 0) << run.err;
  EXPECT_EQ(grades({"status", "mark"}), (Grades{{"ada", "graded 100"}, {"bo", "unreadable"}}));
}

TEST_F(Batch, TheTeachersOwnFilesInTheClassFolderAreNoStudents) {
  folder.write("ada.c", c_printing("a + b"));
  folder.write("roster.csv", "name\nada\n");
  for (int run = 0; run < 2; ++run) {
    ASSERT_EQ(batch({"sum", ".", "--roster", "roster.csv"}).exit_code, 0);
    EXPECT_EQ(grades({"mark"}), (Grades{{"ada", "100"}}));
  }
}

TEST_F(Batch, BadUsageNamesItsCause) {
  write_below(".", {{"class/ada.c", ""}, {"empty/.keep", ""}, {"cut.zip", "PK"}, {"r.csv", "Al"}});
  const std::vector<std::pair<std::vector<std::string>, std::string>> cases = {
      {{"sum", "nowhere"}, "nowhere"},
      {{"sum", "empty"}, "no students' files"},
      {{"sum", "cut.zip"}, "not an archive"},
      {{"sum", "out"}, "among the students' files"},
      {{"sum", "class", "--roster", "r.csv"}, "no row names the columns"},
      {{"sum", "class", "--language", "klingon"}, "klingon"},
  };
  for (const auto& [args, cause] : cases) {
    const Finished run = batch(args);
    EXPECT_EQ(run.exit_code, 2) << cause;
    EXPECT_THAT(run.err, ::testing::HasSubstr(cause));
  }
}

TEST_F(Batch, AFailedProgramThatCouldStartElsewhereSaysSo) {
  write_below("class/ada",
              {{"demo.py", "import add\nprint(0)"},
               {"add.py", "if __name__ == '__main__':\n  print(sum(map(int, input().split())))"}});
  ASSERT_EQ(batch({"sum", "class"}).exit_code, 0);
  EXPECT_THAT(folder.read("out/grades.csv"), ::testing::HasSubstr("add.py"));
}

TEST_F(Batch, WarnsOfAMisspeltLimit) {
  folder.write("sum/problem.yaml", "limits: {time_limit: 1, memroy: 64}\n");
  folder.write("class/ada.c", c_printing("a + b"));
  EXPECT_THAT(batch({"sum", "class"}).err, ::testing::HasSubstr("Did you mean 'memory'?"));
}

}  // namespace
}  // namespace gavel::testing
