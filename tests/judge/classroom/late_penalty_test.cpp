#include "judge/classroom/late_penalty.hpp"

#include <gmock/gmock.h>

#include "judge/classroom/roster.hpp"
#include "tests/support/folder.hpp"

namespace gavel {
namespace {

constexpr LatePenalty kTenthADay{.per_day = 0.1, .at_most = 0.5, .grace = std::chrono::minutes(15)};

/// What is left of a mark of 80.
std::optional<double> mark_after(const std::optional<Lateness>& lateness,
                                 const LatePenalty& penalty = kTenthADay) {
  Work work{.mark = 80};
  apply_late_penalty({.coursework = {.late = penalty}}, lateness, work);
  return work.mark;
}

HandIn downloaded(const std::string& name) {
  const DownloadName download = parse_download_name(name).value();
  return {{download.student, download.id}, download.platform, {{.download = download}}};
}

/// The mark of the roster's first student, whose download has this name.
std::optional<double> mark_by_roster(const std::string& csv, const std::string& name) {
  const testing::Folder folder;
  const auto rows = match_roster({downloaded(name)}, load_roster(folder.write("r.csv", csv)));
  return mark_after(lateness_of(rows.at(0), 0));
}

TEST(LatePenalty, CountsEachDayThatHasBegun) {
  const std::vector<std::pair<std::string, double>> cases = {
      {"Submitted for grading", 80},
      {"Submitted for grading - Graded", 80},
      {"Submitted for grading - 15 mins late", 80},
      {"Submitted for grading - 15 mins 1 sec late", 72},
      {"Submitted for grading - 23 hours 59 mins late", 72},
      {"Submitted for grading - 1 day late", 64},
      {"Submitted for grading - 2 days 3 hours late - Graded", 56},
      {"Submitted for grading - 40 days late", 40},
      {"Submitted for grading - Extension granted until: Friday, 6 November 2026, 10:00 AM", 80},
      {"Submitted for grading - 3 hours late - Extension granted until: 6 November 2026", 72},
      {"Zur Bewertung abgegeben - 2 Tage 3 Stunden später", 56},
      {"Submetido para avaliação - '1 dia 2 horas' atrasado", 64},
      {"已提交 - 2 天 3 小时之后", 56},
  };
  for (const auto& [status, mark] : cases) {
    EXPECT_EQ(mark_after(parse_moodle_status(status)), mark) << status;
  }
  EXPECT_EQ(mark_after(parse_moodle_status("x - 3 hours late"), {.once = 0.2, .per_day = 0.05}),
            60);
}

TEST(LatePenalty, GivesNoMarkWhereTheStatusLeavesItOpen) {
  for (const char* status : {"Beadva - 2 nap 3 óra késés", "No submission", "Submitted - late",
                             "No submission - Assignment is overdue by: 2 days 1 hour"}) {
    EXPECT_EQ(mark_after(parse_moodle_status(status)), std::nullopt) << status;
  }
  EXPECT_EQ(mark_after(parse_moodle_status("Submitted - 1 day late"),
                       {.once = 0.1, .grace = std::chrono::minutes(24 * 60 + 30)}),
            std::nullopt);
}

TEST(LatePenalty, CanvasSaysEnoughOnlyForAFlatPenalty) {
  const std::optional<Lateness> late = lateness_of(downloaded("ada_LATE_1_2_a.c"), 0);
  EXPECT_EQ(mark_after(late, {.once = 0.25}), 60);
  EXPECT_EQ(mark_after(late), std::nullopt);
  EXPECT_EQ(mark_after(late, {.once = 0.25, .grace = std::chrono::minutes(5)}), std::nullopt);
  EXPECT_EQ(mark_after(lateness_of(downloaded("ada_1_2_a.c"), 0)), 80);
}

TEST(LatePenalty, OneLateDownloadCostsNothingInAnotherProblem) {
  HandIn hand_in = downloaded("ada_LATE_1_2_a.c");
  hand_in.uploads[0].problem = 0;
  hand_in.uploads.emplace_back(downloaded("ada_1_3_b.c").uploads[0]).problem = 1;
  EXPECT_EQ(mark_after(lateness_of(hand_in, 0), {.once = 0.25}), 60);
  EXPECT_EQ(mark_after(lateness_of(hand_in, 1), {.once = 0.25}), 80);
}

TEST(LatePenalty, TheTeachersColumnDecides) {
  EXPECT_EQ(mark_by_roster("name,Days late\nAda,2\n", "ada_LATE_1_2_a.c"), 64);
  EXPECT_EQ(mark_by_roster("name,Days late\nAda,0\n", "ada_LATE_1_2_a.c"), 80);
  EXPECT_EQ(mark_by_roster("name,Days late\nAda,\n", "ada_LATE_1_2_a.c"), std::nullopt);
  EXPECT_THROW(mark_by_roster("name,Days late\nAda,1.5\n", "ada_1_2_a.c"), UserError);
}

TEST(LatePenalty, AWorksheetFromBeforeTheHandInDecidesNothing) {
  const std::string csv =
      "ID,Name,Status,Bewertung,Bestwertung,Zuletzt geändert\n"
      "Teilnehmer/in1,Ada,Keine Abgabe - Überfällig seit 1 Stunde,,10,-\n"
      "Teilnehmer/in2,Bo,Abgegeben,,10,\"Montag, 2. November 2026, 10:00\"\n";
  EXPECT_EQ(mark_by_roster(csv, "Ada_1_assignsubmission_file"), std::nullopt);
}

TEST(LatePenalty, WarnsIfNothingSaysWhoWasLate) {
  const Assignment assignment{"Sum", {{.coursework = {.late = kTenthADay}}}};
  EXPECT_THAT(
      unknown_lateness(assignment, {downloaded("Ada_1_assignsubmission_file")}).at(0).message,
      ::testing::HasSubstr("whether 1 student handed in late"));
  EXPECT_TRUE(unknown_lateness(assignment, {downloaded("ada_1_2_a.c")}).empty());
}

}  // namespace
}  // namespace gavel
