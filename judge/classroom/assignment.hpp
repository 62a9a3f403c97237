#pragma once

#include "judge/model/gradebook.hpp"
#include "judge/package/load.hpp"

namespace gavel {

/// Reads one problem, or a folder of problems in the order of their names. Throws UserError.
Assignment load_assignment(const fs::path& path, const LoadOptions& options = {});

}  // namespace gavel
