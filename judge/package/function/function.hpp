#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/model/problem.hpp"
#include "judge/package/package_files.hpp"

// Tasks that ask for a function; docs/functions.md describes them.

namespace gavel {

/// The folder of a problem into which `gavel generate` writes the starter code.
inline constexpr const char* kStarterFolder = "starter";

/// If gavel.yaml has `function:`, adds the drivers to the problem's included files and the starter
/// code to its attachments. All else must have been read. Throws UserError.
void read_function(const PackageFiles& files, Problem& problem);

/// What running/ must know to join a solution to a generated driver. It is kept as one of the
/// included files, and so reaches workers and exports with them.
struct FunctionNote {
  static constexpr const char* kFileName = "gavel_function.txt";

  std::string name;
  std::string starter;           ///< The name of an attachment.
  std::string missing_function;  ///< A line that does not compile, and says what is missing.
  std::string starter_hash;

  /// Whether the file is the starter code, apart from its line ends.
  bool is_starter(const Blob& file) const;
};

/// Nothing unless the files are a generated driver.
std::optional<FunctionNote> function_note_in(const std::vector<NamedBlob>& included);

/// The attachments that are starter code for the problem's function.
std::vector<NamedBlob> starter_files(const Problem& problem);

}  // namespace gavel
