#include "judge/base/text.hpp"
#include "tests/end_to_end/batch_fixture.hpp"

namespace gavel::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

class BatchBugs : public BatchFixture {
 protected:
  std::string bug_of(const std::string& student) const {
    const boost::json::value bug = results().at(student).at("bug");
    return bug.is_null() ? "" : std::string(bug.as_string());
  }
};

TEST_F(BatchBugs, ProgramsThatFailTheSameTestsAreGroupedByWhatTheyPrint) {
  write_below("class", {{"ada.c", c_printing("a - b")},
                        {"bo.py", "a, b = map(int, input().split())\nprint('', a - b)\n"},
                        {"cy.c", c_printing("a * b")},
                        {"di.c", c_printing("a + b")},
                        {"ed.c", c_printing("first")},
                        {"flo.c", "\n" + c_printing("second")},
                        {"gus.c", c_printing("a +")}});
  EXPECT_THAT(batch({"sum", "class"}).out, HasSubstr("6 wrong programs in 4 groups"));
  EXPECT_EQ(bug_of("ada"), bug_of("bo"));
  EXPECT_EQ(bug_of("ed"), bug_of("flo"));
  EXPECT_EQ(bug_of("di"), "");
  const std::string page = folder.read("out/index.html");
  EXPECT_THAT(page, HasSubstr("Input (test sample/1)</h4><pre>\n1 2\n"));
  EXPECT_THAT(page, HasSubstr("Printed</h4><pre>\n2\n"));
  EXPECT_LT(page.find("(long)(a * b)"), page.find("id=\"marks\""));
}

TEST_F(BatchBugs, PromptsAroundTheRightResultAreOneBug) {
  write_below("class", {{"ada.c", c_program("printf(\"Sum: %ld\", a + b);")},
                        {"bo.c", c_program("printf(\"It is %ld\", a + b);")},
                        {"cy.c", c_program("printf(\"Sum: %ld\", labs(a) + b);")}});
  EXPECT_THAT(batch({"sum", "class"}).out, HasSubstr("3 marks would rise if prompts and labels"));
  EXPECT_EQ(bug_of("ada"), bug_of("bo"));
  EXPECT_NE(bug_of("ada"), bug_of("cy"));
  EXPECT_THAT(folder.read("out/index.html"), HasSubstr("Sum: 7654322"));
}

TEST_F(BatchBugs, NewInputsTellApartWhatTheTestsCannot) {
  // Both print 4 for the only test.
  write_below("twice", {{"data/secret/1.in", "1\n"},
                        {"data/secret/1.ans", "2\n"},
                        {"submissions/accepted/twice.py", "print(2 * int(input()))\n"},
                        {"input.yaml", "vars: {n: 1..9}\ninput: [n]\n"},
                        {"tests.yaml", "tests:\n  one: {random: {n: 1}}\n"}});
  write_below("class", {{"ada.py", "print(4 * int(input()))\n"}, {"bo.py", "print(4)\n"}});
  const Finished run = batch({"twice", "class", "--time-limit", "2"});
  ASSERT_EQ(run.exit_code, 0) << run.err;
  EXPECT_NE(bug_of("ada"), bug_of("bo"));
  EXPECT_THAT(folder.read("out/index.html"), HasSubstr("but differ on another input"));
}

TEST_F(BatchBugs, ACommentReachesItsGroupAndLaterHandIns) {
  write_below("class", {{"ada.c", c_printing("labs(a) + b")}, {"bo.c", c_printing("a - b")}});
  ASSERT_EQ(batch({"sum", "class"}).exit_code, 0);
  const std::string heading = "[" + bug_of("ada") + ", 1 student]\n";
  const std::string typed =
      replaced(folder.read("out/comments.txt"), heading, heading + "What if a < 0?\n");
  folder.write("out/comments.txt", typed);

  write_below("class", {{"cy.c", c_printing("b + (a < 0 ? -a : a)")}, {"di.c", c_printing("0")}});
  EXPECT_EQ(batch({"sum", "class"}).err, "");
  for (const std::string student : {"ada", "bo", "cy", "di"}) {
    const std::string page = folder.read("out/feedback/" + student + ".html");
    EXPECT_EQ(page.find("What if a &lt; 0?") != std::string::npos,
              student == "ada" || student == "cy");
    EXPECT_THAT(page, Not(HasSubstr("765432")));
  }
  EXPECT_THAT(folder.read("out/index.html"), HasSubstr("hidden test secret/hush-negative"));

  write_below("class", {{"ada.c", c_printing("a + b")}, {"cy.c", c_printing("a + b")}});
  EXPECT_THAT(batch({"sum", "class"}).err, HasSubstr("reaches nobody"));
  EXPECT_THAT(folder.read("out/comments.txt"), ::testing::StartsWith(typed));
}

