#include "checkers/custom.hpp"

#include <functional>

#include <gtest/gtest.h>

#include "tests/support/folder.hpp"

namespace gavel::check {
namespace {

using Judging = std::function<void(Checker&)>;

class CustomChecker : public ::testing::Test {
 protected:
  /// Runs a checker in a child process, and returns its message for the jury.
  std::string run(const Judging& judging, const std::string& answer, const std::string& output,
                  int exit_code) {
    folder_.write("in", "3\n");
    folder_.write("ans", answer);
    folder_.write("out", output);
    folder_.write("judgemessage.txt", "");
    EXPECT_EXIT(start(judging), ::testing::ExitedWithCode(exit_code), "") << output;
    return folder_.read("judgemessage.txt");
  }

  testing::Folder folder_;

 private:
  void start(const Judging& judging) {
    std::string args[] = {"checker", folder_ / "in", folder_ / "ans", folder_ / ""};
    char* argv[] = {args[0].data(), args[1].data(), args[2].data(), args[3].data()};
    if (std::freopen((folder_ / "out").c_str(), "r", stdin) == nullptr) return;
    Checker checker(4, argv);
    judging(checker);
  }
};

void same_count(Checker& checker) {
  const std::int64_t most = checker.input.integer("the limit");
  const std::int64_t expected = checker.answer.integer("a count", 0, most);
  if (checker.output.integer("a count", 0, most) != expected) checker.reject("another count");
  checker.accept();
}

TEST_F(CustomChecker, AcceptsAndRejects) {
  EXPECT_EQ(run(same_count, "2\n", "\r\n +2 \r\n", 42), "");
  EXPECT_EQ(run(same_count, "\xef\xbb\xbf 2\r\n", "2", 42), "");
  EXPECT_EQ(run(same_count, "2\n", "1\n", 43), "another count\n");
}

TEST_F(CustomChecker, MalformedOutputIsAWrongAnswer) {
  EXPECT_EQ(run(same_count, "2", "", 43), "line 1: expected a count, got the end of the output\n");
  EXPECT_EQ(run(same_count, "2", "\n4\n", 43), "line 2: expected a count from 0 to 3, got 4\n");
  EXPECT_EQ(run(same_count, "2", "2\nx", 43), "line 2: expected the end of the output, got x\n");
  for (const std::string output : {"2.0", "2x", "+-2", "-", "18446744073709551618"}) {
    EXPECT_EQ(run(same_count, "2", output, 43), "line 1: expected a count, got " + output + "\n");
  }
  EXPECT_LT(run(same_count, "2", std::string(100'000, '9'), 43).size(), 100);
}

TEST_F(CustomChecker, AMalformedAnswerIsAJudgeError) {
  EXPECT_EQ(run(same_count, "two", "2", 1), "line 1 of the answer: expected a count, got two\n");
}

TEST_F(CustomChecker, ScoresRealsAndTellsTheTeam) {
  const Judging share = [](Checker& checker) {
    const double value = checker.output.real("a share");
    checker.tell_team("close");
    checker.accept_in_part(value);
  };
  for (const char* output : {"nan", "-inf", "1e999", "0x1"}) run(share, "", output, 43);
  run(share, "", "2.5e-1", 42);
  EXPECT_EQ(folder_.read("score_multiplier.txt"), "0.25\n");
  EXPECT_EQ(folder_.read("teammessage.txt"), "close\n");
}

}  // namespace
}  // namespace gavel::check
