#pragma once

#include <optional>
#include <string>
#include <vector>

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
/// Throws UserError, also if it holds several problems.
Problem load_problem(const fs::path& path, const LoadOptions& options = {});

/// One of the problems that a file or a folder holds.
struct FoundProblem {
  fs::path path;                   ///< "set.zip/1001", which `load_problem` reads too.
  std::optional<Problem> problem;  ///< Absent if it cannot be read; `fault` then says why.
  Diagnostic fault;
  /// It is of a kind that Gavel does not judge, such as a quiz. `fault` is then only a warning.
  bool skipped = false;
};

/// Like `load_problem`, for a path that holds any number of problems. Throws UserError if it holds
/// just one that cannot be read, or only skipped ones.
std::vector<FoundProblem> load_problems(const fs::path& path, const LoadOptions& options = {});

/// How many problems the path holds, without reading them. Throws UserError.
std::size_t count_problems(const fs::path& path);

/// The problems at these paths, for a command that stops at a faulty one. Adds a warning for each
/// that it skips. Throws UserError, also if it skips them all.
std::vector<Problem> load_supported_problems(const std::vector<fs::path>& paths,
                                             const LoadOptions& options,
                                             std::vector<Diagnostic>& warnings);

/// Whether a folder has the marks of a problem in some format, or a file is FPS XML or is named as
/// an archive is. It is a quick look, and loading may still fail.
bool looks_like_problem(const fs::path& path);

/// Reads a source file, a folder of sources or a ready executable. Throws UserError.
Program load_program(const fs::path& path);

}  // namespace gavel
