#include <algorithm>
#include <map>
#include <utility>

#include <fmt/format.h>

#include "judge/statement/html.hpp"
#include "judge/statement/markdown_events.hpp"
#include "judge/statement/statement.hpp"

// The result uses only what problemtools' document class loads and its HTML converter knows.
namespace gavel::statement {
namespace {

std::string latex_escaped(std::string_view text, bool is_code = false) {
  static const std::map<char, std::string_view> commands = {
      {'\\', "\\textbackslash{}"}, {'~', "\\textasciitilde{}"}, {'^', "\\textasciicircum{}"},
      {'<', "\\textless{}"},       {'>', "\\textgreater{}"},    {'|', "\\textbar{}"},
      {'`', "\\textasciigrave{}"}};
  std::string latex;
  for (const char letter : text) {
    if (std::string_view("#$%&_{}").find(letter) != std::string_view::npos) latex += '\\';
    // Two hyphens would become a dash.
    if (letter == '-' && is_code && latex.ends_with('-')) latex += "{}";
    latex += commands.contains(letter) ? commands.at(letter) : std::string_view(&letter, 1);
  }
  return latex;
}

std::string entity_latex(std::string_view entity) {
  static const std::map<std::string_view, std::string_view> known = {
      {"&amp;", "\\&"},  {"&lt;", "$<$"},          {"&gt;", "$>$"},    {"&quot;", "\""},
      {"&nbsp;", "~"},   {"&le;", "$\\le$"},       {"&ge;", "$\\ge$"}, {"&ne;", "$\\ne$"},
      {"&ndash;", "--"}, {"&times;", "$\\times$"}, {"&mdash;", "---"}, {"&hellip;", "\\ldots{}"}};
  return known.contains(entity) ? std::string(known.at(entity)) : latex_escaped(entity);
}

/// Turns md4c's events into LaTeX.
class MarkdownConverter {
 public:
  explicit MarkdownConverter(const MarkdownSource& source) : source_(source) {}

  std::string convert() {
    for (const std::string& note : source_.notes) {
      read_markdown(trimmed(note), *this);
      notes_.emplace_back(trimmed(std::exchange(latex_, {})));
    }
    read_markdown(source_.body, *this);
    return std::move(latex_);
  }

  void enter(MD_BLOCKTYPE type, const void* detail) {
    switch (type) {
      case MD_BLOCK_QUOTE:
        return open_environment("quote");
      case MD_BLOCK_UL:
        return open_environment("itemize");
      case MD_BLOCK_OL:
        return open_environment("enumerate");
      case MD_BLOCK_LI:
        return open("\\item {}", "\n");
      case MD_BLOCK_H: {
        const bool is_section = static_cast<const MD_BLOCK_H_DETAIL*>(detail)->level <= 2;
        return open(is_section ? "\\section*{" : "\\subsection*{", "}\n\n");
      }
      case MD_BLOCK_CODE:
        in_code_block_ = true;
        return open_environment("verbatim");
      case MD_BLOCK_P:
        return open("", "\n\n");
      case MD_BLOCK_TABLE:
        table_start_ = latex_.size();
        column_widths_.clear();
        return open("\\hline\n", "\\end{tabular}\n\\end{center}\n\n");
      case MD_BLOCK_TR:
        column_ = 0;
        return open("", " \\\\\n\\hline\n");
      case MD_BLOCK_TH:
      case MD_BLOCK_TD:
        open(column_ == 0 ? "" : " & ", "");
        cell_start_ = latex_.size();
        return;
      default:
        return open("", "");
    }
  }

  void leave(MD_BLOCKTYPE type, const void* /*detail*/) {
    close();
    in_code_block_ = false;
    if (type == MD_BLOCK_TABLE) {
      latex_.insert(table_start_, "\\begin{center}\n\\begin{tabular}{" + columns() + "}\n");
    } else if (type == MD_BLOCK_TH || type == MD_BLOCK_TD) {
      if (column_ == column_widths_.size()) column_widths_.push_back(0);
      column_widths_[column_] = std::max(column_widths_[column_], latex_.size() - cell_start_);
      ++column_;
    }
  }

