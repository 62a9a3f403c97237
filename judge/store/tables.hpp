#pragma once

#include <string>

#include "judge/store/blob_folder.hpp"
#include "judge/store/database.hpp"

// Records as rows. Columns are read and written in the order of the schema.

namespace gavel {

void write_tables(Database& database, const Changes& changes);
Changes read_tables(Database& database, const BlobFolder& blobs);
Result read_result(Database& database, Id judging_id);

/// The part of a problem that is not in columns of its own, as JSON.
std::string write_sheet(const LibraryProblem& problem);
void read_sheet(const std::string& sheet, const BlobFolder& blobs, LibraryProblem& problem);

}  // namespace gavel
