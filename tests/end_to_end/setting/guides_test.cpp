#include <gmock/gmock.h>

#include "tests/support/guide.hpp"

namespace gavel::testing {
namespace {

/// Runs the page's commands, and expects them to print each of its ```text blocks.
void expect_guide_to_hold(const std::string& page, const Folder& folder) {
  const Finished run = run_guide(page, folder);
  ASSERT_EQ(run.exit_code, 0) << run.out << run.err;
  const std::string guide = read_file(source_path(page));
  constexpr std::string_view kOpening = "```text\n";
  ASSERT_THAT(guide, ::testing::HasSubstr(kOpening));
  for (auto at = guide.find(kOpening); at != std::string::npos; at = guide.find(kOpening, at)) {
    at += kOpening.size();
    EXPECT_THAT(run.out, ::testing::HasSubstr(guide.substr(at, guide.find("```", at) - at)));
  }
}

TEST(SetterGuide, ItsCommandsDoWhatItSays) {
  const Folder folder;
  expect_guide_to_hold("docs/setter.md", folder);
  EXPECT_TRUE(fs::exists(folder / "profit/tests.lock"));
  EXPECT_TRUE(fs::exists(folder / "profit.zip"));
}

TEST(InferenceGuide, ItsCommandsDoWhatItSays) {
  expect_guide_to_hold("docs/inference.md", Folder());
}

TEST(ContestantGuide, ItsCommandsDoWhatItSays) {
  expect_guide_to_hold("docs/contestant.md", Folder());
}

TEST(DiagnosisGuide, ItsCommandsDoWhatItSays) {
  expect_guide_to_hold("docs/diagnosis.md", Folder());
}

}  // namespace
}  // namespace gavel::testing