TEST_F(BatchBugs, UnitTestsGroupByTheTestsThatFail) {
  write_below("twice", {{"gavel.yaml", "unit_tests: test_twice.py\npoints: {test_three: 4}\n"},
                        {"test_twice.py",
                         "from twice import twice\n"
                         "def test_zero(): assert twice(0) == 0\n"
                         "def test_three(): assert twice(3) == 6\n"},
                        {"submissions/accepted/twice.py", "def twice(n): return 2 * n\n"}});
  write_below("class", {{"ada/twice.py", "def twice(n): return n * n\n"},
                        {"bo/twice.py", "def twice(n): return n\n"}});
  const Finished run = batch({"twice", "class"});
  EXPECT_THAT(run.out, HasSubstr("2 wrong programs in 1 group")) << run.err;
  EXPECT_EQ(grades({"mark", "max_mark"}), (Grades{{"ada", "1 5"}, {"bo", "1 5"}}));
  const std::string page = folder.read("out/feedback/ada.html");
  for (const char* shown : {"<code>test_three</code>", ">0 / 4<", "assert 9 == 6"})
    EXPECT_THAT(page, HasSubstr(shown));
}

TEST_F(BatchBugs, AShownTestIsShownWhole) {
  write_below("count", {{"1.in", "9\n"}, {"1.out", "1\n2\n3\n4\n5\n6\n7\n8\n9\n"}});
  folder.write("class/ada.py", "for i in range(int(input())): print(i)\n");
  EXPECT_THAT(batch({"count", "class"}).out, HasSubstr("write `shown_tests: [1]` in gavel.yaml"));
  folder.write("count/gavel.yaml", "shown_tests: [1]\n");
  EXPECT_THAT(batch({"count", "class"}).out, Not(HasSubstr("shown_tests")));
  EXPECT_THAT(folder.read("out/feedback/ada.html"),
              HasSubstr("<pre>\n0\n1\n2\n3\n4\n5\n6\n7\n8\n</pre>"));
}

TEST_F(BatchBugs, SpacingIsPointedOutAndThenCounts) {
  write_below("class",
              {{"ada.c", c_printing("a + b")}, {"bo.c", c_program("printf(\" %ld\\n\", a + b);")}});
  EXPECT_THAT(batch({"sum", "class"}).out,
              HasSubstr("1 mark would fall if spacing had to be exact"));
  folder.write("sum/gavel.yaml", "spacing: 50%\n");
  EXPECT_THAT(batch({"sum", "class"}).out,
              HasSubstr("1 mark would rise if outputs were compared word"));
  EXPECT_EQ(grades({"mark", "result"}),
            (Grades{{"ada", "100 accepted"}, {"bo", "50 right apart from spacing"}}));
}

TEST_F(BatchBugs, SimilarProgramsAreShownToTheTeacherAlone) {
  const std::string program = c_program("while (b > 0) { ++a; --b; } printf(\"%ld\\n\", a);");
  write_below("class", {{"ada.c", program}, {"bo.c", program}});
  ASSERT_EQ(batch({"sum", "class"}).exit_code, 0);
  EXPECT_THAT(folder.read("out/index.html"), HasSubstr("href=\"similarity.html#pair-1\""));
  EXPECT_THAT(folder.read("out/similarity.html"), HasSubstr("while"));
  EXPECT_THAT(lowercase(folder.read("out/feedback/ada.html")), Not(HasSubstr("similar")));
}

}  // namespace
}  // namespace gavel::testing
