// `gavel submit`.

#include "tests/judge/server/api/cup.hpp"
#include "tests/support/nats_server.hpp"
#include "tests/support/process.hpp"

namespace gavel::testing {
namespace {

using ::testing::HasSubstr;

class SubmitCommand : public ::testing::Test {
 protected:
  Finished submit(std::vector<std::string> args, const std::string& password = kTeamPassword) {
    args.insert(args.begin(), "submit");
    return run_gavel(args, {.environment = {"GAVEL_SERVER=" + cup.url() + "/api/", "GAVEL_USER=t1",
                                            "GAVEL_PASSWORD=" + password},
                            .folder = files.path()});
  }

  Cup cup;
  const Folder files{{{"right one.c", kRightDoubling},
                      {"wrong.c", kWrongDoubling},
                      {"broken.c", "#error \x1b[2J here\n"},
                      {"notes.txt", "words"}}};
};

TEST_F(SubmitCommand, WaitsForTheVerdictAndExitsByIt) {
  const Finished right = submit({"b", "right one.c"});
  EXPECT_EQ(right.exit_code, 0) << right.err;
  EXPECT_THAT(right.out, HasSubstr("Sent right one.c (c) to B: Doubling in cup\n"));
  EXPECT_THAT(right.out, HasSubstr("AC  accepted"));

  const Finished wrong = submit({"Twice", "wrong.c", "--json"});
  EXPECT_EQ(wrong.exit_code, 1);
  EXPECT_EQ(boost::json::parse(wrong.out).at("verdict"), "WA");
  EXPECT_EQ(boost::json::parse(wrong.out).at("problem"), "twice");
  EXPECT_EQ(submit({"A", "wrong.c", "--no-wait"}).exit_code, 0);
}

TEST_F(SubmitCommand, ShowsTheCompilersLogAsText) {
  const Finished broken = submit({"A", "broken.c"});
  EXPECT_EQ(broken.exit_code, 1);
  EXPECT_THAT(broken.out, HasSubstr("here"));
  EXPECT_EQ(broken.out.find('\x1b'), std::string::npos);
}

TEST_F(SubmitCommand, SaysWhatIsWrongAndSendsNothing) {
  const ReservedPort nobody;
  const std::vector<std::pair<Finished, std::string>> refused = {
      {submit({"Z", "wrong.c"}), "twice (A), again (B)"},
      {submit({"A", "wrong.c", "--contest", "other"}), "there are: cup"},
      {submit({"A", "notes.txt"}), "--language one of: c, cpp"},
      {submit({"A", "wrong.c", "--language", "cobol"}), "no language 'cobol'"},
      {submit({"A", "missing.c"}), "missing.c"},
      {submit({"A", "wrong.c", "--server", nobody.address()}), "http://host:port"},
      {submit({"A", "wrong.c"}, "another"), "password is wrong"}};
  for (const auto& [finished, message] : refused) {
    EXPECT_EQ(finished.exit_code, 2) << message;
    EXPECT_THAT(finished.err, HasSubstr(message));
  }
  EXPECT_EQ(submit({"A", "wrong.c", "--server", "http://" + nobody.address()}).exit_code, 3);
  EXPECT_TRUE(cup.get("t1", "/submissions").as_array().empty());
}

TEST_F(SubmitCommand, AnIdGoesBeforeALabel) {
  cup.edit([](ContestSettings& settings, Moment /*now*/) { settings.problems[0].label = "Again"; });
  EXPECT_THAT(submit({"again", "wrong.c", "--no-wait"}).out, HasSubstr("to B: "));
  EXPECT_THAT(submit({"Again", "wrong.c"}).err, HasSubstr("cup twice or --contest cup again"));
}

TEST_F(SubmitCommand, AsksWhichContestOnlyIfSeveralRun) {
  const auto add_contest = [&](const std::string& id, Millis earlier) {
    cup.edit([&](ContestSettings& settings, Moment /*now*/) {
      settings.id = id;
      *settings.start -= earlier;
    });
  };
  add_contest("past", std::chrono::hours(48));
  EXPECT_THAT(submit({"A", "wrong.c", "--no-wait"}).out, HasSubstr("in cup\n"));
  add_contest("second", {});
  EXPECT_THAT(submit({"A", "wrong.c"}).err, HasSubstr("--contest cup twice or --contest second"));
}

}  // namespace
}  // namespace gavel::testing
