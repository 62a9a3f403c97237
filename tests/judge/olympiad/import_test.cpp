#include "tests/judge/olympiad/tasks.hpp"

namespace gavel::testing {
namespace {

/// The marks of a submission to the task after it has been written in that format.
std::string marks_after(PackageFormat format, const Files& task, const std::string& name,
                        const std::string& text) {
  const Folder source(task);
  const Folder out;
  const Problem problem = prepare_problem(shared_engine(), load_problem(source.path())).problem();
  const fs::path written = out / (format == PackageFormat::Native ? "task" : "task.zip");
  try {
    format == PackageFormat::Native ? import_problem(problem, written)
                                    : export_problem(problem, format, library_headers(), written);
  } catch (const UserError& error) {
    return error.diagnostic().message;
  }
  return marks_of(grade(load_problem(written), testing::source(name, text), {.all_tests = true}));
}

TEST(OlympiadImport, ACheckerForCmsKeepsItsScores) {
  const Files task = doubling_task("total_value: 30\n", {{"check/checker.py", kHalfChecker}});
  EXPECT_EQ(marks_after(PackageFormat::Native, task, "a.py", kSquares), "AC AC WA: 15");
  EXPECT_EQ(marks_after(PackageFormat::Icpc, task, "a.py", kSquares), "AC AC WA: 15");
}

TEST(OlympiadImport, OnlyANativeFolderKeepsTheProblemTypes) {
  const Files answers = doubling_task("output_only: true\ntotal_value: 30\n");
  EXPECT_EQ(marks_after(PackageFormat::Native, answers, "output_001.txt", "4"), "WA AC WA: 10");
  EXPECT_THAT(marks_after(PackageFormat::Icpc, answers, "", ""),
              ::testing::HasSubstr("output-only"));
  const Files talk = doubling_task(
      "", {{"check/manager", "#!/bin/sh\nread n\necho $n > $2\nread m < $1\necho 0.$m\n"}});
  EXPECT_EQ(marks_after(PackageFormat::Native, talk, "a.py", kDoubles), "AC AC AC: 40");
  EXPECT_THAT(marks_after(PackageFormat::Hydro, talk, "", ""),
              ::testing::HasSubstr("communication"));
}

}  // namespace
}  // namespace gavel::testing
