#include "judge/package/archive.hpp"
#include "tests/end_to_end/batch_fixture.hpp"

namespace gavel::testing {
namespace {

using ::testing::HasSubstr;

class BatchUpload : public BatchFixture {
 protected:
  BatchUpload() { folder.write("sum/gavel.yaml", "late: {per_day: 10%}\n"); }
};

TEST_F(BatchUpload, MoodleGetsItsWorksheetAndTheFeedback) {
  const auto worksheet = [](const std::string& ada, const std::string& bo) {
    return "Identifier,Full name,Status,Grade,Maximum grade\n"
           "Participant 11,Ada Byte,Submitted for grading," +
           ada +
           ",20.00\n"
           "Participant 12,Bo_Bit,Submitted for grading - 2 days 3 hours late," +
           bo +
           ",20.00\n"
           "Participant 13,Cy Cache,Submitted for grading,,20.00\n"
           "Participant 14,Di Away,No submission,,20.00\n";
  };
  folder.write("sheet.csv", worksheet("", ""));
  write_below("class", {{"Ada Byte_11_assignsubmission_file/main.c", c_printing("a +")},
                        {"Bo_Bit_12_assignsubmission_file/main.c", c_printing("labs(a) + b")},
                        {"Cy Cache_13_assignsubmission_file/essay.pdf", "%PDF"}});
  const Finished run = batch({"sum", "class", "--roster", "sheet.csv"});
  ASSERT_EQ(run.err, "");
  EXPECT_THAT(run.out, HasSubstr("2 marks in \"Grade\", out of 20"));
  EXPECT_EQ(folder.read("out/upload/grades.csv"), worksheet("0.00", "10.50"));
  EXPECT_EQ(grades({"mark", "late", "mark_before_penalty", "penalty_percent"}).at("Bo_Bit"),
            "52.5 yes 75 30");

  const std::vector<NamedBlob> pages = read_archive(folder / "out/upload/feedback.zip");
  ASSERT_EQ(pages.size(), 3);
  EXPECT_EQ(pages[1].name, "Bo-Bit_12_assignsubmission_file/feedback.html");
  EXPECT_THAT(
      pages[1].content.read(),
      HasSubstr(
          "day 3 after the deadline. The tests give 75, and the penalty of 30% leaves 52.5."));
}

TEST_F(BatchUpload, AnUnknownPenaltyLeavesTheMarkToTheTeacher) {
  const std::string head = "Student,ID,Section,HW (7)\nPoints Possible,,,10\n";
  folder.write("export.csv", head + "Ada,1,S,\nBo,2,S,\n");
  write_below("class",
              {{"ada_1_8_a.c", c_printing("a + b")}, {"bo_LATE_2_9_a.c", c_printing("a + b")}});
  const Finished run = batch({"sum", "class", "--roster", "export.csv"});
  EXPECT_THAT(run.out, HasSubstr("1 marked, 1 for you to look at"));
  EXPECT_THAT(run.out, HasSubstr("Has 100 before the late penalty, which is not known"));
  EXPECT_EQ(folder.read("out/upload/grades.csv"), head + "Ada,1,S,10.00\nBo,2,S,\n");
  EXPECT_THAT(folder.read("out/feedback/Bo.html"), HasSubstr("No mark yet"));
}

TEST_F(BatchUpload, AWorksheetWithoutGradesStopsTheRunAtOnce) {
  folder.write("sheet.csv", "Identifier,Full name,Status,Maximum grade\nParticipant 1,Ada,x,20\n");
  folder.write("class/ada.c", c_printing("a + b"));
  const Finished run = batch({"sum", "class", "--roster", "sheet.csv"});
  EXPECT_EQ(run.exit_code, 2);
  EXPECT_THAT(run.err, HasSubstr("sheet.csv:1: error: this Moodle worksheet has no Grade column"));
  EXPECT_FALSE(fs::exists(folder / "out/grades.csv"));
}

}  // namespace
}  // namespace gavel::testing
