#include "judge/testdata/cached_maker.hpp"

#include <gmock/gmock.h>

#include "tests/support/engine.hpp"

namespace gavel::testing {
namespace {

TEST(CachedMaker, RecallsTheInputAndTheAnswerThatAGeneratorWrote) {
  // The generator never writes the same twice, so equal files come from the cache.
  const Problem problem{.generators = {{"noise", source("noise.py", R"(import os
noise = os.urandom(8).hex()
with open("case.in", "w") as file: print(noise, file=file)
with open("case.ans", "w") as file: print("answer", noise, file=file)
)")}}};
  const auto make = [&] {
    gavel::Test test{.recipe = GeneratorCall{.generator = "noise", .output_file = "case.in"}};
    CachedMaker(shared_engine().toolchain, problem).complete(test);
    return std::pair(test.input.value().read(), test.answer.value().read());
  };
  const auto first = make();
  EXPECT_EQ(first.second, "answer " + first.first);
  EXPECT_EQ(make(), first);
}

}  // namespace
}  // namespace gavel::testing
