#pragma once

#include <span>

#include "judge/base/embedded.hpp"
#include "judge/base/files.hpp"

namespace gavel {

/// The files under judge/authoring/template.
std::span<const EmbeddedFile> problem_template();

/// Writes a small working problem, titled after the folder. Throws UserError if the folder holds
/// anything already, or cannot be made.
void create_problem(const fs::path& folder);

}  // namespace gavel
