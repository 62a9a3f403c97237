#pragma once

#include "judge/base/files.hpp"

// The layout of a data folder, which the store and its backups share.

namespace gavel {

inline constexpr const char* kDatabaseName = "gavel.db";
inline constexpr const char* kBlobsName = "blobs";
/// A backup holds this file until a server first uses it.
inline constexpr const char* kBackupMark = "unused-backup";

/// Makes the folder so that only its owner can read it, and locks it against other processes until
/// the returned descriptor is closed. Throws UserError.
UniqueFd occupy_folder(const fs::path& folder);

/// Whether the folder has a database with a schema in it. An empty file is left untouched.
bool has_database(const fs::path& folder);

}  // namespace gavel
