#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "judge/package/reading.hpp"

namespace gavel {

/// A Hydro package while it is being read.
struct HydroPackage {
  PackageFiles files;
  std::string data_folder;  ///< "testdata", or "" if the package is only that folder's contents.
  /// The paths of the test data by their last names, since Hydro keeps no subfolders.
  std::map<std::string, std::string> data;
  Yaml config;
  Problem problem;
  bool checker_gives_parts = false;

  /// The path of a file that the configuration names. Throws UserError if there is none.
  const std::string& data_path(const Yaml& name) const;
};

struct HydroCase {
  std::string input;  ///< A path; empty for no bytes.
  std::string answer;
  std::optional<std::int64_t> id;
  const Yaml* entry = nullptr;  ///< Null if it was found by its name.
};

struct HydroSubtask {
  std::optional<std::int64_t> id;
  std::string type = "min";
  std::vector<HydroCase> cases;
  const Yaml* entry = nullptr;
};

/// The subtasks that the configuration lists, or else those that the files' names make, in order.
std::vector<HydroSubtask> find_hydro_subtasks(HydroPackage& package);
/// Sets the tests, the groups and the limits.
void read_hydro_tests(HydroPackage& package);
/// Sets the title, statements, samples, editorials and attachments. The tests must be read.
void read_hydro_documents(HydroPackage& package, const Yaml& about);

/// Hydro's name for a language, such as "cc", and Gavel's.
const std::vector<std::pair<std::string, std::string>>& hydro_languages();

}  // namespace gavel
