#include "judge/statement/latex_reader.hpp"

#include <algorithm>
#include <map>

namespace gavel::statement {
namespace {

constexpr std::string_view kLatexLetters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
/// A bracket that is not closed this soon is text. Looking further would take quadratic time.
constexpr std::size_t kMaxOptionSize = 300;

/// The part of `before` that has been taken if `after` is left.
std::string_view taken_part(std::string_view before, std::string_view after) {
  return before.substr(0, before.size() - after.size());
}

/// Takes the verbatim text, if any, that follows a token.
void skip_verbatim(std::string_view token, LatexReader& reader) {
  if (token == "\\verb") {
    reader.skip("*");
    reader.raw_until(reader.token());
  } else if (token == "\\url" || token == "\\href") {
    reader.argument();
  } else if (token == "\\begin" && reader.skip("{verbatim}")) {
    reader.raw_until("\\end{verbatim}");
  } else if (token == "\\begin" && reader.skip("{lstlisting}")) {
    reader.raw_until("\\end{lstlisting}");
  }
}

/// Follows TeX's conditionals, with which authors hide their notes. One whose condition is unknown
/// stays in the text, with both of its branches.
class Conditionals {
 public:
  /// Returns whether the token was part of a known conditional, and so is no part of the text.
  bool take(std::string_view token, LatexReader& reader) {
    if (token == "\\newif") {
      conditions_[std::string(reader.argument())] = false;
      return true;
    }
    if (token.starts_with("\\if") && token != "\\iff" && token != "\\ifthenelse") {
      std::optional<bool> shown;
      if (const auto found = conditions_.find(token); found != conditions_.end()) {
        shown = found->second;
      } else if (token == "\\if" && (reader.skip("0") || reader.skip(" 0"))) {
        shown = false;
      }
      open_.push_back(shown);
      hidden_ += shown == false ? 1 : 0;
      return shown.has_value();
    }
    if ((token != "\\else" && token != "\\fi") || open_.empty()) return set_condition(token);
    const std::optional<bool> shown = open_.back();
    hidden_ -= shown == false ? 1 : 0;
    if (token == "\\fi") {
      open_.pop_back();
    } else if (shown) {
      open_.back() = !*shown;
      hidden_ += *shown ? 1 : 0;
    }
    return shown.has_value();
  }

  bool is_hiding() const { return hidden_ > 0; }

 private:
  /// `\notestrue` sets `\ifnotes`.
  bool set_condition(std::string_view token) {
    const bool value = token.ends_with("true");
    const std::size_t ending = value ? 4 : 5;
    if ((!value && !token.ends_with("false")) || is_hiding()) return false;
    const auto found =
        conditions_.find("\\if" + std::string(token.substr(1, token.size() - ending - 1)));
    if (found != conditions_.end()) found->second = value;
    return found != conditions_.end();
  }

  std::map<std::string, bool, std::less<>> conditions_ = {{"\\iftrue", true}, {"\\iffalse", false}};
  std::vector<std::optional<bool>> open_;  ///< Whether each one's present branch is shown.
  int hidden_ = 0;
};

}  // namespace

std::string without_comments(std::string_view latex) {
  std::string kept;
  Conditionals conditionals;
  for (LatexReader reader(latex); !reader.done();) {
    const std::string_view before = reader.rest();
    const std::string_view token = reader.token();
    if (token == "%") {
      reader.raw_until("\n");
      while (reader.skip(" ") || reader.skip("\t")) continue;
      // The comment ate its line's end, but a blank line after it still ends the paragraph.
      if (reader.rest().starts_with('\n')) kept += '\n';
    } else if (token == "\\begin" && reader.skip("{comment}")) {
      reader.raw_until("\\end{comment}");
    } else if (!conditionals.take(token, reader) && !conditionals.is_hiding()) {
      if (token == "\\end" && reader.skip("{document}")) return kept + "\\end{document}";
      if (token == "\\endinput") break;
      skip_verbatim(token, reader);
      kept += taken_part(before, reader.rest());
    }
  }
  return kept;
}

std::string_view LatexReader::take(std::size_t size) {
  const std::string_view taken = rest_.substr(0, size);
  rest_.remove_prefix(taken.size());
  return taken;
}

bool LatexReader::skip(std::string_view prefix) {
  const bool found = rest_.starts_with(prefix);
  if (found) take(prefix.size());
  return found;
}

bool LatexReader::skip_gap() {
  return std::ranges::count(take(rest_.find_first_not_of(" \t\n")), '\n') > 1;
}

void LatexReader::skip_spaces() {
  if (LatexReader ahead = *this; !ahead.skip_gap()) *this = ahead;
}

std::string_view LatexReader::token() {
  const std::size_t start = rest_.starts_with('\\') ? 1 : 0;
  if (start == 1) {
    const std::size_t end = rest_.find_first_not_of(kLatexLetters, 1);
    if (end > 1) return take(end);
  }
  std::size_t end = start + 1;
  while (end < rest_.size() && (rest_[end] & 0xC0) == 0x80) ++end;  // The rest of a UTF-8 letter.
  return take(end);
}

std::string_view LatexReader::argument() {
  skip_spaces();
  if (!skip("{")) return token();
  const std::string_view start = rest_;
  for (int depth = 1; !done();) {
    const std::string_view before = rest_;
    const std::string_view next = token();
    if (next == "{") ++depth;
    if (next == "}" && --depth == 0) return taken_part(start, before);
  }
  return start;
}

std::optional<std::string_view> LatexReader::option() {
  LatexReader ahead = *this;
  ahead.skip_spaces();
  if (!ahead.skip("[") || ahead.rest_.substr(0, kMaxOptionSize).find(']') == rest_.npos) {
    return std::nullopt;
  }
  *this = ahead;
  return raw_until("]");
}

std::string_view LatexReader::until(std::string_view end) {
  const std::string_view start = rest_;
  while (!done()) {
    const std::string_view before = rest_;
    if (skip(end)) return taken_part(start, before);
    // Taking a group whole lets `$a \text{ if $b$}$` end at its last dollar.
    rest_.starts_with('{') ? argument() : token();
  }
  return start;
}

std::string_view LatexReader::raw_until(std::string_view end) {
  const std::string_view taken = take(rest_.find(end));
  take(end.size());
  return taken;
}

std::string_view LatexReader::environment(std::string_view name) {
  const std::string_view start = rest_;
  for (int depth = 1; !done();) {
    const std::string_view before = rest_;
    const std::string_view next = token();
    if (next == "\\begin" && argument() == name) ++depth;
    if (next == "\\end" && argument() == name && --depth == 0) return taken_part(start, before);
  }
  return start;
}

std::vector<std::string_view> split_at_token(std::string_view latex, std::string_view separator) {
  std::vector<std::string_view> parts;
  std::string_view start = latex;
  int depth = 0;
  for (LatexReader reader(latex); !reader.done();) {
    const std::string_view before = reader.rest();
    const std::string_view token = reader.token();
    if (token == "\\verb") skip_verbatim(token, reader);
    if (token == "{" || token == "\\begin") ++depth;
    if (token == "}" || token == "\\end") --depth;
    if (token == separator && depth <= 0) {
      parts.push_back(taken_part(start, before));
      start = reader.rest();
    }
  }
  parts.push_back(start);
  return parts;
}

}  // namespace gavel::statement
