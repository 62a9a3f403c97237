#include "tests/support/paths.hpp"

#include "judge/base/text.hpp"

namespace gavel::testing {

fs::path source_path(const fs::path& relative) {
  return environment_value("GAVEL_TEST_SOURCE").value_or(GAVEL_SOURCE_DIR) / relative;
}

fs::path gavel_program() {
  return environment_value("GAVEL_TEST_PROGRAM").value_or(GAVEL_BINARY_DIR "/gavel");
}

fs::path shared_cache() {
  return environment_value("GAVEL_TEST_CACHE").value_or(GAVEL_BINARY_DIR "/test-cache");
}

}  // namespace gavel::testing
