#pragma once

#include <string>
#include <vector>

#include "judge/base/files.hpp"

namespace gavel {

/// The hashes of the files that are damaged or missing in the data folder.
struct BackupReport {
  std::vector<std::string> kept;  ///< The backup has an intact copy from earlier.
  std::vector<std::string> lost;  ///< The backup has none.
};

/// Copies a data folder, which a server may be using, as it is at one moment. The copy is a data
/// folder itself. An earlier backup at `target` is brought up to date, and never made worse: no
/// damaged file is copied, and a UserError is thrown if the backup has records that the site lacks.
BackupReport back_up_store(const fs::path& folder, const fs::path& target);

}  // namespace gavel
