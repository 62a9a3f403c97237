#include "judge/statement/latex_words.hpp"

#include <map>

namespace gavel::statement {
namespace {

template <class Value>
using WordTable = std::map<std::string_view, Value>;

template <class Value>
std::optional<Value> look_up(const WordTable<Value>& table, std::string_view word) {
  const auto found = table.find(word);
  return found == table.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace

// clang-format off
std::optional<std::string_view> symbol_of(std::string_view command) {
  static const WordTable<std::string_view> table = {
      {"%", "%"}, {"$", "$"}, {"&", "&"}, {"#", "#"}, {"_", "_"}, {"{", "{"}, {"}", "}"},
      {" ", " "}, {"\n", " "}, {",", "\u202F"}, {";", " "}, {":", " "}, {"space", " "},
      {"quad", "\u2003"}, {"qquad", "\u2003\u2003"}, {"thinspace", "\u202F"},
      {"dots", "…"}, {"ldots", "…"}, {"textellipsis", "…"}, {"textendash", "–"},
      {"textemdash", "—"}, {"textbackslash", "\\"}, {"textasciitilde", "~"},
      {"textasciicircum", "^"}, {"textunderscore", "_"}, {"textbar", "|"}, {"textless", "<"},
      {"textgreater", ">"}, {"textdollar", "$"}, {"textquotesingle", "'"}, {"textquotedbl", "\""},
      {"textquoteleft", "‘"}, {"textquoteright", "’"}, {"textquotedblleft", "“"},
      {"textquotedblright", "”"}, {"guillemotleft", "«"}, {"guillemotright", "»"}, {"og", "«\u00A0"},
      {"fg", "\u00A0»"}, {"textbullet", "•"}, {"textdegree", "°"}, {"texttrademark", "™"},
      {"textregistered", "®"}, {"copyright", "©"}, {"textcopyright", "©"}, {"euro", "€"},
      {"texteuro", "€"}, {"pounds", "£"}, {"S", "§"}, {"P", "¶"}, {"dag", "†"}, {"slash", "/"},
      {"ss", "ß"}, {"aa", "å"}, {"AA", "Å"}, {"ae", "æ"}, {"AE", "Æ"}, {"oe", "œ"}, {"OE", "Œ"},
      {"o", "ø"}, {"O", "Ø"}, {"l", "ł"}, {"L", "Ł"}, {"i", "ı"}, {"TeX", "TeX"},
      {"LaTeX", "LaTeX"}};
  return look_up(table, command);
}

std::optional<std::string_view> accent_of(std::string_view command) {
  static const WordTable<std::string_view> table = {
      {"`", "\u0300"}, {"'", "\u0301"}, {"^", "\u0302"}, {"~", "\u0303"}, {"=", "\u0304"},
      {"u", "\u0306"}, {".", "\u0307"}, {"\"", "\u0308"}, {"r", "\u030A"}, {"H", "\u030B"},
      {"v", "\u030C"}, {"c", "\u0327"}, {"k", "\u0328"}};
  return look_up(table, command);
}

std::optional<Style> argument_style_of(std::string_view command) {
  static const WordTable<Style> table = {
      {"textbf", kBold}, {"paragraph", kBold}, {"emph", kItalic}, {"textit", kItalic},
      {"textsl", kItalic}, {"texttt", kCode}, {"t", kCode}, {"underline", kUnderlined},
      {"uline", kUnderlined}, {"sout", kStruck}, {"textsuperscript", kRaised},
      {"textsubscript", kLowered}, {"textsc", kPlain}, {"textsf", kPlain}, {"textrm", kPlain},
      {"textup", kPlain}, {"textnormal", kPlain}, {"text", kPlain}, {"mbox", kPlain},
      {"hbox", kPlain}, {"fbox", kPlain}, {"centerline", kPlain}, {"num", kPlain},
      {"numprint", kPlain}};
  return look_up(table, command);
}

std::optional<Style> declared_style_of(std::string_view command) {
  static const WordTable<Style> table = {
      {"bf", kBold}, {"bfseries", kBold}, {"it", kItalic}, {"em", kItalic}, {"sl", kItalic},
      {"itshape", kItalic}, {"tt", kCode}, {"ttfamily", kCode}};
  return look_up(table, command);
}

std::optional<std::string_view> heading_of(std::string_view name) {
  static const WordTable<std::string_view> table = {
      {"Input", "Input"}, {"InputFile", "Input"}, {"Output", "Output"}, {"OutputFile", "Output"},
      {"Interaction", "Interaction"}, {"Scoring", "Scoring"}, {"Constraints", "Constraints"},
      {"Note", "Note"}, {"Notes", "Notes"}, {"Explanation", "Explanation"},
      {"Explanations", "Explanations"}, {"Specification", "Specification"}};
  return look_up(table, name);
}

std::optional<int> dropped_arguments_of(std::string_view command) {
  static const WordTable<int> table = {
      {"-", 0}, {"/", 0}, {"!", 0}, {"@", 0}, {"noindent", 0}, {"indent", 0}, {"centering", 0},
      {"raggedright", 0}, {"raggedleft", 0}, {"smallskip", 0}, {"medskip", 0}, {"bigskip", 0},
      {"newpage", 0}, {"clearpage", 0}, {"pagebreak", 0}, {"nopagebreak", 0}, {"hfill", 0},
      {"vfill", 0}, {"relax", 0}, {"protect", 0}, {"xspace", 0}, {"pause", 0}, {"maketitle", 0},
      {"makeatletter", 0}, {"makeatother", 0}, {"hline", 0}, {"toprule", 0}, {"midrule", 0},
      {"bottomrule", 0}, {"tiny", 0}, {"scriptsize", 0}, {"footnotesize", 0}, {"small", 0},
      {"normalsize", 0}, {"large", 0}, {"Large", 0}, {"LARGE", 0}, {"huge", 0}, {"Huge", 0},
      {"rm", 0}, {"sf", 0}, {"sc", 0}, {"normalfont", 0}, {"Example", 0}, {"Examples", 0},
      {"problemname", 1}, {"frametitle", 1}, {"label", 1}, {"vspace", 1}, {"hspace", 1},
      {"cline", 1}, {"color", 1}, {"phantom", 1}, {"usepackage", 1}, {"documentclass", 1},
      {"usetikzlibrary", 1}, {"graphicspath", 1}, {"setlength", 2}, {"setcounter", 2},
      {"definecolor", 3},
      // The last argument of these is their content, which is then read as any other group.
      {"textcolor", 1}, {"colorbox", 1}, {"scalebox", 1}, {"parbox", 1}, {"raisebox", 1},
      {"resizebox", 2}, {"multirow", 2}};
  return look_up(table, command);
}

int layout_arguments_of(std::string_view environment) {
  static const WordTable<int> table = {
      {"problem", 5}, {"tutorial", 1}, {"minipage", 1}, {"subfigure", 1}, {"multicols", 1},
      {"wrapfigure", 2}, {"wraptable", 2}, {"tabular", 1}, {"longtable", 1}, {"tabularx", 2}};
  return look_up(table, environment).value_or(0);
}
// clang-format on

}  // namespace gavel::statement
