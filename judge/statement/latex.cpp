#include "judge/statement/latex.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <utility>

#include "judge/base/text.hpp"
#include "judge/statement/latex_words.hpp"

namespace gavel::statement {
namespace {

using Spelling = std::pair<std::string_view, std::string_view>;

/// Where one starts another, the longer comes first.
constexpr auto kLigatures = std::to_array<Spelling>({{"\"---", "—"},
                                                     {"---", "—"},
                                                     {"--", "–"},
                                                     {"``", "“"},
                                                     {"''", "”"},
                                                     {"`", "‘"},
                                                     {"'", "’"},
                                                     {"<<", "«"},
                                                     {">>", "»"}});
constexpr auto kMathsDelimiters = std::to_array<Spelling>(
    {{"$$$", "$$$"}, {"$$", "$$"}, {"$", "$"}, {"\\(", "\\)"}, {"\\[", "\\]"}});
/// In the order of the bits of `Style`.
constexpr std::array kStyleTags = {"strong", "em", "code", "u", "del", "sup", "sub"};

std::string styled(std::string html, unsigned style) {
  for (std::size_t bit = 0; bit < kStyleTags.size(); ++bit) {
    if ((style >> bit & 1) != 0) html = element(kStyleTags[bit], html);
  }
  return html;
}

/// Takes one character or ligature. Code has no ligatures, since contestants copy it.
std::string_view take_glyph(LatexReader& reader, unsigned style) {
  for (const auto& [typed, glyph] : kLigatures) {
    if ((style & kCode) == 0 && reader.skip(typed)) return glyph;
  }
  return reader.skip("~") ? "\u00A0" : reader.token();
}

bool is_word(std::string_view command) {
  return !command.empty() && std::isalpha(static_cast<unsigned char>(command.back())) != 0;
}

}  // namespace

void Flow::end_paragraph() {
  if (!trimmed(paragraph_).empty()) blocks_ += element("p", trimmed(paragraph_));
  paragraph_.clear();
}

void Flow::add_block(std::string_view html) {
  end_paragraph();
  blocks_ += html;
}

std::string Flow::blocks() {
  end_paragraph();
  return blocks_;
}

std::string Flow::content() {
  return blocks_.empty() ? std::string(trimmed(paragraph_)) : blocks();
}

/// One level of recursion, over a text that is paid for as it is entered.
class LatexWriter::Descent {
 public:
  Descent(LatexWriter& writer, std::string_view text) : writer_(writer) {
    writer_.spend(text.size() + 1);
    if (++writer_.depth_ > kMaxNesting) throw TooComplex();
  }
  Descent(const Descent&) = delete;
  Descent& operator=(const Descent&) = delete;
  ~Descent() { --writer_.depth_; }

