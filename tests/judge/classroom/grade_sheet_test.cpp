#include "judge/classroom/grade_sheet.hpp"

#include <gmock/gmock.h>

#include "judge/classroom/roster.hpp"
#include "tests/support/folder.hpp"

namespace gavel {
namespace {

using ::testing::HasSubstr;

class GradeSheets : public ::testing::Test {
 protected:
  /// The sheet after the student of this download has got 75 of 100; empty if there is no sheet.
  std::string filled(const std::string& csv, const std::string& download_name,
                     const std::string& heading = "") {
    const fs::path path = folder.write("sheet.csv", csv);
    const Assignment assignment{"Two Numbers", {{.id = "sum"}}};
    const DownloadName name = parse_download_name(download_name).value();
    const std::vector<HandIn> rows = match_roster(
        {{{name.student, name.id}, name.platform, {{.download = name}}}}, load_roster(path));
    std::vector<std::optional<double>> totals;
    for (const HandIn& row : rows) {
      totals.push_back(row.uploads.empty() ? std::nullopt : std::optional(75.0));
    }
    warnings.clear();
    const std::optional<GradeSheet> sheet = open_grade_sheet(path, assignment, heading, warnings);
    return sheet ? fill_grade_sheet(*sheet, assignment, rows, totals, warnings).csv : "";
  }

  std::string refusal(const std::string& csv, const std::string& heading = "") {
    try {
      return filled(csv, kMoodleAda, heading);
    } catch (const UserError& error) {
      return error.diagnostic().message;
    }
  }

  static constexpr const char* kMoodleAda = "Ada Byte_7_assignsubmission_file";
  static constexpr const char* kCanvasAda = "byteada_101_5_main.c";
  const testing::Folder folder;
  std::vector<Diagnostic> warnings;
};

TEST_F(GradeSheets, MoodlesWorksheetChangesOnlyInTheMarks) {
  const std::string head =
      "\xEF\xBB\xBFIdentifier,Full name,Status,Grade,Maximum grade,Feedback comments\n"
      "Participant 8,Bo Bit,No submission,,20.00,\"- see me,\n\"\"soon\"\"\"\n"
      "Participant 9,Cy Cache,No submission,3.00,20.00,-\n";
  EXPECT_EQ(filled(head + "Participant 7,Ada Byte,Submitted,,20.00,\n", kMoodleAda),
            head + "Participant 7,Ada Byte,Submitted,15.00,20.00,\n");
  EXPECT_TRUE(warnings.empty());
}

TEST_F(GradeSheets, AnyLanguageAndDecimalSignWillDo) {
  EXPECT_EQ(
      filled("Arviointi;;;;;;\r\nTunniste;Koko nimi;Posti;Tila;Arvosana;Enintään;Voi muuttaa\r\n"
             "Osallistuja 7;A. B.;a@example.org;Palautettu;;7,50;Kyllä\r\n",
             kMoodleAda),
      "Tunniste,Koko nimi,Posti,Tila,Arvosana,Enintään,Voi muuttaa\n"
      "Osallistuja 7,A. B.,a@example.org,Palautettu,\"5,63\",\"7,50\",Kyllä\n");
  // All grades may equal the maximum.
  EXPECT_THAT(
      filled("Identifiant,Nom complet,Statut,Note,Note maximale\nParticipant7,Ada,Remis,20,20\n",
             kMoodleAda),
      HasSubstr("Remis,15.00,20\n"));
  EXPECT_THAT(warnings.at(0).message, HasSubstr("Ada had 20"));
}

TEST_F(GradeSheets, AWorksheetThatCannotTakeMarksIsNamed) {
  EXPECT_THAT(refusal("Identifier,Full name,Status,Maximum grade\nParticipant 7,Ada,x,20\n"),
              HasSubstr("no Grade column"));
  EXPECT_THAT(refusal("Identifier,Full name,Status,Grade\nParticipant 7,Ada,x,\n"),
              HasSubstr("no Maximum grade column"));
  EXPECT_THAT(refusal("Identifier,Full name,Grade,Maximum grade\nParticipant 7,Ada,,1.000\n"),
              HasSubstr("'1.000' is not clear"));
  EXPECT_EQ(refusal("Identifier,Full name,Grade,Scale\nParticipant 7,Ada,,\"Bad\nGood\"\n"), "");
  EXPECT_THAT(warnings.at(0).message, HasSubstr("on a scale"));
  EXPECT_EQ(refusal("name,grade\nAda Byte,\n"), "");
  EXPECT_TRUE(warnings.empty());
}

TEST_F(GradeSheets, AnotherAssignmentsWorksheetGetsNoMarks) {
  const std::string csv = "Identifier,Full name,Grade,Maximum grade\nParticipant 3,Ada Byte,9,20\n";
  EXPECT_EQ(filled(csv, kMoodleAda), csv);
  EXPECT_THAT(warnings.at(0).message, HasSubstr("another number in the download: Ada Byte"));
}

TEST_F(GradeSheets, CanvasGetsTheMarksInTheAssignmentsColumn) {
  const auto sheet = [](const std::string& title, const std::string& marks) {
    return "Student,ID,Section,Quiz (76)," + title + " (77),Final Score\n,,,,Manual Posting,\n" +
           "    Points Possible,,,8.00,10.00,(read only)\n\"Byte, Ada\",101,S1," + marks + ",50\n";
  };
  EXPECT_EQ(filled(sheet("Sum", "4.00,"), kCanvasAda), sheet("Sum", "4.00,7.50"));
  EXPECT_EQ(filled(sheet("Sum", "4.00,EX"), kCanvasAda), sheet("Sum", "4.00,EX"));
  EXPECT_EQ(filled(sheet("Sum", ","), kCanvasAda, "quiz"), sheet("Sum", "6.00,"));
  EXPECT_EQ(filled(sheet("Lab 1", ","), kCanvasAda), "");
  EXPECT_THAT(warnings.at(0).remedy, HasSubstr("--grade-column: Quiz (76); Lab 1 (77)"));
  EXPECT_EQ(
      filled("ID,Student,Section,Sum (77)\n,Points Possible,,10\n101,Ada Byte,S1,\n", kCanvasAda),
      "");
  EXPECT_THAT(warnings.at(0).message, HasSubstr("Student, ID and Section first"));
  EXPECT_THAT(refusal(sheet("Sum", ","), "Exam"), HasSubstr("Exam"));
}

TEST_F(GradeSheets, TheColumnOfDaysLateDoesNotGoBack) {
  EXPECT_EQ(
      filled("Student;ID;Section;HW (7);days late\nPoints Possible;;;10,00;\nByte, Ada;101;S;;1\n",
             kCanvasAda),
      "Student;ID;Section;HW (7)\nPoints Possible;;;10,00\nByte, Ada;101;S;7,50\n");
}

}  // namespace
}  // namespace gavel
