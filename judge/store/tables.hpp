#pragma once

#include <string>

#include "judge/store/blob_folder.hpp"
#include "judge/store/database.hpp"

// Records as rows. Each record has one list of its columns, for reading and for writing.

namespace gavel {

void write_tables(Database& database, const Changes& changes);
Changes read_tables(Database& database, const BlobFolder& blobs);
Result read_result(Database& database, Id judging_id);

/// The part of a problem that has no columns of its own, as JSON.
std::string write_details(const LibraryProblem& problem);
void read_details(const std::string& details, const BlobFolder& blobs, LibraryProblem& problem);

}  // namespace gavel
