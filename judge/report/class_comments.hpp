#pragma once

#include <map>
#include <string>
#include <vector>

#include "judge/base/diagnostics.hpp"
#include "judge/base/files.hpp"

namespace gavel {

/// The file in a report's folder into which the teacher types a comment for each group of bugs.
inline constexpr const char* kCommentsFile = "comments.txt";

struct BugComment {
  int line = 0;
  std::string text;  ///< Empty while the teacher has written nothing below the heading.
};

/// By `Bug::id`. Text that stands above the first heading has the empty id.
using BugComments = std::map<std::string, BugComment>;

/// How many students have each bug, the most common first.
using BugSizes = std::vector<std::pair<std::string, std::size_t>>;

/// None if there is no such file. Throws UserError if its version is unknown, or if it is unclear
/// whom some text is for.
BugComments load_comments(const fs::path& path);

/// A warning for each comment whose bug no student has.
std::vector<Diagnostic> undelivered_comments(const fs::path& path, const BugComments& comments,
                                             const BugSizes& bugs);

/// Adds a heading for each bug that has none, after all that the file holds now.
void add_comment_headings(const fs::path& path, const BugSizes& bugs);

}  // namespace gavel
