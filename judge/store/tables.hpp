#pragma once

#include <string>

#include "judge/store/blob_folder.hpp"
#include "judge/store/database.hpp"

// Records as rows.

namespace gavel {

void write_tables(Database& database, const Changes& changes);
/// What memory holds: all but the `History`, the versions and the log.
Changes read_tables(Database& database, const BlobFolder& blobs);

/// Adds the hashes of the files that a version of a problem needs: those that its details name,
/// its manifest, and those that the manifest names.
void add_problem_files(const std::string& version, const std::string& details,
                       const BlobFolder& blobs, std::set<std::string>& hashes);

/// The part of a problem that has no columns of its own, as JSON.
std::string write_details(const LibraryProblem& problem);
void read_details(const std::string& details, const BlobFolder& blobs, LibraryProblem& problem);

}  // namespace gavel
