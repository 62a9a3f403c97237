#include <boost/json/parse.hpp>
#include <gmock/gmock.h>

#include "tests/judge/similarity/programs.hpp"
#include "tests/support/gavel_in.hpp"
#include "tests/support/guide.hpp"
#include "tests/support/zip.hpp"

namespace gavel::testing {
namespace {

using ::testing::HasSubstr;

boost::json::array pairs_printed_by(const Finished& run) {
  EXPECT_EQ(run.exit_code, 0) << run.err;
  const boost::json::value json = boost::json::parse(run.out);
  EXPECT_EQ(json.at("version"), 1);
  return json.at("pairs").as_array();
}

TEST(SimilarCommand, RanksTheStudentsOfAMoodleDownload) {
  const Folder folder;
  folder.write("class.zip",
               zip_of({{"Ada Byron_11_assignsubmission_file/main.c", random_program(1)},
                       {"Bo Li_12_assignsubmission_file/work.zip",
                        zip_of({{"src/sum.c", disguised(random_program(1))}})},
                       // Which of these `batch` should grade is unclear, but both are compared.
                       {"Cy Ng_13_assignsubmission_file/one.c", random_program(2)},
                       {"Cy Ng_13_assignsubmission_file/two.c", random_program(3)},
                       {"Di Oz_14_assignsubmission_file/essay.pdf", "%PDF"}}));
  const Finished run = gavel_in(folder, {"similar", "class.zip", "--json"});
  const boost::json::array pairs = pairs_printed_by(run);
  ASSERT_EQ(pairs.size(), 3);
  EXPECT_EQ(pairs[0].at("a"), "Ada Byron");
  EXPECT_EQ(pairs[0].at("b"), "Bo Li");
  EXPECT_GT(pairs[0].at("score").to_number<double>(), 0.95);
  EXPECT_THAT(run.err, HasSubstr("Di Oz: warning: not compared. There is no source code"));
  EXPECT_FALSE(fs::exists(folder / "similarity.html"));
}

TEST(SimilarCommand, WritesThePageAndTakesItForNoStudent) {
  const Folder folder({{"ada.c", random_program(1)}, {"b\x1bo.c", random_program(1)}});
  for (int run = 0; run < 2; ++run) {
    const Finished finished = gavel_in(folder, {"similar", "."});
    EXPECT_THAT(finished.out, HasSubstr("2 programs compared\n  100%  ada  b\\x1bo"));
    EXPECT_EQ(finished.err, "");
  }
  EXPECT_THAT(folder.read("similarity.html"), HasSubstr("int main(void) {"));
}

TEST(SimilarCommand, ComparesEachProblemApartWithoutItsStarterCode) {
  const Folder folder({{"week/sum/problem.yaml", "name: Sum\n"},
                       {"week/sum/data/secret/1.in", "1\n"},
                       {"week/sum/data/secret/1.ans", "1\n"},
                       {"week/sum/attachments/start.c", random_program(1)},
                       {"week/maze/1.in", "1\n"},
                       {"week/maze/1.ans", "1\n"},
                       {"class/ada/sum.c", random_program(1)},
                       {"class/ada/maze.c", random_program(2)},
                       {"class/bo/sum.c", random_program(1)},
                       {"class/bo/maze.c", random_program(2)}});
  EXPECT_EQ(
      gavel_in(folder, {"similar", "class", "--problem", "week", "--json", "--out", "a.html"}).out,
      R"({"version":1,"pairs":[{"a":"ada","b":"bo","score":1,"problem":"maze"},)"
      R"({"a":"ada","b":"bo","score":0,"problem":"sum"}]})"
      "\n");
  EXPECT_THAT(folder.read("a-sum.html"), HasSubstr("No two programs have a passage in common"));
  const boost::json::array pairs =
      pairs_printed_by(gavel_in(folder, {"similar", "class", "--problem", "week", "--starter",
                                         "class/ada/maze.c", "--json"}));
  EXPECT_EQ(pairs.at(0).at("score"), 0);
}

TEST(SimilarCommand, NamesWhatIsMissing) {
  const Folder folder(Files{{"class/ada.c", ""}});
  for (const auto& args : {std::vector<std::string>{"similar", "nowhere"},
                           {"similar", "class", "--starter", "nowhere"}}) {
    const Finished run = gavel_in(folder, args);
    EXPECT_EQ(run.exit_code, 2);
    EXPECT_THAT(run.err, HasSubstr("nowhere: error"));
  }
}

TEST(SimilarCommand, DoesWhatItsGuideSays) {
  const Folder folder;
  const Finished run = run_guide("docs/similarity.md", folder);
  ASSERT_EQ(run.exit_code, 0) << run.err;
  EXPECT_THAT(read_file(source_path("docs/similarity.md")), HasSubstr(run.out));
}

}  // namespace
}  // namespace gavel::testing
