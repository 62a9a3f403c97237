#include <gtest/gtest.h>

#include "tests/fuzz/targets.hpp"
#include "tests/support/paths.hpp"

namespace gavel::fuzz {
namespace {

TEST(FuzzCorpus, EveryTargetPassesOnItsInputs) {
  ASSERT_FALSE(targets().empty());
  for (const auto& [name, run] : targets()) {
    const fs::path corpus = testing::source_path("tests/fuzz/corpus") / name;
    ASSERT_FALSE(fs::is_empty(corpus));
    for (const fs::directory_entry& input : fs::directory_iterator(corpus)) {
      EXPECT_NO_THROW(run(read_file(input))) << input.path();
    }
  }
}

}  // namespace
}  // namespace gavel::fuzz
