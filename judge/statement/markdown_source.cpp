#include "judge/statement/markdown_source.hpp"

#include <algorithm>
#include <cctype>

#include "judge/base/text.hpp"

namespace gavel::statement {
namespace {

using SourcePiece = MarkdownSource::Piece;

constexpr std::size_t kMaxFootnoteLabel = 64;
/// A backtick that is not closed this soon is text. Looking further would take quadratic time.
constexpr std::size_t kMaxCodeSpan = 2000;
/// A placeholder is an index between two of these characters, which Unicode leaves unassigned.
constexpr std::string_view kPlaceholderEdge = "\uE000";

/// Follows the fenced code blocks of a text, line by line.
class FenceTracker {
 public:
  /// Whether this line, the next of the text, is part of such a block.
  bool is_code(std::string_view line) {
    line.remove_prefix(std::min(line.size(), line.find_first_not_of(" \t>")));
    if (!fence_.empty()) {
      if (line.starts_with(fence_)) fence_.clear();
      return true;
    }
    if (!line.starts_with("```") && !line.starts_with("~~~")) return false;
    const std::string_view run = line.substr(0, line.find_first_not_of(line.front()));
    if (line.find('`', run.size()) == line.npos) fence_ = run;
    return !fence_.empty();
  }

 private:
  std::string fence_;
};

bool is_digit_at(std::string_view text, std::size_t at) {
  return at < text.size() && std::isdigit(static_cast<unsigned char>(text[at])) != 0;
}

/// Replaces the formulas and comments that stand outside code.
class PlaceholderWriter {
 public:
  PlaceholderWriter(std::string_view text, std::vector<SourcePiece>& pieces)
      : text_(text), pieces_(pieces), last_comment_end_(text.rfind("-->")) {}

  std::string write() && {
    FenceTracker fences;
    while (at_ < text_.size()) {
      const bool starts_line = at_ == 0 || text_[at_ - 1] == '\n';
      if (starts_line || at_ > line_end_) {
        line_start_ = at_;
        line_end_ = std::min(text_.find('\n', at_), text_.size());
      }
      if (starts_line && fences.is_code(line())) {
        copy(line().size() + 1);
      } else if (!take_comment() && !take_maths()) {
        take_text();
      }
    }
    return std::move(result_);
  }

 private:
  std::string_view rest() const { return text_.substr(at_); }
  std::string_view line() const { return text_.substr(line_start_, line_end_ - line_start_); }

  /// The rest of the paragraph. Its end is searched for only once.
  std::string_view paragraph() {
    if (at_ >= paragraph_end_) paragraph_end_ = std::min(text_.find("\n\n", at_), text_.size());
    return text_.substr(at_, paragraph_end_ - at_);
  }

  /// Drops the author's own edge characters, which could otherwise name a placeholder.
  void copy(std::size_t size) {
    result_ += replaced(rest().substr(0, size), kPlaceholderEdge, "");
    at_ += size;
  }

  void replace(SourcePiece::Kind kind, std::size_t size, std::string tex = {}) {
    result_.append(kPlaceholderEdge).append(std::to_string(pieces_.size()));
    result_.append(kPlaceholderEdge);
    pieces_.push_back({kind, std::string(rest().substr(0, size)), std::move(tex)});
    at_ += size;
  }

  void take_text() {
    if (text_[at_] != '`') {
      const std::size_t least = text_[at_] == '\\' && at_ + 1 < line_end_ ? 2 : 1;
      const std::size_t special = rest().find_first_of("\\`$<\n", least);
      return copy(text_[at_] == '\n' ? 1 : std::min(special, rest().size()));
    }
    const std::string_view run = rest().substr(0, rest().find_first_not_of('`'));
    const std::size_t end = paragraph().substr(0, kMaxCodeSpan).find(run, run.size());
    copy(run.size() + (end == run.npos ? 0 : end));
  }

  bool take_comment() {
    if (!rest().starts_with("<!--")) return false;
    const bool is_closed = last_comment_end_ != text_.npos && last_comment_end_ >= at_ + 2;
    const bool starts_block =
        at_ - line_start_ < 4 && trimmed(line().substr(0, at_ - line_start_)).empty();
    if (!is_closed && !starts_block) return false;
    const std::size_t size = is_closed ? rest().find("-->", 2) + 3 : rest().size();
    if (starts_block) {
      at_ += size;  // A placeholder here would keep a table on the next line from being one.
    } else {
      replace(SourcePiece::Kind::Comment, size);
    }
    return true;
  }

