#include "judge/server/api/event_feed.hpp"

#include "judge/base/text.hpp"
#include "judge/server/site/taking_part.hpp"
#include "tests/judge/server/api/cup.hpp"
#include "tests/support/nats_server.hpp"

namespace gavel::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

/// What a client knows after some events.
class FeedCopy {
 public:
  /// Fails the test if an event refers to an object that has not come.
  void read(const std::string& lines) {
    for (const std::string& line : split(lines, '\n')) {
      if (!line.empty()) apply(boost::json::parse(line));
    }
  }
  boost::json::array all(const std::string& type) {
    boost::json::array found;
    for (const auto& [id, data] : objects_[type]) found.push_back(data);
    return found;
  }
  std::vector<std::string> verdicts() { return column(all("judgements"), "judgement_type_id"); }

  std::vector<std::string> types;
  std::vector<std::string> tokens;

 private:
  void apply(const boost::json::value& event) {
    const std::string& type = types.emplace_back(event.at("type").as_string());
    tokens.emplace_back(event.at("token").as_string());
    const std::string id = serialize(event.at("id"));
    const boost::json::value& data = event.at("data");
    if (data.is_null()) {
      objects_[type].erase(id);
      return;
    }
    objects_[type][id] = data;
    for (const std::string target : {"problem", "team", "language", "submission", "judgement"}) {
      const boost::json::value* named = data.as_object().if_contains(target + "_id");
      if (named == nullptr || named->is_null()) continue;
      EXPECT_TRUE(objects_[target + "s"].contains(serialize(*named))) << event;
    }
  }

  std::map<std::string, std::map<std::string, boost::json::value>> objects_;
};

/// An open feed, read with curl.
class FeedFollower {
 public:
  FeedFollower(const Cup& cup, const std::string& user)
      : curl_({"curl", "--silent", "--no-buffer", "--noproxy", "*", "--user",
               user + ":" + kTeamPassword, cup.url() + "/api/contests/cup/event-feed"}) {
    EXPECT_TRUE(until([&] { return !copy.all("state").empty(); }));
  }
  bool until(const std::function<bool()>& condition) {
    return eventually([&] {
      const std::string text = curl_.out();
      const std::size_t whole = text.rfind('\n') + 1;
      copy.read(text.substr(read_, whole - read_));
      read_ = whole;
      return condition();
    });
  }
  Finished end() { return curl_.wait(); }

  FeedCopy copy;

 private:
  Process curl_;
  std::size_t read_ = 0;
};

std::string feed_text(const Cup& cup, const std::string& user, const std::string& query = "") {
  return cup.ask(user, "/event-feed?stream=false" + query).body;
}

TEST(EventFeed, StartsWithAllThatTheCallerSees) {
  Cup cup;
  cup.solve("t1", kWrongDoubling);
  cup.solve("jury", kRightDoubling);
  cup.ask("t1", "/clarifications", "POST", R"({"text": "Why?", "problem_id": "twice"})");
  for (const char* user : {"t1", "t2", "jury"}) {
    FeedCopy copy;
    copy.read(feed_text(cup, user));
    EXPECT_EQ(copy.types.at(0), "contest");
    for (const std::string type : {"submissions", "judgements", "runs", "clarifications"}) {
      EXPECT_EQ(copy.all(type), cup.get(user, "/" + type)) << user << " " << type;
    }
  }
  FeedCopy some;
  some.read(feed_text(cup, "", "&types=contest,state"));
  EXPECT_THAT(some.types, ElementsAre("contest", "state"));
}

TEST(EventFeed, FollowsAContestFromBeforeItsStartToItsThaw) {
  Cup cup(-std::chrono::hours(1));
  FeedFollower rival(cup, "t2");
  FeedFollower jury(cup, "jury");
  EXPECT_THAT(rival.copy.all("problems"), IsEmpty());
  cup.edit([](ContestSettings& settings, Moment now) { settings.start = now + Millis(600); });
  ASSERT_TRUE(rival.until([&] { return rival.copy.all("problems").size() == 2; }));

  cup.solve("t1", kWrongDoubling);
  EXPECT_TRUE(rival.until([&] { return rival.copy.verdicts() == std::vector<std::string>{"WA"}; }));
  cup.edit(
      [](ContestSettings& settings, Moment now) { settings.freeze = *end_of(settings) - now; });
  cup.solve("t1", kRightDoubling);
  cup.end_now();
  ASSERT_TRUE(rival.until([&] { return !rival.copy.all("state").at(0).at("ended").is_null(); }));
  EXPECT_EQ(rival.copy.all("submissions").size(), 2);
  EXPECT_THAT(rival.copy.verdicts(), ElementsAre("WA"));
  EXPECT_TRUE(jury.until([&] { return jury.copy.all("runs").size() == 2; }));

  FeedCopy returning = rival.copy;
  ASSERT_EQ(cup.thaw(), 200);
  EXPECT_TRUE(rival.until([&] { return rival.copy.verdicts().size() == 2; }));
  returning.read(feed_text(cup, "t2", "&since_token=" + returning.tokens.back()));
  EXPECT_THAT(returning.verdicts(), ElementsAre("WA", "AC"));
}

