#pragma once

#include <optional>
#include <string>

#include "judge/model/problem.hpp"

namespace gavel {

/// What the command line may say in place of the package.
struct LoadOptions {
  std::optional<Duration> time_limit;
  std::optional<Bytes> memory_limit;
  /// A checker's source, or arguments for the built-in comparison.
  std::string checker;
  std::string input_file;
  std::string output_file;
  /// Also lists, in `Problem::unused`, the files that nothing reads. It costs a walk over them all.
  bool list_unused_files = false;
};

/// Reads a folder or an archive in any supported format. Runs nothing, and writes nothing into it.
/// Throws UserError.
Problem load_problem(const fs::path& path, const LoadOptions& options = {});

/// Whether a folder has the marks of a problem in some format, or a file is named as an archive is.
/// It is a quick look, and loading may still fail.
bool looks_like_problem(const fs::path& path);

/// Reads a source file, a folder of sources or a ready executable. Throws UserError.
Program load_program(const fs::path& path);

}  // namespace gavel
