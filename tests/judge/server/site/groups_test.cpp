#include "tests/judge/server/site/school.hpp"
#include "tests/support/zip.hpp"

namespace gavel::testing {
namespace {

using ::testing::ElementsAre;

class Groups : public ::testing::Test, public School {};

TEST_F(Groups, AreJoinedByACodeUntilItIsReplacedOrClosed) {
  const std::string code = text_of(tam.get("/groups/1").at("join_code"));
  Visitor dee = site.visitor();
  dee.post("/register", {{"username", "dee"},
                         {"password", kPassword},
                         {"join_code", " " + replaced(code, "-", " ")}});
  EXPECT_THAT(texts_at(dee.get("/groups"), "name"), ElementsAre("Red"));

  tam.post("/groups/1/actions", {{"action", "new_code"}});
  EXPECT_EQ(cy.try_post("/groups/join", {{"code", code}}).status, 400);
  tam.post("/groups/1/actions", {{"action", "close"}});
  EXPECT_EQ(cy.try_post("/groups/join", {{"code", ""}}).status, 400);

  site.restart();
  EXPECT_THAT(texts_at(tam.get("/groups/1").at("members"), "username"),
              ElementsAre("tam", "ada", "bo", "dee"));
  EXPECT_EQ(tam.get("/groups/1").at("join_code"), nullptr);
}

TEST_F(Groups, AnImportMakesNoOrganiserAndGivesNoHoldOnAnotherAccount) {
  const std::string table =
      "Class "
      "list\r\nUsername;Name;Role\r\neve;Eve;student\r\nCY;;\r\ncoach;;\r\nboss;Boss;teacher\r\n";
  EXPECT_THAT(tam.send("POST /site/groups/1/import?preview=1", table).body,
              HasSubstr("must join by the group's code: cy, coach."));
  const Json made = Visitor::granted(tam.send("POST /site/groups/1/import", table));
  EXPECT_THAT(texts_at(made, "username"), ElementsAre("eve"));
  EXPECT_THAT(texts_at(tam.get("/groups/1").at("members"), "username"),
              ElementsAre("tam", "ada", "bo", "eve"));
  for (const char* account : {"1", "2", "6"}) {
    EXPECT_EQ(tam.try_post(std::string("/groups/1/members/") + account + "/password").status, 403);
  }
  EXPECT_EQ(tam.post("/groups/1/members/7/password").at("username"), "eve");
  site.coach.post("/groups/2/members", {{"username", "eve"}, {"role", "student"}});
  EXPECT_EQ(tam.try_post("/groups/1/members/7/password").status, 403);

  Visitor::granted(site.coach.send("POST /site/groups/1/import", table));
  EXPECT_EQ(site.coach.get("/accounts/8").at("role"), "contestant");
  EXPECT_EQ(tam.get("/groups/1").at("members").at(0).at("username"), "boss");
  EXPECT_EQ(tam.send("DELETE /site/groups/1/members/8").status, 403);
  Visitor::granted(site.coach.send("POST /site/groups/1/import", "username,role\nbo,teacher\n"));
  EXPECT_EQ(bo.get("/session").at("staff"), true);
}

TEST_F(Groups, TeachersSetWorkOnlyForTheirOwnAndOnlyFromWhatIsOpenToThem) {
  site.upload("secret", zip_of(sum_problem()));
  EXPECT_THAT(texts_at(tam.get("/problems"), "id"), ElementsAre("sum"));
  EXPECT_EQ(tam.try_post("/contests", cup_with({})).status, 403);
  EXPECT_EQ(tam.try_post("/contests", cup_with({{"groups", JsonList{"1", "2"}}})).status, 403);
  EXPECT_EQ(tam.try_post("/contests",
                         cup_with({{"groups", JsonList{"1"}}, {"problems", JsonList{"secret"}}}))
                .status,
            400);
  EXPECT_EQ(set_for_red({}), "t4-cup");
  EXPECT_EQ(put(tam, "/contests/t4-cup", cup_with({{"access", "public"}})).status, 403);
  EXPECT_EQ(put(tam, "/problems/sum", {{"title", "Mine"}}).status, 403);
  EXPECT_EQ(tam.try_post("/contests/practice/actions", {{"action", "end"}}).status, 403);

  // An upload with the name of somebody else's problem is another problem.
  EXPECT_EQ(Visitor::granted(tam.send("POST /site/problems?name=secret.zip", zip_of(sum_problem())))
                .at("id"),
            "t4-secret");
  EXPECT_EQ(tam.await("/problems/t4-secret", is_prepared).at("editable"), true);
  site.restart();
  EXPECT_THAT(texts_at(tam.get("/problems"), "id"), ElementsAre("sum", "t4-secret"));
  EXPECT_THAT(texts_at(uma.get("/problems"), "id"), ElementsAre("sum"));

  // Once another class has it, its author cannot change that class's tests.
  site.coach.post("/contests",
                  cup_with({{"groups", JsonList{"2"}}, {"problems", JsonList{"t4-secret"}}}));
  EXPECT_EQ(tam.send("POST /site/problems?replace=1&name=secret.zip", zip_of(sum_problem())).status,
            403);
}

TEST_F(Groups, AClientThatKnowsNothingOfThemOpensNoContest) {
  const std::int64_t start = now_ms();
  const std::string id = set_for_red({{"standings", "hidden"}}, start);
  const Json saved = site.ask("PUT /site/contests/" + id, cup_with({{"name", "Renamed"}}, start));
  EXPECT_EQ(saved.at("access"), "groups");
  EXPECT_EQ(saved.at("standings"), "hidden");
  EXPECT_THAT(site.preview("PUT /site/contests/" + id, cup_with({{"access", "public"}}, start)),
              HasSubstr("More people can see Cup"));
}

TEST_F(Groups, AContestForThoseSignedInIsHiddenFromThePublic) {
  site.coach.post("/contests", cup_with({{"access", "signed_in"}}));
  EXPECT_THAT(texts_at(anyone.get("/contests"), "id"), ElementsAre("practice"));
  EXPECT_EQ(anyone.send("GET /api/contests/cup").status, 404);
  EXPECT_EQ(cy.get("/contests/cup").at("problems").as_array().size(), 1U);
}

TEST_F(Groups, AProblemListIsOnlyForItsGroup) {
  const std::string id = set_for_red({{"practice", true}});
  EXPECT_EQ(ada.judged(id, sum_solution()).at("verdict"), "AC");
  for (Visitor* outsider : {&anyone, &cy, &uma}) {
    EXPECT_THAT(texts_at(outsider->get("/contests"), "id"), ElementsAre("practice"));
    EXPECT_EQ(outsider->send("GET /site/contests/" + id + "/problems/A").status, 404);
  }
}

TEST_F(Groups, OneWithWorkIsArchivedAndAnErasedAccountLeavesIt) {
  const std::string id = set_for_red({});
  tam.post("/contests/" + id + "/teams", {{"name", "Pair"}, {"usernames", JsonList{"ada", "bo"}}});
  const std::string source = sum_solution("// by Ada");
  ada.judged(id, source);
  site.coach.post("/accounts/2/actions", {{"action", "erase"}});
  EXPECT_FALSE(site.has_blob(source));
  EXPECT_EQ(site.ask("DELETE /site/groups/1").at("outcome"), "archived");
  EXPECT_EQ(site.ask("DELETE /site/groups/2").at("outcome"), "removed");
  site.restart();
  EXPECT_THAT(texts_at(tam.get("/groups/1").at("members"), "username"), ElementsAre("tam", "bo"));
  EXPECT_EQ(bo.get("/contests/" + id).at("team").at("members"), JsonList{"bo"});
  EXPECT_EQ(uma.get("/session").at("staff"), false);
}

TEST_F(Groups, TheGradebookHasEachStudentsMarkForEachTest) {
  // It was due half an hour ago. The wrong solution passes only the tests with n up to 3.
  const Json late = {{"late_window_ms", 24 * kHourMs},
                     {"late_penalty", {{"once", 0.2}, {"per_day", 0}, {"at_most", 1}}}};
  const std::string first = set_for_red({{"id", "one"}, {"name", "=One"}, {"homework", late}},
                                        now_ms() - 3 * kHourMs / 2);
  const std::string second = set_for_red({{"id", "two"}, {"name", "Two"}, {"homework", late}});
  EXPECT_EQ(ada.judged(first, sum_solution()).at("late_share"), 0.2);
  bo.judged(first, sum_solution());
  Visitor::granted(put(tam, "/contests/" + first + "/teams/3", {{"extension_ms", kHourMs}}));

  const Json wrong = ada.judged(second, kWrongSum);
  const std::vector<std::string> verdicts = texts_at(wrong.at("tests"), "verdict");
  ASSERT_EQ(verdicts.size(), wrong.at("test_count"));
  const double share = static_cast<double>(std::ranges::count(verdicts, "AC")) / verdicts.size();
  ASSERT_GT(share, 0);
  ASSERT_LT(share, 1);
  const double points = wrong.at("score").to_number<double>();
  EXPECT_NEAR(points, 100 * share, 0.005);

  site.restart();
  const Json book = tam.get("/groups/1/gradebook");
  EXPECT_THAT(texts_at(book.at("homework"), "name"), ElementsAre("=One", "Two"));
  EXPECT_NEAR(book.at("students").at(0).at("total").to_number<double>(), 80 + points, 1e-9);
  EXPECT_EQ(book.at("students").at(0).at("marks").at(0).at("late"), true);
  EXPECT_EQ(book.at("students").at(1).at("marks").at(1), nullptr);
  const std::string table = tam.send("GET /site/groups/1/gradebook.csv").body;
  EXPECT_THAT(table, HasSubstr(R"("username","name","'=One","Two","total","note")"));
  EXPECT_THAT(table, HasSubstr(R"("ada","ada",80,50,130,"'=One: late")"));
  EXPECT_THAT(table, HasSubstr(R"("bo","bo",100,,100,)"));
  EXPECT_THAT(texts_at(bo.get("/contests/" + first + "/standings").at("rows"), "name"),
              ElementsAre("bo"));
}

TEST(Training, CountsByTagWhatTheViewerSees) {
  School school(placed_in(
      "sum", sum_problem({{"gavel.yaml", "tags: Arrays, prefix  sums\ndifficulty: 2\n"}})));
  auto& [site, anyone, ada, bo, tam, uma, cy] = school;
  const Json listed = anyone.get("/contests/practice").at("problems").at(0);
  EXPECT_EQ(listed.at("tags"), (JsonList{"arrays", "prefix sums"}));
  EXPECT_EQ(listed.at("difficulty"), 2);
  ada.judged("practice", kWrongSum);
  ada.judged("practice", sum_solution());
  bo.judged("practice", kWrongSum);
  const Json students = tam.get("/groups/1/training").at("students");
  EXPECT_EQ(students.at(0).at("tags").at(0),
            (Json{{"tag", "arrays"}, {"solved", 1}, {"tried", 1}}));
  EXPECT_EQ(students.at(1).at("tags").at(1),
            (Json{{"tag", "prefix sums"}, {"solved", 0}, {"tried", 1}}));
  EXPECT_THAT(texts_at(ada.get("/students/2").at("submissions"), "verdict"),
              ElementsAre("AC", "WA"));
  EXPECT_EQ(tam.get("/students/2").at("submissions").at(0).at("readable"), false);
  for (Visitor* other : {&bo, &uma}) EXPECT_EQ(other->send("GET /site/students/2").status, 404);

  // Tags are hints for those whose contest has the problem, and for nobody else.
  school.set_for_red({});
  EXPECT_EQ(ada.get("/contests/practice").at("problems").at(0).at("tags"), JsonList());
  EXPECT_EQ(ada.get("/students/2").at("tags"), JsonList());
  EXPECT_EQ(cy.get("/contests/practice").at("problems").at(0).at("tags"), listed.at("tags"));

  site.ask("PUT /site/problems/sum",
           {{"title", "Sum"}, {"tags", JsonList{"Loops"}}, {"difficulty", 1}});
  site.restart();
  EXPECT_EQ(site.coach.get("/problems?search=loop").at(0).at("difficulty"), 1);
}

}  // namespace
}  // namespace gavel::testing