  /// Where the delimiter that `text` starts with stands again, not counting `\$`.
  static std::size_t find_closing(std::string_view text, std::string_view delimiter) {
    for (std::size_t i = delimiter.size(); i < text.size(); i += text[i] == '\\' ? 2 : 1) {
      if (text.substr(i).starts_with(delimiter)) return i;
    }
    return text.npos;
  }

  /// Whether the dollar signs around `inner` are currency signs, or lie in two cells or in code.
  bool encloses_text(std::string_view inner) const {
    const std::string_view content = trimmed(inner);
    if (content.empty() || inner.find('`') != inner.npos) return true;
    const bool ends_loosely = content.end() != inner.end();
    const bool is_price_first =
        is_digit_at(inner, 0) && (ends_loosely || is_digit_at(text_, at_ + inner.size() + 2));
    const bool is_price_last = is_digit_at(text_, at_ - 1) && content.begin() != inner.begin();
    const bool crosses_cells =
        content == "|" || content.starts_with("| ") || content.ends_with(" |");
    return is_price_first || is_price_last || (is_table_row() && ends_loosely && crosses_cells);
  }

  bool is_table_row() const { return line().starts_with('|'); }

  bool take_maths() {
    if (text_[at_] != '$') return false;
    const bool is_display = rest().starts_with("$$");
    const std::string_view delimiter = is_display ? "$$" : "$";
    const std::string_view reach = is_table_row()   ? rest().substr(0, line_end_ - at_)
                                   : line() == "$$" ? rest()
                                                    : paragraph();
    const std::size_t end = find_closing(reach, delimiter);
    if (end == reach.npos) return false;
    std::string tex(reach.substr(delimiter.size(), end - delimiter.size()));
    if (!is_display && encloses_text(tex)) return false;
    if (line().starts_with('>')) tex = replaced(tex, "\n>", "\n");
    replace(is_display ? SourcePiece::Kind::DisplayMaths : SourcePiece::Kind::Maths,
            end + delimiter.size(), std::string(trimmed(tex)));
    return true;
  }

  std::string_view text_;
  std::vector<SourcePiece>& pieces_;
  std::size_t last_comment_end_;
  std::string result_;
  std::size_t at_ = 0;
  std::size_t line_start_ = 0;
  std::size_t line_end_ = 0;
  std::size_t paragraph_end_ = 0;
};

/// md4c 0.4 knows a table only by a rule of three dashes a column; authors also type "|-|-|".
std::string with_long_rule(const std::string& line, std::string_view previous) {
  const bool rule = line.find_first_not_of("|-: ") == line.npos && line.find('|') != line.npos &&
                    previous.find('|') != line.npos && !line.starts_with("    ");
  return rule ? replaced(line, "-", "---") : line;
}

}  // namespace

std::string_view footnote_reference(std::string_view text) {
  if (!text.starts_with("[^")) return {};
  const std::size_t end = text.substr(0, kMaxFootnoteLabel).find(']');
  return end == text.npos ? std::string_view() : text.substr(0, end + 1);
}

MarkdownSource::MarkdownSource(std::string_view text) {
  take_footnotes(PlaceholderWriter(text, replaced_).write());
}

void MarkdownSource::take_footnotes(std::string_view text) {
  FenceTracker fences;
  std::string previous;
  bool in_note = false;
  for (const std::string& line : split(text, '\n')) {
    const bool fenced = fences.is_code(line);
    const std::string_view reference = fenced ? "" : footnote_reference(line);
    if (!reference.empty() && line[reference.size()] == ':') {
      notes.push_back(line.substr(reference.size() + 1));
      note_numbers.emplace(reference, notes.size());
      in_note = true;
    } else if (in_note && !trimmed(line).empty() && !fenced) {
      notes.back() += "\n" + line;
    } else {
      in_note = false;
      body += (fenced ? line : with_long_rule(line, previous)) + "\n";
    }
    previous = line;
  }
}

std::vector<SourcePiece> MarkdownSource::pieces(std::string_view text) const {
  std::vector<Piece> found;
  for (bool is_index = false; !text.empty(); is_index = !is_index) {
    const std::string_view part = text.substr(0, text.find(kPlaceholderEdge));
    const std::int64_t index = is_index ? parse_integer(part).value_or(-1) : -1;
    const bool is_placeholder = index >= 0 && index < std::ssize(replaced_);
    found.push_back(is_placeholder ? replaced_[index] : Piece{.typed = std::string(part)});
    text.remove_prefix(std::min(text.size(), part.size() + kPlaceholderEdge.size()));
  }
  return found;
}

std::string MarkdownSource::typed(std::string_view text) const {
  std::string whole;
  for (const Piece& piece : pieces(text)) whole += piece.typed;
  return whole;
}

}  // namespace gavel::statement
