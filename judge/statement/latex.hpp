#pragma once

#include <map>

#include "judge/statement/html.hpp"
#include "judge/statement/latex_reader.hpp"

namespace gavel::statement {

/// The LaTeX that statements are commonly written in, for ICPC packages and for Polygon. A command
/// that it does not know is shown as it was typed, so that no word of the author's is lost.
std::string render_latex(std::string_view text, const Targets& targets);

/// Gathers inline HTML into paragraphs, and blocks between them.
class Flow {
 public:
  void add_inline(std::string_view html) { paragraph_ += html; }
  void add_block(std::string_view html);
  void end_paragraph();
  std::string blocks();
  /// The same, but a lone paragraph comes without its <p>: for a cell, a title or a link.
  std::string content();

 private:
  std::string blocks_;
  std::string paragraph_;
};

/// The renderer's state. latex.cpp reads text and commands, latex_environments.cpp the rest.
class LatexWriter {
 public:
  /// Thrown past `kMaxNesting` or `kMaxHtmlSize`.
  struct TooComplex {};

  explicit LatexWriter(const Targets& targets) : targets_(targets) {}
  std::string document(std::string_view text);

 private:
  struct Macro {
    int parameters = 0;
    std::string body;
  };
  /// A group being read. Declarations such as `\bf` change its style, a set of `Style` bits.
  struct Scope {
    LatexReader reader;
    unsigned style;
    Flow& flow;
  };
  class Descent;

  void convert(std::string_view text, unsigned style, Flow& flow);
  std::string content(std::string_view text, unsigned style);
  void write_text(Scope& scope);
  void write_command(std::string_view name, Scope& scope);
  bool write_word(std::string_view name, Scope& scope);
  bool write_inline(std::string_view name, Scope& scope);
  bool write_block(std::string_view name, Scope& scope);
  void write_environment(Scope& scope);
  std::string list(std::string_view name, std::string_view body, unsigned style);
  std::string table(std::string_view body, unsigned style);
  std::string graphics(LatexReader& reader);

  void define(std::string_view command, LatexReader& reader);
  std::string expansion(const Macro& macro, LatexReader& reader);
  std::string with_macros_expanded(std::string_view tex);
  /// Counts bytes read or made against `kMaxHtmlSize`.
  void spend(std::size_t size);

  const Targets& targets_;
  std::map<std::string, Macro, std::less<>> macros_;
  std::vector<std::string> footnotes_;
  std::map<std::string, int, std::less<>> figure_numbers_;  ///< By label.
  int captions_ = 0;
  int depth_ = 0;
  std::size_t spent_ = 0;
};

}  // namespace gavel::statement
