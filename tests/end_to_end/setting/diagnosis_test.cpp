#include <boost/json/parse.hpp>
#include <gmock/gmock.h>

#include "tests/support/gavel_in.hpp"
#include "tests/support/sum_problem.hpp"

namespace gavel::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::StartsWith;

/// Its twist stands on line 9.
const std::string kDividesByZero = sum_solution("volatile int share = a[0] / (n - 2);");

std::string text_at(const Finished& run, const std::string& pointer) {
  return boost::json::parse(run.out).at_pointer(pointer).as_string().c_str();
}

TEST(Diagnosis, ReachesTheTerminalAndJson) {
  const Folder folder(sum_problem({{"mine.c", kDividesByZero}}));
  EXPECT_THAT(gavel_in(folder, {"stress", ".", "mine.c", "--budget", "300"}).out,
              HasSubstr("--- why ---\nmine.c:9: division by zero\n"));
  EXPECT_THAT(text_at(gavel_in(folder, {"stress", ".", "mine.c", "--budget", "300", "--json"}),
                      "/counterexample/diagnosis"),
              StartsWith("mine.c:9: division by zero"));
}

TEST(Diagnosis, NeedsNeitherASpecNorAReference) {
  const Folder folder(
      {{"tests/1.in", "2\n3 4\n"}, {"tests/1.out", "7\n"}, {"mine.c", kDividesByZero}});
  const Finished run =
      gavel_in(folder, {"grade", "tests", "mine.c", "--time-limit", "5", "--explain", "--json"});
  EXPECT_EQ(text_at(run, "/results/0/counterexample/input"), "2\n3 4\n");
  EXPECT_THAT(text_at(run, "/results/0/counterexample/diagnosis"),
              StartsWith("mine.c:9: division"));
}

TEST(Diagnosis, ReachesFeedbackPagesAsTextAndSurvivesTheCache) {
  Files files = {{"class/bo.py", "input(); raise ValueError('<b>')\n"},
                 {"class/cy.c", sum_solution("printf(\" \");")}};
  for (const auto& [name, text] : sum_problem()) files["sum/" + name] = text;
  const Folder folder(files);
  for (int round = 0; round < 2; ++round) {
    gavel_in(folder, {"batch", "sum", "class", "--out", "out", "--checker", "exact", "--explain",
                      "--budget", "60"});
    EXPECT_THAT(folder.read("out/feedback/bo.html"), HasSubstr("bo.py:1: ValueError: &lt;b&gt;"));
    EXPECT_THAT(folder.read("out/feedback/cy.html"),
                AllOf(HasSubstr("only in its spaces"), HasSubstr("<pre>\n·7↵\n</pre>"),
                      HasSubstr("<pre>\n·0↵\n</pre>"), HasSubstr("· is a space")));
  }
}

/// The interactor greets with an escape sequence, and wants to hear its input, twice over.
Files echo_game() {
  return {{"game/problem.yaml",
           "problem_format_version: 2025-09\nname: Echo\ntype: [interactive, multi-pass]\n"
           "limits: {time_limit: 5}\n"},
          {"game/data/sample/1.in", "first\n"},
          {"game/data/sample/1.ans", ""},
          {"game/output_validator/judge.py", R"(import sys
word = open(sys.argv[1]).read()
print("\x1b[2J" + word, end="", flush=True)
if sys.stdin.readline() != word: sys.exit(43)
if word == "first\n": open(sys.argv[3] + "nextpass.in", "w").write("second\n")
sys.exit(42)
)"},
          {"class/bo.py", "input(); print('first')\n"}};
}

TEST(Dialogue, OfSeveralPassesIsShownInGradeAndOnFeedbackPages) {
  const Folder folder(echo_game());
  EXPECT_EQ(text_at(gavel_in(folder, {"grade", "game", "class/bo.py", "--json"}),
                    "/results/0/tests/0/dialogue"),
            "<\x1b[2Jfirst\n>first\n---\n<\x1b[2Jsecond\n>first\n");
  const std::string shown = "interactor: \\x1b[2Jsecond\n";
  EXPECT_THAT(gavel_in(folder, {"grade", "game", "class/bo.py"}).out, HasSubstr(shown));
  for (int round = 0; round < 2; ++round) {
    gavel_in(folder, {"batch", "game", "class", "--out", "out"});
    EXPECT_THAT(folder.read("out/feedback/bo.html"), HasSubstr("(next pass)\n" + shown));
  }
}

TEST(Play, GoesThroughThePassesAndKeepsEscapeSequencesOffTheTerminal) {
  const Folder folder(echo_game());
  const Finished run = gavel_in(folder, {"grade", "game", "--play"}, "first\n");
  EXPECT_EQ(run.exit_code, 1) << run.err;
  EXPECT_THAT(run.out, HasSubstr("\\x1b[2Jfirst\nPass 2\n\\x1b[2Jsecond\n\nWA on sample/1"));
}

TEST(Play, IsRefusedWithASubmissionOrWithoutAnInteractor) {
  const Folder folder(sum_problem());
  for (const auto& [args, complaint] :
       {std::pair<std::vector<std::string>, std::string>{{"grade", ".", "--play"}, "no interactor"},
        {{"grade", ".", "a.c", "--play"}, "takes no SUBMISSION"},
        {{"grade", "."}, "SUBMISSION is required"}}) {
    const Finished run = gavel_in(folder, args);
    EXPECT_EQ(run.exit_code, 2);
    EXPECT_THAT(run.err, HasSubstr(complaint));
  }
}

}  // namespace
}  // namespace gavel::testing
