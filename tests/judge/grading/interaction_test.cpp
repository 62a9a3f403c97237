#include <gmock/gmock.h>

#include "judge/base/text.hpp"
#include "tests/support/judging.hpp"
#include "tests/support/modes.hpp"

namespace gavel::testing {
namespace {

/// Answers each number with itself. 0 ends the game well, and anything negative is wrong.
const std::string kEcho =
    "for (int n; scanf(\"%d\", &n) == 1 && n >= 0; fflush(stdout)) {"
    "  if (n == 0) return 42;"
    "  printf(\"%d\\n\", n);"
    "} return 43;";
const std::string kAsk =
    "int ask(int n) { printf(\"%d\\n\", n); fflush(stdout); return scanf(\"%d\", &n) == 1; }";

class Interaction : public InEveryMode {
 protected:
  static std::string summary(const std::string& solution, const std::string& interactor = kEcho) {
    Problem problem = problem_of("", "");
    problem.limits.time = from_seconds(0.3);
    problem.interactor = {c_program(interactor)};
    return summary_of(grade(problem, c_program(solution, kAsk), {}, engine()));
  }
  static std::string verdict(const std::string& solution, const std::string& interactor = kEcho) {
    return split_words(summary(solution, interactor)).at(0);
  }
};
GAVEL_IN_EVERY_MODE(Interaction);

TEST_P(Interaction, AGoodGameIsAccepted) { EXPECT_EQ(summary("ask(1); ask(2); ask(0);"), "AC"); }

TEST_P(Interaction, ARejectionStandsWhateverFollows) {
  EXPECT_EQ(verdict("if (!ask(-1)) abort();"), "WA");
  EXPECT_EQ(verdict("ask(-1);" + kSpin), "WA");
}

TEST_P(Interaction, AFailureAfterAcceptanceStillCounts) {
  EXPECT_EQ(verdict("ask(0); abort();"), "RTE");
  EXPECT_EQ(verdict("ask(0);" + kSpin), "TLE");
}

TEST_P(Interaction, LeavingEarlyIsTheSolutionsFault) {
  const std::string talker = "for (int i = 0; i < 1000000; ++i) puts(\"12345\");" + kEcho;
  EXPECT_EQ(verdict("", talker), "WA");
  EXPECT_EQ(verdict("return 1;", talker), "RTE");
  EXPECT_EQ(verdict("ask(1); abort();"), "RTE");
}

TEST_P(Interaction, NeverReadingTheRepliesIsTle) {
  EXPECT_EQ(verdict("for (int i = 0; i < 9000000; ++i) puts(\"123456789\");"), "TLE");
}

TEST_P(Interaction, EndlessQueriesAreTle) {
  EXPECT_EQ(verdict("while (clock() < 30 * CLOCKS_PER_SEC) ask(1);"), "TLE");
}

TEST_P(Interaction, AQueryThatIsNeverFlushedIsTleWithAHint) {
  EXPECT_THAT(summary("alarm(60); puts(\"1\"); getchar();"),
              ::testing::AllOf(::testing::StartsWith("TLE"), ::testing::HasSubstr("flush")));
}

TEST_P(Interaction, AClosedOutputIsTheOtherPartysEndOfInput) {
  const std::string read_all = "while (getchar() != EOF) {}";
  EXPECT_EQ(summary(read_all + "puts(\"0\");", "puts(\"1\"); fclose(stdout);" + kEcho), "AC");
  EXPECT_EQ(summary("fclose(stdout);" + read_all, read_all + "puts(\"1\"); return 42;"), "AC");
}

TEST_P(Interaction, ACrashAfterClosingTheOutputIsRte) {
  EXPECT_EQ(verdict("fclose(stdout); getchar(); abort();"), "RTE");
}

TEST_P(Interaction, AnInteractorThatCrashesIsJe) {
  EXPECT_EQ(verdict("if (!ask(1)) abort();", "getchar(); abort();"), "JE");
}

}  // namespace
}  // namespace gavel::testing
