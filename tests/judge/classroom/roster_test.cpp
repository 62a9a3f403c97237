#include "judge/classroom/roster.hpp"

#include <gmock/gmock.h>

#include "tests/support/folder.hpp"

namespace gavel {
namespace {

HandIn named(const std::string& name, Platform platform = Platform::None,
             const std::string& id = "") {
  return {{name, id}, platform, {{name + id}}};
}

/// One line per row: the student, the uploads after "<", and the note in brackets.
std::vector<std::string> matched(const std::string& csv, const std::vector<HandIn>& hand_ins) {
  const testing::Folder folder;
  std::vector<std::string> lines;
  for (const HandIn& row : match_roster(hand_ins, load_roster(folder.write("r.csv", csv)))) {
    std::string line = row.student.name;
    for (const Upload& upload : row.uploads) line += " < " + upload.path.string();
    lines.push_back(row.student.note.empty() ? line : line + " [" + row.student.note + "]");
  }
  return lines;
}

TEST(Roster, DoesNotGuessWhichWayRoundACanvasNameIs) {
  EXPECT_THAT(
      matched("first name,last name\nWei,Li\nLi,Wei\n", {named("liwei", Platform::Canvas, "101")}),
      ::testing::Contains(
          "liwei < liwei101 [The roster cannot tell which of its students this is.]"));
}

TEST(Roster, EveryoneGetsARow) {
  EXPECT_THAT(
      matched("name\nAda Byte\nBo Bit\n", {named("ada_byte"), named("Cy")}),
      ::testing::ElementsAre("Ada Byte < ada_byte", "Bo Bit", "Cy < Cy [Not on the roster.]"));
}

TEST(Roster, MatchesNamesInAnyOrderAndAccounts) {
  for (const char* name : {"Zoë van Byte", "vanbytezoe", "VAN BYTE, Zoe\u0308", "20250017", "zvb",
                           "z.byte", "z.byte@example.org"}) {
    EXPECT_THAT(matched("Surname;First name;ID number;Username;Email address\n"
                        "van Byte;Zoë;20250017;zvb;z.byte@example.org\n",
                        {named(name)}),
                ::testing::ElementsAre(std::string("Zoë van Byte < ") + name));
  }
}

TEST(Roster, AnIdMayBeSavedAsAReal) {
  EXPECT_THAT(matched("name,id\nAda,1001.0\nBo,1001.01\n", {named("1001")}),
              ::testing::ElementsAre("Ada < 1001", "Bo"));
}

TEST(Roster, NamesAreJoinedFromTheirColumns) {
  EXPECT_THAT(matched("Vorname,Name,Nachname\nAn,Tran,\nAnna,,Ann\nBo,Bo Bit,Bit\n", {}),
              ::testing::ElementsAre("An Tran", "Anna Ann", "Bo Bit"));
}

TEST(Roster, ANameWithinAFileNameIsPointedOut) {
  EXPECT_THAT(matched("学号,姓名\n20250001,张三\n20250002,李四\n", {named("20250002李四-hw1")}),
              ::testing::ElementsAre(
                  "张三", "李四 < 20250002李四-hw1 [Handed in as \"20250002李四-hw1\".]"));
}

TEST(Roster, AccentsCountWhereTheyTellStudentsApart) {
  EXPECT_THAT(matched("name\nLe An\nLê An\n", {named("Lê An")}),
              ::testing::ElementsAre("Le An", "Lê An < Lê An"));
}

TEST(Roster, APlatformsNumberIsNotTheSchools) {
  EXPECT_THAT(matched("id,name\n1,Ada\n2,Bo\n", {named("Bo", Platform::Moodle, "1")}),
              ::testing::ElementsAre("Ada", "Bo < Bo1"));
}

TEST(Roster, NamesakesAreToldApartByThePlatformsOwnExport) {
  EXPECT_THAT(matched("Identifier,Full name\nParticipant 7,Li Wei\nParticipant 8,Li Wei\n",
                      {named("Li Wei", Platform::Moodle, "8")}),
              ::testing::ElementsAre("Li Wei", "Li Wei < Li Wei8"));
  EXPECT_THAT(matched("Student,ID\n    Points Possible,\n\"Li, Wei\",7\n\"Li, Wei\",8\n",
                      {named("liwei", Platform::Canvas, "7")}),
              ::testing::ElementsAre("Li, Wei < liwei7", "Li, Wei"));
}

TEST(Roster, NamesakesAreNeverGuessed) {
  const auto doubted = ::testing::StrEq("Li Wei [A namesake's hand-in may be this student's.]");
  const auto unplaced = ::testing::EndsWith("cannot tell which of its students this is.]");
  EXPECT_THAT(matched("name\nLi Wei\nLi Wei\n", {named("Li Wei")}),
              ::testing::ElementsAre(doubted, doubted, unplaced));
  EXPECT_THAT(matched("name\nLi Wei\n", {named("Li Wei", Platform::Moodle, "7"),
                                         named("Li Wei", Platform::Moodle, "8")}),
              ::testing::ElementsAre(doubted, unplaced, unplaced));
}

TEST(Roster, ARepeatedRowIsOneStudent) {
  EXPECT_THAT(matched("name,id\nAda,1\nAda,1\n", {named("ada")}),
              ::testing::ElementsAre("Ada < ada"));
}

TEST(Roster, AnEmptyOneIsRefused) { EXPECT_THROW(matched("name\n", {}), UserError); }

TEST(Roster, ASecondFileDoesNotGoToANamesake) {
  EXPECT_THAT(matched("name\nLe An\nLê An\n", {named("Lê An"), named("An Lê")}),
              ::testing::Contains("Le An"));
}

TEST(Roster, LeavesOutRowsThatAreNoStudents) {
  EXPECT_THAT(matched("First name,Last name,ID number,Email address\nAda,Byte,1,a@example.org\n"
                      "Sum,,2,sum@example.org\nTotal,,3,\n,Average:,1.5,\n",
                      {}),
              ::testing::ElementsAre("Ada Byte", "Sum"));
  EXPECT_THAT(
      matched("LastName,FirstName,ID,SIS Login ID,Section,HW (7)\n,,,,,Manual Posting\n"
              "    Points Possible,,,,,100\nByte,Ada,101,ada,S1,\nStudent,Test,103,abc,S1,\n",
              {}),
      ::testing::ElementsAre("Ada Byte"));
}

TEST(Roster, LeavesOutRowsOfDashes) {
  EXPECT_THAT(matched("name,id\n---,---\nAda,1\n,-\n—,–\n-,2\n", {}), ::testing::SizeIs(2));
}

TEST(Roster, ReadsMoodlesWorksheetInOtherLanguages) {
  for (const char* csv : {"ID,Vollständiger Name,E-Mail-Adresse\nTeilnehmer/in501,Ada Byte,a@b.c\n",
                          "Identifiant,Nom complet,Note\nParticipant501,Ada Byte,\n"}) {
    EXPECT_THAT(matched(csv, {named("A. B.", Platform::Moodle, "501")}),
                ::testing::ElementsAre("Ada Byte < A. B.501"));
  }
}

}  // namespace
}  // namespace gavel
