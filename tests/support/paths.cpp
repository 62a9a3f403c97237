#include "tests/support/paths.hpp"

#include <cstdlib>

namespace gavel::testing {

fs::path source_path(const fs::path& relative) { return GAVEL_SOURCE_DIR / relative; }

fs::path gavel_program() { return GAVEL_BINARY_DIR "/gavel"; }

fs::path shared_cache() {
  const char* chosen = std::getenv("GAVEL_TEST_CACHE");
  return chosen != nullptr ? chosen : GAVEL_BINARY_DIR "/test-cache";
}

}  // namespace gavel::testing