  void enter(MD_SPANTYPE type, const void* detail) {
    if (type == MD_SPAN_IMG) {
      const auto& name = static_cast<const MD_SPAN_IMG_DETAIL*>(detail)->src;
      open("\\includegraphics[width=0.6\\textwidth]{" + address(name) + "}", "");
      ++open_images_;
    } else if (type == MD_SPAN_A) {
      open("\\href{" + address(static_cast<const MD_SPAN_A_DETAIL*>(detail)->href) + "}{", "}");
    } else {
      open(type == MD_SPAN_EM       ? "\\emph{"
           : type == MD_SPAN_STRONG ? "\\textbf{"
           : type == MD_SPAN_CODE   ? "\\texttt{"
                                    : "\\sout{",
           "}");
    }
  }

  void leave(MD_SPANTYPE type, const void* /*detail*/) {
    if (type == MD_SPAN_IMG) --open_images_;
    close();
  }

  void write(MD_TEXTTYPE type, std::string_view text) {
    if (open_images_ > 0 || type == MD_TEXT_NULLCHAR) return;
    if (type == MD_TEXT_ENTITY) {
      latex_ += entity_latex(text);
    } else if (type == MD_TEXT_BR) {
      latex_ += "\\newline\n";
    } else if (type == MD_TEXT_CODE) {
      const std::string code = source_.typed(text);
      latex_ += in_code_block_ ? replaced(code, "\\end{verbatim}", "\\end {verbatim}")
                               : latex_escaped(code, true);
    } else {
      using enum MarkdownSource::Piece::Kind;
      for (const MarkdownSource::Piece& piece : source_.pieces(text)) {
        if (piece.kind == Text) write_prose(piece.typed);
        if (piece.kind == Maths) latex_ += "$" + piece.tex + "$";
        if (piece.kind == DisplayMaths) latex_ += "\\[" + replaced(piece.tex, "\n\n", "\n") + "\\]";
      }
    }
  }

  bool must_stop() const { return latex_.size() > kMaxHtmlSize; }

 private:
  void open(std::string_view opening, std::string closing) {
    if (open_images_ == 0) latex_ += opening;
    closings_.push_back(open_images_ == 0 ? std::move(closing) : "");
  }

  void open_environment(std::string_view name) {
    open(fmt::format("\\begin{{{}}}\n", name), fmt::format("\\end{{{}}}\n\n", name));
  }

  void close() {
    if (closings_.empty()) return;
    latex_ += closings_.back();
    closings_.pop_back();
  }

  std::string address(const MD_ATTRIBUTE& attribute) const {
    std::string text = replaced(attribute_text(source_, attribute), "%20", " ");
    std::erase_if(text,
                  [](char letter) { return letter == '\\' || letter == '{' || letter == '}'; });
    return replaced(replaced(text, "%", "\\%"), "#", "\\#");
  }

  /// Columns of long texts share half a line or so, since only those of a stated width wrap.
  std::string columns() const {
    const auto is_long = [](std::size_t width) { return width > 45; };
    const auto count = static_cast<double>(std::ranges::count_if(column_widths_, is_long));
    std::string text = "|";
    for (const std::size_t width : column_widths_) {
      text += is_long(width) ? fmt::format("p{{{:.1f}cm}}|", 10 / count) : "l|";
    }
    return text;
  }

  void write_prose(std::string_view text) {
    while (!text.empty() && !must_stop()) {
      const auto note = source_.note_numbers.find(footnote_reference(text));
      const bool is_note = note != source_.note_numbers.end() && note->second <= notes_.size();
      const std::size_t size =
          is_note ? note->first.size() : std::min(text.find('[', 1), text.size());
      // The legacy format always shows the samples after the text.
      const std::string prose = replaced(replaced(text.substr(0, size), "{{nextsample}}", ""),
                                         "{{remainingsamples}}", "");
      latex_ += is_note ? "\\footnote{" + notes_[note->second - 1] + "}" : latex_escaped(prose);
      text.remove_prefix(size);
    }
  }

  const MarkdownSource& source_;
  std::string latex_;
  std::vector<std::string> notes_;
  std::vector<std::string> closings_;
  int open_images_ = 0;  ///< An image's description is left out.
  bool in_code_block_ = false;
  std::size_t table_start_ = 0;
  std::size_t cell_start_ = 0;
  std::size_t column_ = 0;
  std::vector<std::size_t> column_widths_;
};

}  // namespace
}  // namespace gavel::statement

namespace gavel {

std::string markdown_latex(std::string_view title, std::string_view markdown) {
  const std::string name = joined(split_words(title), " ");
  const statement::MarkdownSource source(plain_text(markdown));
  return fmt::format("\\problemname{{{}}}\n%% plainproblemname: {}\n\n{}",
                     statement::latex_escaped(name), name,
                     statement::MarkdownConverter(source).convert());
}

}  // namespace gavel
