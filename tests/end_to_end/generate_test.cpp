#include <gmock/gmock.h>

#include "tests/support/process.hpp"
#include "tests/support/sum_problem.hpp"

namespace gavel::testing {
namespace {

using ::testing::HasSubstr;

/// Prints an array of the one number that `expression` gives.
std::string generator_of(const std::string& expression) {
  return "#include <stdio.h>\n#include <stdlib.h>\n#include <sys/random.h>\n"
         "int noise(void) { unsigned n = 0; getrandom(&n, sizeof n, 0); return n % 1000; }\n"
         "int main(int argc, char** argv) { printf(" +
         expression + "); }\n";
}

class GenerateCommand : public ::testing::Test {
 protected:
  GenerateCommand() {
    problem_.write("generators/one.c", generator_of(R"("1\n%s\n", argv[1])"));
    plan("a: {run: one.c 5}, b: {random: {n: 3}}");
  }

  void plan(const std::string& tests) const {
    problem_.write("tests.yaml", "tests: {" + tests + "}");
  }

  Finished generate(std::vector<std::string> words = {}, const ProcessOptions& options = {}) const {
    words.insert(words.begin(), {"generate", problem_.path()});
    return run_gavel(words, options);
  }

  Folder problem_{sum_problem()};
};

TEST_F(GenerateCommand, WritesInputsAnswersAndTheLockOnce) {
  EXPECT_THAT(generate().out, HasSubstr("4 files written"));
  EXPECT_EQ(problem_.read("data/secret/a.in"), "1\n5\n");
  EXPECT_EQ(problem_.read("data/secret/a.ans"), "5\n");
  EXPECT_THAT(problem_.read("tests.lock"), HasSubstr("version: 1\n"));
  EXPECT_THAT(generate().out, HasSubstr("0 files written"));
}

TEST_F(GenerateCommand, ChangesALockedTestOnlyWhenToldTo) {
  generate();
  const std::string lock = problem_.read("tests.lock");
  plan("a: {run: one.c 6}, b: {random: {n: 3}}");
  const Finished refused = generate();
  EXPECT_EQ(refused.exit_code, 1);
  EXPECT_THAT(refused.err, HasSubstr("--update"));
  EXPECT_EQ(problem_.read("tests.lock"), lock);
  EXPECT_EQ(problem_.read("data/secret/a.ans"), "5\n");

  EXPECT_THAT(generate({"--update"}).out, HasSubstr("2 files written"));
  EXPECT_EQ(problem_.read("data/secret/a.ans"), "6\n");
}

TEST_F(GenerateCommand, SaysHowToReplaceAnEmptyLock) {
  problem_.write("tests.lock", "");
  EXPECT_THAT(generate().err, HasSubstr("generate --update"));
  EXPECT_EQ(generate({"--update"}).exit_code, 0);
}

TEST_F(GenerateCommand, RemovesOnlyWhatItWrote) {
  generate();
  problem_.write("data/secret/notes.txt", "mine");
  problem_.write("data/secret/mine.in", "1\n9\n");
  problem_.write("data/secret/mine.ans", "9\n");
  plan("a: {run: one.c 5}");
  EXPECT_EQ(generate({"--update"}).exit_code, 0);
  EXPECT_FALSE(fs::exists(problem_ / "data/secret/b.in"));
  EXPECT_EQ(problem_.read("data/secret/notes.txt"), "mine");
  EXPECT_EQ(problem_.read("data/secret/mine.in"), "1\n9\n");
}

TEST_F(GenerateCommand, OverwritesNothingOfTheUsers) {
  generate();
  problem_.write("data/secret/a.in", "1\n7\n");
  const Finished run = generate({"--update"});
  EXPECT_EQ(run.exit_code, 2);
  EXPECT_THAT(run.err, HasSubstr("a.in"));
  EXPECT_EQ(problem_.read("data/secret/a.in"), "1\n7\n");
}

TEST_F(GenerateCommand, GivesTheSameBytesFromAnotherCacheAndFolder) {
  generate();
  const Folder other;
  const Finished run = generate({"--out", other / "data", "-j", "1"},
                                {{"GAVEL_CACHE_DIR=" + (other / "cache").native()}});
  EXPECT_EQ(run.exit_code, 0) << run.err;
  EXPECT_EQ(other.read("data/secret/b.in"), problem_.read("data/secret/b.in"));
}

TEST_F(GenerateCommand, ReportsAGeneratorThatIsNotDeterministic) {
  problem_.write("generators/one.c",
                 generator_of(R"("4\n%d %d %d %d\n", noise(), noise(), noise(), noise())"));
  generate();
  const Folder cache;
  const Finished run = generate({}, {{"GAVEL_CACHE_DIR=" + cache.path().native()}});
  EXPECT_EQ(run.exit_code, 1);
  EXPECT_THAT(run.err, HasSubstr("not deterministic"));
}

TEST_F(GenerateCommand, ValidatesWhatAProgramGenerates) {
  plan("a: {run: one.c 1001}");
  const Finished run = generate();
  EXPECT_EQ(run.exit_code, 2);
  EXPECT_THAT(run.err, ::testing::AllOf(HasSubstr("tests.yaml:1"), HasSubstr("1001")));
  EXPECT_FALSE(fs::exists(problem_ / "data/secret"));
}

}  // namespace
}  // namespace gavel::testing
