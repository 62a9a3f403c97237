#include "judge/report/class_comments.hpp"

#include <algorithm>
#include <cctype>

#include <fmt/format.h>

#include "judge/base/text.hpp"

namespace gavel {
namespace {

constexpr Bytes kCommentsSizeLimit = 16 * kMiB;
constexpr std::string_view kCommentsVersionLabel = "# gavel comments, version";
constexpr std::string_view kCommentsIntroduction =
    "# Gavel comments, version 1\n"
    "# Below a group's heading, type a comment in plain text, and run gavel batch again.\n"
    "# It then appears on the feedback page of every student in that group.\n"
    "# index.html shows the groups. Gavel only ever adds headings to this file.\n";

bool mentions_bug_id(const std::string& lower) {
  const auto is_hex = [](unsigned char byte) { return std::isxdigit(byte) != 0; };
  for (auto at = lower.find("bug-"); at != std::string::npos; at = lower.find("bug-", at + 1)) {
    if (std::ranges::count_if(lower.substr(at + 4, 8), is_hex) == 8) return true;
  }
  return false;
}

void check_comments_version(const std::string& lower, const Location& location) {
  if (!lower.starts_with(kCommentsVersionLabel)) return;
  if (trimmed(std::string_view(lower).substr(kCommentsVersionLabel.size())) == "1") return;
  throw UserError(location, "this Gavel reads only version 1 of the comments file",
                  "Use the Gavel that wrote it.");
}

/// A heading is `[bug-3fa9c1d2, any words]`. What follows it on its line belongs to the comment.
BugComments parse_comments(const std::string& bytes, const std::string& file) {
  BugComments comments;
  std::string id;
  int number = 0;
  for (std::string line : split(mended_utf8(plain_text(bytes)), '\n')) {
    const Location location{file, ++number};
    if (line.find("\uFFFD") != std::string::npos || line.find('\0') != std::string::npos) {
      throw UserError(location, "this is not plain text in UTF-8", "Save the file as UTF-8.");
    }
    const std::string lower = lowercase(trimmed(replaced(line, "\u00A0", " ")));
    if (lower.starts_with("[bug-") && lower.find(']') != std::string::npos) {
      id = lower.substr(1, lower.find_first_of(",] \t") - 1);
      line = trimmed(line.substr(line.find(']') + 1));
    } else if (id.empty() && lower.starts_with('#')) {
      check_comments_version(lower, location);
      continue;
    }
    // Below a damaged heading, one group's comment would go to the group before it.
    if (mentions_bug_id(lowercase(line))) {
      throw UserError(location, "this line names a group, but is no heading",
                      "Put the group's id in brackets on a line of its own, as in [bug-3fa9c1d2].");
    }
    BugComment& comment = comments[id];
    if (comment.text.empty() && trimmed(line).empty()) continue;
    if (comment.text.empty()) comment.line = number;
    comment.text += line + "\n";
  }
  for (auto& [bug, comment] : comments) {
    comment.text.erase(comment.text.find_last_not_of(" \t\n") + 1);
  }
  return comments;
}

std::string read_comments_file(const fs::path& path) {
  return fs::exists(path) ? read_file(path, kCommentsSizeLimit) : "";
}

}  // namespace

BugComments load_comments(const fs::path& path) {
  return parse_comments(read_comments_file(path), path.string());
}

std::vector<Diagnostic> undelivered_comments(const fs::path& path, const BugComments& comments,
                                             const BugSizes& bugs) {
  std::vector<Diagnostic> warnings;
  for (const auto& [id, comment] : comments) {
    if (comment.text.empty() || std::ranges::count(bugs, id, &BugSizes::value_type::first) > 0) {
      continue;
    }
    warnings.push_back(
        {{path.string(), comment.line},
         id.empty()
             ? "this text reaches nobody, since it stands below no group's heading"
             : "the comment for " + id + " reaches nobody, since no program is in that group",
         id.empty() ? "Move it below one."
                    : "If the tests have changed, move it below the group's new heading.",
         Severity::Warning});
  }
  return warnings;
}

void add_comment_headings(const fs::path& path, const BugSizes& bugs) {
  // The teacher may have saved the file while the class was graded, so it is read anew.
  std::string text = without_utf16(read_comments_file(path));
  const std::string lower = lowercase(text);
  std::string added;
  for (const auto& [id, size] : bugs) {
    if (lower.find(id) != std::string::npos) continue;
    added += fmt::format("\n[{}, {}]\n\n", id, counted(size, "student"));
  }
  if (added.empty()) return;
  if (text.empty()) text = kCommentsIntroduction;
  if (!text.ends_with('\n')) added.insert(0, "\n");
  if (text.find("\r\n") != std::string::npos) added = replaced(added, "\n", "\r\n");
  write_file(fs::weakly_canonical(path), text + added, Durability::Synced);
}

}  // namespace gavel
