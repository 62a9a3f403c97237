#include "judge/package/archive.hpp"
#include "tests/judge/olympiad/tasks.hpp"

namespace gavel::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

/// The files of the task after an export.
Files exported(const Files& files, PackageFormat format = PackageFormat::Cms) {
  const Folder source(files);
  const Folder out;
  const PreparedProblem prepared = prepare_problem(shared_engine(), load_problem(source.path()));
  export_problem(prepared.problem(), format, library_headers(), out / "task.zip");
  std::vector<NamedBlob> members = read_archive(out / "task.zip");
  strip_common_folder(members);
  Files written;
  for (const NamedBlob& file : members) written[file.name] = file.content.read();
  return written;
}

Files native_doubling(const Files& more) {
  return with({{"problem.yaml", "name: Twice\nlimits: {time_limit: 5}\n"},
               {"data/sample/1.in", "2\n"},
               {"data/sample/1.ans", "4\n"},
               {"data/secret/a/1.in", "1\n"},
               {"data/secret/a/1.ans", "2\n"},
               {"data/secret/b/1.in", "3\n"},
               {"data/secret/b/1.ans", "6\n"}},
              more);
}

TEST(CmsExport, KeepsTheCheckerTheStatementAndOverlappingSubtasks) {
  const Files written = exported(doubling_task(
      "n_input: 3\nscore_type: GroupMin\nscore_type_parameters: [[40, '001'], [60, '00[01]']]\n",
      {{"check/checker.py", "#!/usr/bin/python3\n" + kHalfChecker},
       {"statement/statement.pdf", "%PDF-1.4"}}));
  EXPECT_EQ(written.at("statement/statement.pdf"), "%PDF-1.4");
  EXPECT_FALSE(written.contains("input/input2.txt"));
  EXPECT_EQ(marks_of(Exercise(written), kSquares), "AC AC AC: 70");
}

TEST(CmsExport, APrerequisitesTestsJoinTheSubtask) {
  const Files files = native_doubling(
      {{"problem.yaml", "name: Twice\ntype: scoring\nlimits: {time_limit: 5}\n"},
       {"gavel.yaml", "checker: lines case_sensitive\n"},
       {"data/secret/a/test_group.yaml", "max_score: 30\n"},
       {"data/secret/b/test_group.yaml", "max_score: 70\nrequire_pass: secret/a\n"}});
  const Exercise before(files);
  const Exercise after(exported(files));
  for (const auto& [program, score] :
       {std::pair{"print(2)", 30}, {"print(6)", 0}, {kDoubles.c_str(), 100}}) {
    EXPECT_EQ(before.grade({{"a.py", program}}).score, score);
    EXPECT_EQ(after.grade({{"a.py", program}}).score, score);
  }
}

TEST(CmsExport, AnIcpcCheckerIsAdaptedAndFailsUntilItIsBuilt) {
  const Files written =
      exported(native_doubling({{"output_validator/near.cpp", R"(#include <stdio.h>
int main(int, char** argv) {
  int answer, output = 0;
  fscanf(fopen(argv[2], "r"), "%d", &answer);
  scanf("%d", &output);
  return output == 0 ? 1 : output >= answer ? 42 : 43;
})"}}));
  EXPECT_THAT(written.at("check/checker"), HasSubstr("exit 1"));
  const Exercise task(written);
  EXPECT_EQ(marks_of(task, "print(9)"), "AC AC AC: 100");
  EXPECT_EQ(marks_of(task, "print(5)"), "AC AC WA: 0");
  EXPECT_EQ(task.grade({{"a.py", "print(0)"}}).verdict, Verdict::JE);
}

TEST(CmsExport, KeepsTheProblemTypes) {
  const Exercise answers(exported(doubling_task("output_only: true\ntotal_value: 30\n")));
  EXPECT_EQ(marks_of(answers.grade({{"output_001.txt", "4"}})), "WA AC WA: 10");
  const Exercise talk(exported(doubling_task(
      "num_processes: 2\n", {{"check/manager", "#!/bin/sh\necho 0.25\n"}, {"sol/stub.py", ""}})));
  EXPECT_EQ(talk.problem().communication.value().copies, 2);
  EXPECT_TRUE(talk.problem().communication->named_pipes);
  EXPECT_EQ(marks_of(talk, ""), "AC AC AC: 25");
}

TEST(CmsExport, RefusesWhatWouldChangeAVerdict) {
  const Files interactive =
      native_doubling({{"problem.yaml", "type: interactive\nlimits: {time_limit: 5}\n"},
                       {"output_validator/talk.py", "exit(42)"}});
  EXPECT_THAT([&] { exported(interactive); }, ThrowsMessage<UserError>(HasSubstr("an interactor")));
  EXPECT_THAT([&] { exported(native_doubling({{"output_validator/check.py", "exit(42)"}})); },
              ThrowsMessage<UserError>(HasSubstr("not one source in C++")));
}

}  // namespace
}  // namespace gavel::testing
