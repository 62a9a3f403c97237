#include <gmock/gmock.h>

#include "generators/spec/generate.hpp"
#include "judge/package/input_yaml.hpp"
#include "tests/generators/spec/specs.hpp"
#include "tests/support/folder.hpp"
#include "tests/support/process.hpp"

namespace gavel::spec {
namespace {

TEST(StandaloneValidator, NeedsNothingButACompiler) {
  const testing::Folder folder;
  const std::string source = folder.write(
      "validate.cpp", standalone_validator(parse_yaml(kMixedSpec, "input.yaml"), Protocol::Icpc));
  const std::string program = folder / "validate";
  const testing::Finished compiled =
      testing::run_process({"g++", "-std=c++20", source, "-o", program});
  ASSERT_EQ(compiled.exit_code, 0) << compiled.err;

  const std::string input = generate(*spec_of(kMixedSpec), {1, "", {{"n", "11"}}});
  EXPECT_EQ(testing::run_process({program, "--group", "unknown"}, {.input = input}).exit_code, 42);
  const testing::Finished refused =
      testing::run_process({program, "--group", "small"}, {.input = input});
  EXPECT_EQ(refused.exit_code, 43);
  EXPECT_EQ(refused.err, "2:1: n is 11, outside ..10 of the group \"small\"\n");
}

}  // namespace
}  // namespace gavel::spec
