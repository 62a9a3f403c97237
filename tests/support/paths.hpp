#pragma once

#include "judge/base/files.hpp"

namespace gavel::testing {

/// A path from the root of the checkout: "problems/collectjewels", "tests/fixtures/...".
fs::path source_path(const fs::path& relative);
/// The `gavel` of this build.
fs::path gavel_program();
/// One cache for all tests, so that what they share is compiled once: $GAVEL_TEST_CACHE, else a
/// folder of the build.
fs::path shared_cache();

}  // namespace gavel::testing
