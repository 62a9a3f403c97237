#include <cctype>
#include <map>
#include <set>

#include "judge/base/text.hpp"
#include "judge/statement/html.hpp"
#include "judge/statement/latex_reader.hpp"
#include "judge/statement/latex_words.hpp"
#include "judge/statement/statement.hpp"

namespace gavel::statement {
namespace {

// clang-format off
const std::map<std::string_view, std::string_view>& maths_symbols() {
  static const std::map<std::string_view, std::string_view> table = {
      {"le", " ≤ "}, {"leq", " ≤ "}, {"leqslant", " ≤ "}, {"ge", " ≥ "}, {"geq", " ≥ "},
      {"geqslant", " ≥ "}, {"ne", " ≠ "}, {"neq", " ≠ "}, {"lt", " &lt; "}, {"gt", " &gt; "},
      {"approx", " ≈ "}, {"equiv", " ≡ "}, {"cdot", "·"}, {"times", "×"}, {"div", "÷"}, {"pm", "±"},
      {"cdots", "⋯"}, {"in", " ∈ "}, {"notin", " ∉ "}, {"subset", " ⊂ "}, {"subseteq", " ⊆ "},
      {"cup", "∪"}, {"cap", "∩"}, {"oplus", "⊕"}, {"land", "∧"}, {"wedge", "∧"}, {"lor", "∨"},
      {"vee", "∨"}, {"to", "→"}, {"rightarrow", "→"}, {"leftarrow", "←"}, {"infty", "∞"},
      {"sum", "∑"}, {"prod", "∏"}, {"lfloor", "⌊"}, {"rfloor", "⌋"}, {"lceil", "⌈"}, {"rceil", "⌉"},
      {"mid", "|"}, {"lvert", "|"}, {"rvert", "|"}, {"|", "‖"}, {"circ", "∘"}, {"ell", "ℓ"},
      {"alpha", "α"}, {"beta", "β"}, {"gamma", "γ"}, {"delta", "δ"}, {"Delta", "Δ"},
      {"epsilon", "ε"}, {"varepsilon", "ε"}, {"theta", "θ"}, {"lambda", "λ"}, {"mu", "μ"},
      {"pi", "π"}, {"sigma", "σ"}, {"Sigma", "Σ"}, {"phi", "φ"}, {"omega", "ω"}, {"min", "min"},
      {"max", "max"}, {"gcd", "gcd"}, {"log", "log"}, {"bmod", " mod "}, {"mod", " mod "},
      {"left", ""}, {"right", ""}, {"limits", ""}, {"displaystyle", ""}, {"!", ""}, {"\\", "<br>"}};
  return table;
}
// clang-format on

std::string formula_html(std::string_view tex, int depth, bool is_upright = false);

/// A command that is not known stays as it was typed, with the braces of its argument.
std::string formula_command(std::string_view name, LatexReader& reader, int depth) {
  static const std::set<std::string_view> upright = {"mathrm", "mathtt", "mathbf", "operatorname"};
  const auto argument = [&] { return formula_html(reader.argument(), depth + 1); };
  if (maths_symbols().contains(name)) return std::string(maths_symbols().at(name));
  if (const auto symbol = symbol_of(name)) return escaped(*symbol);
  if (argument_style_of(name) || upright.contains(name)) {
    return formula_html(reader.argument(), depth + 1, true);
  }
  if (name == "mathit") return argument();
  if (name == "sqrt" && !reader.rest().starts_with('[')) return "√(" + argument() + ")";
  if (name == "pmod") return " (mod " + argument() + ")";
  if (name == "frac" || name == "dfrac" || name == "tfrac") {
    const std::string numerator = argument();
    return "(" + numerator + ")/(" + argument() + ")";
  }
  std::string typed = "\\" + escaped(name);
  while (reader.rest().starts_with('{')) typed += "{" + argument() + "}";
  return typed;
}

std::string formula_html(std::string_view tex, int depth, bool is_upright) {
  if (depth > kMaxNesting) return escaped(tex);
  std::string html;
  for (LatexReader reader(tex); !reader.done();) {
    if (reader.rest().starts_with('{')) {
      html += formula_html(reader.argument(), depth + 1, is_upright);
      continue;
    }
    const std::string_view token = reader.token();
    if (token == "^" || token == "_") {
      html += element(token == "^" ? "sup" : "sub", formula_html(reader.argument(), depth + 1));
    } else if (token.starts_with('\\')) {
      html += formula_command(token.substr(1), reader, depth);
    } else {
      const bool is_variable = std::isalpha(static_cast<unsigned char>(token[0])) != 0;
      html += is_variable && !is_upright ? element("i", token) : escaped(token);
    }
  }
  return html;
}

}  // namespace
}  // namespace gavel::statement

namespace gavel {

std::string with_plain_maths(std::string_view html) {
  std::string result;
  for (std::size_t at = 0; (at = html.find("<span class=\"math")) != html.npos;) {
    const std::size_t start = html.find('>', at) + 1;
    const std::size_t end = html.find('<', start);
    result += html.substr(0, start);
    result += statement::formula_html(statement::unescaped(html.substr(start, end - start)), 0);
    html.remove_prefix(end);
  }
  return result.append(html);
}

}  // namespace gavel
