#include <boost/json.hpp>
#include <gmock/gmock.h>

#include "judge/base/text.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/process.hpp"
#include "tests/support/sum_problem.hpp"

namespace gavel::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

class GradeCommand : public ::testing::Test {
 protected:
  Finished grade(std::vector<std::string> words, const ProcessOptions& options = {}) const {
    words.insert(words.begin(), {"grade", problem_.path()});
    return run_gavel(words, options);
  }
  std::string solution(const std::string& name, const std::string& twist = "") const {
    return work_.write(name, sum_solution(twist));
  }

  Folder problem_{sum_problem()};
  Folder work_;
};

TEST_F(GradeCommand, AcceptsAndLeavesTheProblemUntouched) {
  const Finished run = grade({solution("right.c")});
  EXPECT_EQ(run.exit_code, 0);
  EXPECT_THAT(run.out, AllOf(HasSubstr("AC"), Not(HasSubstr("\x1b"))));
  EXPECT_EQ(run.err, "");
  EXPECT_FALSE(fs::exists(problem_ / "data/secret"));
  EXPECT_FALSE(fs::exists(problem_ / "tests.lock"));
}

TEST_F(GradeCommand, ExplainsAFailureAndGivesACommandThatRepeatsIt) {
  const Finished run = grade({solution("it's wrong.c", "sum += n == 3;")});
  EXPECT_EQ(run.exit_code, 1);
  EXPECT_THAT(run.out, HasSubstr("line 1, token 1: expected 7, got 8"));

  const std::string lead = "To repeat this test: ";
  const std::string command = split(run.out.substr(run.out.find(lead) + lead.size()), '\n')[0];
  const Finished again = run_process({"sh", "-c", command + " --json"});
  EXPECT_EQ(again.exit_code, 1) << again.err;
  const boost::json::value tests = boost::json::parse(again.out).at_pointer("/results/0/tests");
  EXPECT_EQ(tests.as_array().size(), 1);
  EXPECT_EQ(tests.at(0).at("name"), "sample/1");
}

TEST_F(GradeCommand, PrintsTheFixedJsonFields) {
  const Finished run =
      grade({solution("right.c"), solution("wrong.c", "++sum;"), solution("bad.c", "?"), "--json"});
  EXPECT_EQ(run.exit_code, 1);
  const boost::json::value json = boost::json::parse(run.out);
  EXPECT_EQ(json.at("version"), 1);
  const boost::json::value& wrong = json.at("results").at(1);
  const boost::json::value expected = boost::json::parse(R"({"submission": "wrong.c",
      "language": "c", "status": "graded", "verdict": "WA", "score": null, "max_score": null,
      "groups": [], "compile_log": ""})");
  for (const auto& [key, value] : expected.as_object()) EXPECT_EQ(wrong.at(key), value) << key;
  EXPECT_EQ(wrong.at("problem"), problem_.path().filename().c_str());
  for (const char* key : {"cpu_ms", "wall_ms", "memory_kib"}) {
    EXPECT_GT(wrong.at("tests").at(0).at(key).to_number<double>(), 0) << key;
  }
  EXPECT_EQ(wrong.at_pointer("/tests/0/message"), "line 1, token 1: expected 7, got 8");
  EXPECT_EQ(json.at_pointer("/results/0/verdict"), "AC");
  EXPECT_EQ(json.at_pointer("/results/2/verdict"), "CE");
}

TEST_F(GradeCommand, TakesFoldersAndReadyExecutables) {
  const std::string file = solution("folder/main.c");
  ASSERT_EQ(run_process({"gcc", file, "-o", work_ / "ready"}).exit_code, 0);
  const Finished run = grade({work_ / "folder", work_ / "ready"});
  EXPECT_EQ(run.exit_code, 0) << run.out << run.err;
}

TEST_F(GradeCommand, ShowsOutputThatIsNotTextAsEscapes) {
  const std::string noisy =
      solution("noisy.c", R"(printf("\033[2J\377"); fputs("\033c", stderr);)");
  EXPECT_THAT(grade({noisy}).out, AllOf(HasSubstr("\\x1b[2J\\xff"), Not(HasSubstr("\x1b"))));
  EXPECT_NO_THROW(boost::json::parse(grade({noisy, "--json"}).out));
}

TEST_F(GradeCommand, ExitsWith3ForAJudgeErrorOrAHostFault) {
  const std::string right = solution("right.c");
  const Finished no_cache = grade({right}, {{"GAVEL_CACHE_DIR=" + right + "/cache"}});
  EXPECT_EQ(no_cache.exit_code, 3);
  EXPECT_THAT(no_cache.err, HasSubstr("GAVEL_CACHE_DIR"));

  problem_.write("output_validator/check.c", "int main(void) { return 5; }");
  const Finished run = grade({right});
  EXPECT_EQ(run.exit_code, 3);
  EXPECT_THAT(run.out, AllOf(HasSubstr("JE"), HasSubstr("exit code 5")));
}

TEST_F(GradeCommand, RefusesBadInputWithOneMessage) {
  auto expect_refusal = [&](const std::vector<std::string>& words, const std::string& message) {
    const Finished run = grade(words);
    EXPECT_EQ(run.exit_code, 2) << message;
    EXPECT_EQ(run.out, "");
    EXPECT_THAT(run.err, HasSubstr(message));
    EXPECT_EQ(split(trimmed(run.err), '\n').size(), 2) << run.err;
  };
  const std::string right = solution("right.c");
  expect_refusal({work_ / "absent.c"}, "absent.c");
  expect_refusal({solution("a.cobol")}, "--language");
  expect_refusal({right, "--language", "klingon"}, "klingon");
  expect_refusal({right, "--time-limit", "0"}, "--time-limit");
  problem_.write("problem.yaml", sum_problem_yaml("time_limit: -1"));
  expect_refusal({right}, "problem.yaml:4");
  problem_.write("problem.yaml", "name: Sum\nlimits: [\n");
  expect_refusal({right}, "problem.yaml:");
}

TEST_F(GradeCommand, SharesACacheWithOthersAtTheSameTime) {
  const std::vector<std::string> words = {gavel_program(), "grade", problem_.path(),
                                          solution("right.c")};
  const ProcessOptions cold{{"GAVEL_CACHE_DIR=" + (work_ / "cache").native()}};
  Process first(words, cold);
  Process second(words, cold);
  EXPECT_EQ(run_process(words, cold).exit_code, 0);
  EXPECT_EQ(first.wait().exit_code, 0);
  EXPECT_EQ(second.wait().exit_code, 0);

  for (const auto& entry : fs::recursive_directory_iterator(work_ / "cache")) {
    if (entry.is_regular_file()) fs::resize_file(entry, entry.file_size() / 2);
  }
  EXPECT_EQ(run_process(words, cold).exit_code, 0);
}

TEST(DoctorCommand, TriesEachProtectionAndSaysHowToGetALanguage) {
  const Folder folder;
  const std::string languages =
      folder.write("languages.yaml", "languages:\n  pascal: {tools: no-such-compiler}\n");
  const Finished run = run_gavel({"doctor"}, {{"GAVEL_LANGUAGES=" + languages}});
  EXPECT_EQ(run.exit_code, 0) << run.out;
  EXPECT_THAT(run.out, AllOf(HasSubstr("a spinning program was stopped"),
                             HasSubstr("apt install fp-compiler")));
}

}  // namespace
}  // namespace gavel::testing
