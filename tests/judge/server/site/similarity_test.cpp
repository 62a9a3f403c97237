#include "tests/judge/server/site/running_site.hpp"
#include "tests/judge/similarity/programs.hpp"

namespace gavel::testing {
namespace {

constexpr const char* kSimilarity = "/contests/cup/problems/A/similarity";

/// A right solution with statements of its own that change nothing.
std::string sum_with_statements(std::uint64_t seed) {
  return sum_solution("if (n < 0) { int a = 1, b = 2, c = 3, v[9];\n" +
                      random_statements(seed, 30) + "}");
}

class SiteSimilarity : public ::testing::Test {
 public:
  void SetUp() override {
    site.coach.post("/contests", cup_settings(nullptr));
    site.act("start");
  }

  RunningSite site{
      placed_in("sum", sum_problem({{"attachments/start.c", sum_with_statements(9)}}))};
  Visitor ada = site.contestant("ada");
  Visitor bo = site.contestant("bo");
};

TEST_F(SiteSimilarity, ComparesEachTeamsFirstAcceptedSubmission) {
  EXPECT_EQ(site.coach.await_state(kSimilarity).at("programs"), 0);
  ASSERT_EQ(ada.judged("cup", kWrongSum).at("verdict"), "WA");
  ASSERT_EQ(ada.judged("cup", sum_with_statements(1)).at("verdict"), "AC");
  ada.judged("cup", sum_with_statements(2));
  site.coach.judged("cup", sum_with_statements(1));
  EXPECT_EQ(site.coach.await_state(kSimilarity).at("submissions"), Json(boost::json::array{"2"}));

  bo.judged("cup", disguised(sum_with_statements(1)));
  const Json found = site.coach.await_state(kSimilarity);
  EXPECT_EQ(found.at("submissions"), Json(boost::json::array{"2", "5"}));
  const Json& pair = found.at("pairs").at(0);
  EXPECT_EQ(pair.at("a").at("name"), "ada");
  EXPECT_EQ(pair.at("b").at("name"), "bo");
  EXPECT_EQ(pair.at("same"), true);
  EXPECT_GT(pair.at("percent").as_int64(), 95);
  EXPECT_EQ(site.coach.get(kSimilarity), found);
  EXPECT_EQ(ada.send(std::string("GET /site") + kSimilarity).status, 403);
  EXPECT_EQ(site.coach.send("GET /site/contests/cup/problems/Z/similarity").status, 404);
}

TEST_F(SiteSimilarity, LeavesOutTheProblemsAttachments) {
  ada.judged("cup", sum_with_statements(9));
  bo.judged("cup", sum_with_statements(9));
  const Json found = site.coach.await_state(kSimilarity);
  EXPECT_EQ(found.at("programs"), 2);
  EXPECT_EQ(found.at("pairs"), Json(boost::json::array()));
}

}  // namespace
}  // namespace gavel::testing
