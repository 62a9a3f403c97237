#pragma once

#include <string>

#include "judge/package/write/draft.hpp"

namespace gavel {

/// Refuses what Hydro cannot express. The tests need not be made.
void fit_to_hydro(PackageDraft& draft);
void write_hydro_files(PackageDraft& draft);

// Their parts.

void check_groups_for_hydro(const PackageDraft& draft);
/// Adds the tests' files, and returns the lines of config.yaml that list them.
std::string write_hydro_subtasks(PackageDraft& draft);
void write_hydro_documents(PackageDraft& draft);

}  // namespace gavel