TEST(EventFeed, ATokenResumesWithoutLoss) {
  Cup cup;
  cup.solve("t1", kWrongDoubling);
  FeedCopy first;
  first.read(feed_text(cup, ""));
  cup.solve("t2", kRightDoubling);

  FeedCopy from_middle;
  from_middle.read(feed_text(cup, "", "&since_token=" + first.tokens.at(3)));
  EXPECT_THAT(from_middle.verdicts(), ElementsAre("WA", "AC"));
  FeedCopy from_end;
  from_end.read(feed_text(cup, "", "&since_token=" + first.tokens.back()));
  EXPECT_THAT(from_end.verdicts(), ElementsAre("AC"));

  for (const std::string token : {"x", "17-1", "99999999999999999-1"}) {
    EXPECT_EQ(cup.ask("", "/event-feed?stream=false&since_token=" + token).status, 400) << token;
  }
}

TEST(EventFeed, ARemovedProblemIsDeletedAndEndsOldTokens) {
  Cup cup;
  FeedFollower jury(cup, "jury");
  const std::string token = jury.copy.tokens.back();
  cup.edit([](ContestSettings& settings, Moment /*now*/) { settings.problems.pop_back(); });
  EXPECT_TRUE(jury.until([&] { return jury.copy.all("problems").size() == 1; }));
  EXPECT_EQ(cup.ask("jury", "/event-feed?stream=false&since_token=" + token).status, 400);
}

TEST(EventFeed, ALongOneComesInPortions) {
  Cup cup;
  const Id team = cup.account_id("t1");
  constexpr std::size_t kSubmissions = 400;
  for (std::size_t index = 0; index < kSubmissions; ++index) {
    submit_solution(cup.site(), team, {"cup", "twice", c_program("oops")});
  }
  FeedCopy copy;
  copy.read(feed_text(cup, "jury"));
  EXPECT_EQ(copy.all("submissions").size(), kSubmissions);
  EXPECT_EQ(cup.get("", "/submissions").as_array().size(), kSubmissions);
}

TEST(ChangeLog, AReaderThatFellBehindIsToldSo) {
  ChangeLog log(2);
  ChangeLog::Stamp slow = log.now();
  log.append("cup", {.kind = FeedItem::Kind::Clarification, .id = 1});
  ChangeLog::Stamp quick = log.now();
  log.append("cup", {.kind = FeedItem::Kind::Clarification, .id = 2});
  log.append("other", {.kind = FeedItem::Kind::Clarification, .id = 9});
  log.append("cup", {.kind = FeedItem::Kind::Clarification, .id = 3});
  EXPECT_FALSE(log.resumes("cup", slow));
  EXPECT_FALSE(log.read("cup", slow));
  EXPECT_EQ(log.read("cup", quick).value().size(), 2);
  EXPECT_THAT(log.read("cup", quick).value(), IsEmpty());
}

TEST(EventFeed, SendsNewContestTimesWhenTheStartMoves) {
  Cup cup;
  cup.solve("jury", kRightDoubling);
  FeedFollower jury(cup, "jury");
  cup.edit(
      [](ContestSettings& settings, Moment /*now*/) { *settings.start -= std::chrono::hours(1); });
  const boost::json::value moved = cup.get("jury", "/submissions");
  EXPECT_TRUE(jury.until([&] { return jury.copy.all("submissions") == moved; }));
}

TEST(EventFeed, EndsWhenItsPasswordChanges) {
  Cup cup;
  FeedFollower team(cup, "t1");
  cup.site().change([](const Records& records, Moment /*now*/) {
    Account account = *records.find_account("t1");
    account.password_hash = "another";
    return Changes{.accounts = {account}};
  });
  cup.solve("t2", kRightDoubling);
  EXPECT_EQ(team.end().exit_code, 0);
}

}  // namespace
}  // namespace gavel::testing
