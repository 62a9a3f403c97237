#include "tests/judge/olympiad/tasks.hpp"

namespace gavel::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

Files tps_export(const std::string& type, const std::string& parameters, const Files& more) {
  return with({{"problem.json", R"({"code": "twice", "name": "Twice", "time_limit": 5, )"
                                R"("memory_limit": 268435456, "task_type": ")" +
                                    type + R"(", "task_type_params": )" + parameters + "}"},
               {"subtasks/1.json", R"({"score": 40, "testcases": ["b"]})"},
               {"subtasks/2.json", R"({"score": 60, "testcases": ["a", "b", "lost"]})"},
               {"tests/a.in", "1\n"},
               {"tests/a.out", "2\n"},
               {"tests/b.in", "2\n"},
               {"tests/b.out", "4\n"}},
              more);
}

TEST(TpsExport, SubtasksShareTestsAndAMissingTestIsNamed) {
  const Files files = tps_export("Batch", "\"{}\"",
                                 {{"solutions/correct/right.py", kDoubles},
                                  {"solutions/incorrect/wrong.py", kSquares},
                                  {"solutions/time_limit/quick.py", kSquares}});
  const Exercise task(files);
  EXPECT_EQ(task.problem().limits.memory, 256 * kMiB);
  EXPECT_EQ(marks_of(task, kSquares), "AC WA AC: 40");
  EXPECT_THAT(examples_in_breach(files), ElementsAre("other/quick.py"));
  EXPECT_THAT(load_problem(Folder(files).path()).skipped.at(0).message, HasSubstr("high: lost"));
}

TEST(TpsExport, BothFormsOfTheParametersSetUpCommunication) {
  const auto joining = [](const std::string& parameters, const std::string& stub) {
    const Folder folder(tps_export("Communication", parameters,
                                   {{"graders/manager.cpp", "argv[4]; argv[8]; argv[9];"},
                                    {"graders/stub.cpp", stub},
                                    {"attachments/cpp/twice.h", ""}}));
    const Problem problem = load_problem(folder.path());
    EXPECT_EQ(problem.included_files.at("cpp").back().name, "twice.h");
    return std::pair(problem.communication.value().copies, problem.communication->named_pipes);
  };
  const char* in_text = R"("{\"task_type_parameters_Communication_num_processes\": 3}")";
  EXPECT_EQ(joining(in_text, "atoi(argv[1])"), std::pair(3, false));
  EXPECT_EQ(joining(in_text, "fopen(argv[2])"), std::pair(3, true));
  EXPECT_EQ(joining(R"([2, "stub", "fifo_io"])", ""), std::pair(2, true));
  EXPECT_EQ(joining("\"{}\"", ""), std::pair(4, false));
  EXPECT_THAT(refusal_of(tps_export("TwoSteps", "\"\"", {})), HasSubstr("TwoSteps"));
}

Files tps_repository(const std::string& type, const Files& more) {
  return with(
      {{"problem.json", "{\n\t\"name\": \"twice\",\n\t\"type\": \"" + type +
                            "\",\n\t\"time_limit\": 5.0,\n\t\"memory_limit\": 256\n}"},
       {"subtasks.json", R"({"subtasks": {"all": {"index": 1, "score": 70},
                                          "2^n": {"index": 0, "score": 30}},
                             "subtask_sensitive_validators": ["valid.py {subtask}"]})"},
       {"validator/valid.py", "import sys\nassert sys.argv[1] in ('all', '2^n')"},
       {"gen/data",
        "@testset even\necho 2\n@subtask 2^n\n@include even\n# comment\n"
        "@subtask all\n@include 2^n\nmanual three.in\n"},
       {"gen/echo.py", "import sys\nprint(sys.argv[1])"},
       {"gen/manual/three.in", "3\r\n"},
       {"gen/input.header", "password\n"},
       {"grader/py/grader.py",
        "from twice import twice\nassert input() == 'password'\nprint(twice(int(input())))"},
       {"solution/model.py", "def twice(n): return n + n"},
       {"solution/square.py", "def twice(n): return n * n"},
       {"solution/zero.py", "def twice(n): return 0"},
       {"solutions.json", R"({"model.py": {"verdict": "model_solution"},
                   "square.py": {"verdict": "incorrect", "except": {"2^n": "correct"}},
                   "zero.py": {"verdict": "incorrect", "except": {"2^n": "correct"}}})"}},
      more);
}

TEST(TpsRepository, GeneratesItsTestsBehindTheirHeader) {
  const Files files = tps_repository("Batch", {});
  const Exercise task(files);
  std::vector<std::string> tests;
  for (const auto& test : task.problem().tests)
    tests.push_back(test.name + " " + test.input->read());
  EXPECT_THAT(tests,
              ElementsAre("secret/2_n/even-01 password\n2\n", "secret/all/even-01 password\n2\n",
                          "secret/all/1-01 password\n3\n"));
  EXPECT_THAT(examples_in_breach(files), ElementsAre("other/zero.py"));
}

TEST(TpsRepository, ACheckerMayReadWhatTheManagerPrints) {
  const std::string manager = R"(#include <stdio.h>
int main(int, char** argv) {
  int n;
  scanf("%*s %d", &n);
  FILE* to = fopen(argv[2], "a");
  fprintf(to, "password\n%d\n", n);
  fclose(to);
  fscanf(fopen(argv[1], "r"), "%d", &n);
  printf("OK %d\n", n);
})";
  const std::string checker = R"(#include <stdio.h>
int main(int, char** argv) {
  int answer, output;
  fscanf(fopen(argv[2], "r"), "OK %d", &answer);
  fscanf(fopen(argv[3], "r"), "OK %d", &output);
  puts(answer == output ? "1" : "0.5");
})";
  const Exercise task(tps_repository(
      "Communication", {{"grader/manager.cpp", manager}, {"checker/checker.cpp", checker}}));
  EXPECT_EQ(marks_of(task, "def twice(n): return n * n"), "AC AC AC: 65");
}

}  // namespace
}  // namespace gavel::testing
