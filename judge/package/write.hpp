#pragma once

#include <span>
#include <string>
#include <vector>

#include "judge/base/embedded.hpp"
#include "judge/model/problem.hpp"

namespace gavel {

enum class PackageFormat {
  Native,  ///< 2025-09, with gavel.yaml for what that cannot say.
  Icpc,    ///< 2025-09 alone.
  Legacy,
  Domjudge,
  Hydro,
  Cms,
};

/// The names that --format takes, as a list for people.
std::string export_format_names();
/// Reads one of those names. Throws UserError.
PackageFormat parse_export_format(const std::string& name);

/// Throws a UserError that names what the format cannot express, if a verdict or a score depends on
/// it. The problem need not be prepared, so call this before the slow making of its tests.
void check_writable(const Problem& problem, PackageFormat format);

/// Whether some test's input or answer is still to be made.
bool has_unmade_tests(const Problem& problem);

/// Where to write: `wanted`, or if that is empty a name made from the problem's. Throws UserError
/// if writing there would destroy something; only a zip that the user named is ever replaced.
fs::path choose_destination(const Problem& problem, PackageFormat format, const fs::path& wanted);

// These two need every test made. They write all or nothing, and return notes on what was left out
// without changing a verdict. They throw UserError.

/// Writes a native folder.
std::vector<Diagnostic> import_problem(const Problem& problem, const fs::path& folder);
/// Writes a zip that needs nothing of Gavel's. `library` is the headers that programs may include.
std::vector<Diagnostic> export_problem(const Problem& problem, PackageFormat format,
                                       std::span<const EmbeddedFile> library, const fs::path& zip);

}  // namespace gavel
