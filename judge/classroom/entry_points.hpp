#pragma once

#include <string>
#include <vector>

#include "judge/toolchain/language.hpp"

namespace gavel {

/// A source file or a header of a student's.
struct SourceFile {
  fs::path name;
  std::string text;
  const Language* language = nullptr;  ///< Null for a header.
  std::optional<std::size_t> problem;  ///< The one that it is named after.
};

/// The files in which a program starts: those that define `main` or, in a language that needs none,
/// that no other file imports. A file that only tests another one (`test_maze.py`, `MazeTest.java`)
/// is not among them. It goes by the look of the text, and compiles nothing.
std::vector<const SourceFile*> find_entry_points(const std::vector<const SourceFile*>& files);

/// Other files in which the program might start instead of `entry`: a script with a `__main__`
/// guard, or a file that is named like a unit test but asserts nothing.
std::vector<const SourceFile*> rival_entry_points(const SourceFile& entry,
                                                  std::vector<const SourceFile*> files);

/// Whether the file is a unit test of one of the other files.
bool is_unit_test(const SourceFile& file, const std::vector<const SourceFile*>& files);

/// Whether `user` includes or imports the file, or is the header of what the file defines.
bool needs_file(const SourceFile& user, const SourceFile& file);

}  // namespace gavel
