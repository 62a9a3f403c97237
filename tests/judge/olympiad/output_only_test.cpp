#include "judge/classroom/programs.hpp"
#include "judge/running/answer_files.hpp"
#include "tests/judge/olympiad/tasks.hpp"

namespace gavel::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

Files answers_task() {
  return doubling_task("output_only: true\ntotal_value: 60\n",
                       {{"check/checker.py", kHalfChecker}});
}

TEST(OutputOnly, EachFileIsCheckedAndAMissingOneScoresNothing) {
  const Exercise task(answers_task());
  const Result result = task.grade({{"output_000.txt", "2"}, {"output_002.txt", "5"}});
  EXPECT_EQ(marks_of(result), "AC WA AC: 30");
  EXPECT_EQ(result.language, "answers");
  EXPECT_EQ(result.tests[1].team_message, "No file output_001.txt was handed in.");
}

TEST(OutputOnly, FilesAreFoundUnderTheNamesThatPeopleGiveThem) {
  const Exercise task(answers_task());
  const Result result = task.grade({{"mine/0.out", "2\r\n"},
                                    {"Output1.TXT", "4"},
                                    {"output_002.txt.txt", "6"},
                                    {"input_002.txt", "3"},
                                    {"2.py", kDoubles}});
  EXPECT_EQ(marks_of(result), "AC AC AC: 60");
  EXPECT_THAT(result.compile_log, HasSubstr("no test: 2.py, input_002.txt"));
  EXPECT_THAT(marks_of(task.grade({{"0.out", "2"}, {"old/0.out", "3"}})),
              HasSubstr("CE 0.out and old/0.out are different answers"));
  EXPECT_THAT(marks_of(task, kDoubles), HasSubstr("CE This task takes answer files"));
}

TEST(OutputOnly, TestsWithEqualInputsHaveAFileEach) {
  const Exercise task(
      with(answers_task(), {{"input/input1.txt", "1\n"}, {"output/output1.txt", "2\n"}}));
  EXPECT_EQ(marks_of(task.grade({{"0.out", "2"}})), "AC WA WA: 20");
}

TEST(OutputOnly, AMissingFileKeepsItsEarlierScore) {
  const Exercise task(answers_task());
  std::vector<NamedBlob> kept;
  const auto hand_in = [&](const std::string& name, const std::string& text) {
    kept = with_earlier_answers(task.problem(), {{name, Blob::of_text(text)}}, kept);
    Files files;
    for (const NamedBlob& file : kept) files[file.name] = file.content.read();
    return marks_of(task.grade(files));
  };
  EXPECT_EQ(hand_in("0.out", "2"), "AC WA WA: 20");
  EXPECT_EQ(hand_in("1.out", "4"), "AC AC WA: 40");
  EXPECT_EQ(hand_in("output_000.txt", "9"), "WA AC WA: 20");
}

TEST(OutputOnly, ANativeFolderOffersItsInputsAndItsJuryMayUsePrograms) {
  const Files files = {{"problem.yaml", "name: Twice\n"},
                       {"gavel.yaml", "output_only: true\n"},
                       {"data/sample/1.in", "5\n"},
                       {"data/sample/1.ans", "10\n"},
                       {"data/secret/1.in", "1\n"},
                       {"data/secret/1.ans", "2\n"},
                       {"submissions/accepted/twice.py", kDoubles},
                       {"submissions/accepted/files/1.out", "2\n"},
                       {"submissions/accepted/wrong/1.out", "3\n"}};
  EXPECT_THAT(examples_in_breach(files), ElementsAre("accepted/wrong"));
  const Folder folder(files);
  const PreparedProblem prepared = prepare_problem(shared_engine(), load_problem(folder.path()));
  ASSERT_EQ(prepared.problem().attachments.size(), 1);
  EXPECT_EQ(prepared.problem().attachments[0].name, "input_1.txt");
  EXPECT_EQ(prepared.problem().attachments[0].content.read(), "1\n");
}

TEST(OutputOnly, AStudentsAnswersAreTakenAndTheirProgramsAreNot) {
  const Exercise task(answers_task());
  const Folder folder({{"1.out", "4"}, {"solve.py", kDoubles}});
  const auto choose = [&](const std::vector<std::string>& names) {
    StudentFiles files;
    for (const std::string& name : names) files.files.push_back({name, folder / name});
    return choose_programs(files, ProblemNames(std::vector{task.problem()}),
                           shared_engine().toolchain.languages(), {&task.problem(), 1})[0];
  };
  EXPECT_EQ(
      marks_of(grade(task.problem(), choose({"1.out", "solve.py"}).program, {.all_tests = true})),
      "WA AC WA: 20");
  EXPECT_EQ(choose({"solve.py"}).status, Status::Unreadable);
}

}  // namespace
}  // namespace gavel::testing
