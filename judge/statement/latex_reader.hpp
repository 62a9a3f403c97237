#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gavel::statement {

/// Drops all that LaTeX would not print: comments, the false branches of conditionals, and what
/// follows the end of the document. Leaves the % in verbatim text and in addresses.
std::string without_comments(std::string_view latex);

/// Takes LaTeX's constructs off the front of a text that has no comments. Whatever is never closed
/// reaches to the end of the text.
class LatexReader {
 public:
  explicit LatexReader(std::string_view text) : rest_(text) {}

  bool done() const { return rest_.empty(); }
  std::string_view rest() const { return rest_; }
  /// Takes the prefix if it is there.
  bool skip(std::string_view prefix);
  /// Stops at a blank line, which ends a paragraph.
  void skip_spaces();
  /// Takes a run of white space; true if it holds a blank line.
  bool skip_gap();

  /// A command with its backslash, or else one character.
  std::string_view token();
  /// A group without its braces, or else one token.
  std::string_view argument();
  /// What stands in square brackets, if they come next.
  std::optional<std::string_view> option();
  /// Takes `end` too, but leaves it out. `raw` text has no commands that could hide the end.
  std::string_view until(std::string_view end);
  std::string_view raw_until(std::string_view end);
  /// The body of the environment whose `\begin{name}` has just been taken.
  std::string_view environment(std::string_view name);

 private:
  std::string_view take(std::size_t size);

  std::string_view rest_;
};

/// Splits at a token, such as `\item` or `&`, where it is outside any group or environment.
std::vector<std::string_view> split_at_token(std::string_view latex, std::string_view separator);

}  // namespace gavel::statement
