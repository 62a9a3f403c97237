#include <cstdint>
#include <cstdlib>

#include "tests/fuzz/targets.hpp"

/// Runs the target that $GAVEL_FUZZ_TARGET names.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const char* const name = std::getenv("GAVEL_FUZZ_TARGET");
  gavel::fuzz::require(name != nullptr, "GAVEL_FUZZ_TARGET is set");
  static const gavel::fuzz::Run run = gavel::fuzz::targets().at(name);
  run({reinterpret_cast<const char*>(data), size});
  return 0;
}
