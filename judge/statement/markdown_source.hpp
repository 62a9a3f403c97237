#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace gavel::statement {

/// A Markdown text, made ready for md4c. md4c knows no footnotes, would show HTML comments, and
/// finds lists and table cells inside formulas. So footnotes are taken out, and each formula and
/// comment is replaced by a placeholder that has no meaning in Markdown.
class MarkdownSource {
 public:
  explicit MarkdownSource(std::string_view text);

  struct Piece {
    enum class Kind { Text, Maths, DisplayMaths, Comment };
    Kind kind = Kind::Text;
    std::string typed;  ///< As the author wrote it.
    std::string tex;    ///< Of maths: without the dollar signs.
  };
  /// Splits a text that md4c reported at its placeholders.
  std::vector<Piece> pieces(std::string_view text) const;
  /// The same text as the author wrote it: for code and for addresses.
  std::string typed(std::string_view text) const;

  std::string body;
  std::vector<std::string> notes;
  std::map<std::string, std::size_t, std::less<>> note_numbers;  ///< By reference: "[^label]".

 private:
  void take_footnotes(std::string_view text);

  std::vector<Piece> replaced_;
};

/// The "[^label]" that the text starts with; empty if none.
std::string_view footnote_reference(std::string_view text);

}  // namespace gavel::statement
