// What an earlier release stored opens whole.

#include <gmock/gmock.h>

#include "judge/base/hash.hpp"
#include "tests/support/folder.hpp"
#include "tests/support/served.hpp"

namespace gavel::testing {
namespace {

fs::path release_fixture(const char* name) {
  return source_path("tests/fixtures/release-0.1.0") / name;
}

/// A later release may add fields. The release gave no `entry_point`, which was wrong.
void expect_still_said(const Json& then, const Json& now, const std::string& place) {
  if (then.is_object()) {
    for (const auto& field : then.get_object()) {
      const std::string key(field.key());
      ASSERT_TRUE(now.as_object().contains(key)) << place << " lacks " << key;
      if (key != "entry_point") expect_still_said(field.value(), now.at(key), place + " " + key);
    }
  } else if (then.is_array()) {
    ASSERT_EQ(then.get_array().size(), now.as_array().size()) << place;
    for (std::size_t i = 0; i < then.get_array().size(); ++i) {
      expect_still_said(then.at(i), now.at(i), place + " " + std::to_string(i));
    }
  } else {
    EXPECT_EQ(serialize(then), serialize(now)) << place;
  }
}

TEST(Release, ItsDataFolderAnswersAsItDidAndGoesOnJudging) {
  const Folder scratch;
  const Folder no_problems;
  fs::copy(release_fixture("site"), scratch / "data", fs::copy_options::recursive);
  const Served server(no_problems.path(), scratch / "data");
  const auto signed_in = [&](const std::string& username) {
    Visitor visitor{server.port};
    visitor.post("/login", {{"username", username}, {"password", kPassword}});
    visitor.headers["Authorization"] = basic_credentials(username);
    return visitor;
  };
  const Json replies = boost::json::parse(read_file(release_fixture("replies.json")));
  for (const auto& user : replies.as_object()) {
    Visitor visitor = signed_in(std::string(user.key()));
    for (const auto& reply : user.value().as_object()) {
      const std::string path(reply.key());
      expect_still_said(reply.value(), Visitor::granted(visitor.send("GET " + path)), path);
    }
  }
  const Json contests = Visitor{server.port}.get("/contests");
  EXPECT_FALSE(contests.as_array().empty());
  for (const Json& contest : contests.as_array()) {
    EXPECT_EQ(contest.at("standings"), "named");
    EXPECT_EQ(contest.at("newcomers"), "ranked");
  }
  EXPECT_EQ(contests.as_array().size(), signed_in("ada").get("/contests").as_array().size());
  EXPECT_EQ(signed_in("ada").await_state("/submissions/6").at("verdict"), "AC");
}

TEST(Release, ItsLockedTestsComeOutTheSame) {
  const Folder scratch;
  fs::copy(release_fixture("sum"), scratch / "sum", fs::copy_options::recursive);
  const Finished run = run_gavel({"generate", scratch / "sum"});
  ASSERT_EQ(run.exit_code, 0) << run.err;
  EXPECT_EQ(scratch.read("sum/tests.lock"), read_file(release_fixture("sum/tests.lock")));
  EXPECT_THAT(hash_of(scratch.read("sum/data/secret/large/twenty.in")),
              ::testing::StartsWith("d5138aade6ad5126"));
}

}  // namespace
}  // namespace gavel::testing
