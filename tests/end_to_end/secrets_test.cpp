// What the whole program keeps from submissions and from a package's own programs, even when it
// lies in a folder that a toolchain needs, as it may below /usr.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "tests/support/served.hpp"
#include "tests/support/sum_problem.hpp"

namespace gavel::testing {
namespace {

/// A C expression: whether the file gives a byte.
std::string can_read(const fs::path& path) {
  return fmt::format(R"(({{ FILE* f = fopen("{}", "r"); f && fgetc(f) != EOF; }}))", path.string());
}

class Secrets : public ::testing::TestWithParam<const char*> {
 protected:
  Secrets() {
    fs::permissions(shown.path(), fs::perms::all);
    const fs::path languages =
        shown.write("languages.yaml",
                    fmt::format("languages: {{c: {{mounts: [{}]}}}}\n", shown.path().string()));
    options.environment = {"GAVEL_LANGUAGES=" + languages.string(),
                           std::string("GAVEL_SANDBOX=") + GetParam(),
                           "GAVEL_WORKER_TOKEN=a-token-for-the-tests"};
    for (const auto& [name, content] : sum_problem()) shown.write("sum/" + name, content);
  }

  void SetUp() override {
    const Finished run =
        run_gavel({"grade", shown / "sum", shown / "sum/submissions/accepted/first.c"}, options);
    if (run.err.find("cannot use") != std::string::npos) GTEST_SKIP() << run.err;
    ASSERT_EQ(run.exit_code, 0) << run.err;
  }

  /// So that the sandbox alone stands in the way, and not the owner of a file.
  void open_to_all() const { run_process({"chmod", "-R", "a+rwX", shown.path()}); }

  Folder shown{Files{{"open.txt", "anyone may read this\n"}}};
  ProcessOptions options;
};

INSTANTIATE_TEST_SUITE_P(In, Secrets, ::testing::Values("namespaces", "landlock"),
                         [](const auto& test) { return test.param; });

TEST_P(Secrets, ASubmissionSeesNothingOfTheSite) {
  const Served server(shown / "sum", shown / "data", 0, options);
  Visitor ada{server.port};
  ada.enrol("ada");
  open_to_all();
  const auto holds_for_a_submission = [&](const std::string& condition) {
    const Json verdict =
        ada.judged("practice", sum_solution("sum += !" + condition + ";")).at("verdict");
    EXPECT_THAT(text_of(verdict), ::testing::AnyOf("AC", "WA"));
    return verdict == "AC";
  };
  EXPECT_TRUE(holds_for_a_submission(can_read(shown / "open.txt")));
  for (const fs::path& secret :
       {shown / "data/gavel.db", shown / "data/gavel.db-wal", shown / "sum/data/sample/1.ans",
        fs::path(fmt::format("/proc/{}/environ", server.pid()))}) {
    EXPECT_NE(read_file(secret), "");
    EXPECT_FALSE(holds_for_a_submission(can_read(secret))) << secret;
  }
  EXPECT_FALSE(holds_for_a_submission(R"(getenv("GAVEL_WORKER_TOKEN"))"));
}

TEST_P(Secrets, APackagesCheckerReachesNothingButItsOwnTest) {
  const auto holds_for_the_checker = [&](const std::string& condition) {
    shown.write("sum/output_validator/check.c",
                "#include <stdio.h>\n#include <stdlib.h>\nint main(void) { return " + condition +
                    " ? 42 : 43; }\n");
    open_to_all();
    const Finished run =
        run_gavel({"grade", shown / "sum", shown / "sum/submissions/accepted/first.c"}, options);
    EXPECT_LT(run.exit_code, 2) << run.out << run.err;
    return run.exit_code == 0;
  };
  EXPECT_TRUE(holds_for_the_checker(can_read(shown / "open.txt")));
  EXPECT_FALSE(holds_for_the_checker(can_read(shown / "sum/problem.yaml")));
  EXPECT_FALSE(holds_for_the_checker(can_read("/etc/passwd")));
  EXPECT_FALSE(holds_for_the_checker(R"(getenv("GAVEL_WORKER_TOKEN"))"));
  EXPECT_FALSE(
      holds_for_the_checker(fmt::format(R"(fopen("{}", "w"))", (shown / "open.txt").string())));
  EXPECT_EQ(shown.read("open.txt"), "anyone may read this\n");
}

}  // namespace
}  // namespace gavel::testing