 private:
  LatexWriter& writer_;
};

void LatexWriter::spend(std::size_t size) {
  spent_ += size;
  if (spent_ > kMaxHtmlSize) throw TooComplex();
}

std::string LatexWriter::document(std::string_view text) {
  // A figure may be referred to before it appears. Its label follows its caption.
  int figure = 0;
  for (LatexReader reader(text); !reader.done();) {
    const std::string_view token = reader.token();
    if (token == "\\caption") ++figure;
    if (token == "\\label" && figure > 0) figure_numbers_.emplace(reader.argument(), figure);
  }
  Flow flow;
  convert(text, kPlain, flow);
  return flow.blocks() + footnote_list(footnotes_);
}

std::string LatexWriter::content(std::string_view text, unsigned style) {
  Flow flow;
  convert(text, style, flow);
  return flow.content();
}

void LatexWriter::convert(std::string_view text, unsigned style, Flow& flow) {
  const Descent descent(*this, text);
  Scope scope{LatexReader(text), style, flow};
  LatexReader& reader = scope.reader;
  while (!reader.done()) {
    const auto delimiters = std::ranges::find_if(
        kMathsDelimiters, [&](const Spelling& pair) { return reader.skip(pair.first); });
    if (delimiters != kMathsDelimiters.end()) {
      const bool display = delimiters->first == "$$" || delimiters->first == "\\[";
      flow.add_inline(maths(with_macros_expanded(reader.until(delimiters->second)), display));
    } else if (reader.rest().starts_with('{')) {
      convert(reader.argument(), scope.style, flow);
    } else if (reader.rest().starts_with('\\')) {
      write_command(reader.token().substr(1), scope);
    } else {
      write_text(scope);
    }
  }
}

void LatexWriter::write_text(Scope& scope) {
  LatexReader& reader = scope.reader;
  std::string text;
  bool paragraph_ends = false;
  while (!paragraph_ends && !reader.done()) {
    const char next = reader.rest().front();
    if (next == '\\' || next == '{' || next == '$') break;
    if (next == ' ' || next == '\t' || next == '\n') {
      paragraph_ends = reader.skip_gap();
      text += ' ';
    } else if (!reader.skip("}")) {
      text += take_glyph(reader, scope.style);
    }
  }
  scope.flow.add_inline(trimmed(text).empty() ? text : styled(escaped(text), scope.style));
  if (paragraph_ends) scope.flow.end_paragraph();
}

void LatexWriter::write_command(std::string_view name, Scope& scope) {
  if (const auto macro = macros_.find(name); macro != macros_.end()) {
    // The space after a macro is kept: authors who lose it to TeX never meant to.
    convert(expansion(macro->second, scope.reader), scope.style, scope.flow);
  } else if (name == "newcommand" || name == "renewcommand" || name == "providecommand" ||
             name == "def") {
    define(name, scope.reader);
  } else if (name == "begin") {
    write_environment(scope);
  } else if (!write_word(name, scope) && !write_inline(name, scope) && !write_block(name, scope)) {
    scope.flow.add_inline(element("code", escaped("\\" + std::string(name))));
  }
}

bool LatexWriter::write_word(std::string_view name, Scope& scope) {
  LatexReader& reader = scope.reader;
  if (const auto symbol = symbol_of(name)) {
    if (is_word(name)) reader.skip_spaces();
    scope.flow.add_inline(styled(escaped(*symbol), scope.style));
  } else if (const auto accent = accent_of(name)) {
    const std::string letter = content(reader.argument(), kPlain);
    const std::string accented = letter.empty() ? escaped(name) : letter + std::string(*accent);
    scope.flow.add_inline(styled(accented, scope.style));
  } else if (const auto style = argument_style_of(name)) {
    convert(reader.argument(), scope.style | *style, scope.flow);
  } else if (const auto declared = declared_style_of(name)) {
    // Polygon's authors write \bf{text}, and its web pages show what they mean.
    if (reader.rest().starts_with('{')) {
      convert(reader.argument(), scope.style | *declared, scope.flow);
    } else {
      scope.style |= *declared;
      reader.skip_spaces();
    }
  } else if (const auto dropped = dropped_arguments_of(name)) {
    if (*dropped > 0 && !reader.skip("*")) reader.option();
    for (int i = 0; i < *dropped; ++i) reader.argument();
  } else {
    return false;
  }
  return true;
}

bool LatexWriter::write_inline(std::string_view name, Scope& scope) {
  LatexReader& reader = scope.reader;
  std::string html;
  if (name == "\\" || name == "newline" || name == "linebreak") {
    if (reader.rest().starts_with('[')) reader.option();
    html = "<br>";
  } else if (name == "verb") {
    reader.skip("*");
    html = element("code", escaped(reader.raw_until(reader.token())));
  } else if (name == "url" || name == "href") {
    std::string target(reader.argument());
    std::erase(target, '\\');
    html = name == "url" ? escaped(target) : content(reader.argument(), scope.style);
    if (const auto tag = targets_.link_tag(target)) html = *tag + html + "</a>";
  } else if (name == "footnote") {
    std::string note = content(reader.argument(), kPlain);
    footnotes_.push_back(std::move(note));
    html = footnote_mark(footnotes_.size());
  } else if (name == "ref") {
    const auto found = figure_numbers_.find(reader.argument());
    html = found == figure_numbers_.end() ? "?" : std::to_string(found->second);
  } else if (name == "ensuremath") {
    html = maths(with_macros_expanded(reader.argument()), false);
  } else if (name == "includegraphics") {
    html = graphics(reader);
  } else {
    return false;
  }
  spend(html.size());
  scope.flow.add_inline(html);
  return true;
}

void LatexWriter::define(std::string_view command, LatexReader& reader) {
  reader.skip("*");
  const std::string_view name = trimmed(reader.argument());
  Macro macro;
  if (command == "def") {
    for (; reader.skip("#"); ++macro.parameters) reader.token();
  } else if (const auto count = reader.option()) {
    macro.parameters = static_cast<int>(std::clamp(parse_integer(*count).value_or(0), 0L, 9L));
  }
  macro.body = reader.argument();
  if (name.starts_with('\\')) macros_[std::string(name.substr(1))] = std::move(macro);
}

std::string LatexWriter::expansion(const Macro& macro, LatexReader& reader) {
  std::vector<std::string_view> arguments;
  for (int i = 0; i < macro.parameters; ++i) arguments.push_back(reader.argument());
  spend(macro.body.size());
  std::string text;
  for (std::size_t i = 0; i < macro.body.size(); ++i) {
    const int parameter = macro.body[i] == '#' ? macro.body[i + 1] - '1' : -1;
    if (parameter >= 0 && parameter < macro.parameters) {
      spend(arguments[parameter].size());
      text += arguments[parameter];
      ++i;
    } else {
      text += macro.body[i];
    }
  }
  return text;
}

std::string LatexWriter::with_macros_expanded(std::string_view tex) {
  const Descent descent(*this, tex);
  std::string result;
  for (LatexReader reader(tex); !reader.done();) {
    const std::string_view token = reader.token();
    const auto macro = token.starts_with('\\') ? macros_.find(token.substr(1)) : macros_.end();
    if (macro != macros_.end()) {
      // The spaces keep the expansion from fusing with a command's name beside it.
      result += " " + with_macros_expanded(expansion(macro->second, reader)) + " ";
    } else if (token == "\\label") {
      reader.argument();
    } else if (token != "\\ensuremath" && token != "\\xspace") {
      result += token;
    }
  }
  return result;
}

std::string render_latex(std::string_view text, const Targets& targets) {
  try {
    return LatexWriter(targets).document(without_comments(text));
  } catch (const LatexWriter::TooComplex&) {
    return too_complex_remark();
  }
}

}  // namespace gavel::statement
