#pragma once

#include <string>
#include <vector>

#include "tests/support/folder.hpp"
#include "tests/support/process.hpp"

namespace gavel::testing {

/// Runs `gavel` with the folder as its working folder.
inline Finished gavel_in(const Folder& folder, const std::vector<std::string>& args,
                         const std::string& input = "") {
  return run_gavel(args, {.folder = folder.path(), .input = input});
}

}  // namespace gavel::testing
