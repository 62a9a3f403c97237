#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "judge/base/text.hpp"
#include "judge/statement/latex.hpp"
#include "judge/statement/latex_words.hpp"

namespace gavel::statement {
namespace {

bool is_one_of(std::string_view name, std::initializer_list<std::string_view> names) {
  return std::ranges::find(names, name) != names.end();
}

std::string classed(std::string_view tag, std::string_view name, std::string_view html) {
  return fmt::format(R"(<{0} class="{1}">{2}</{0}>)", tag, name, html);
}

/// The 50 of "width=0.5\textwidth"; 0 for any other size.
int width_percent(std::string_view options) {
  for (const std::string& option : split(replaced(options, " ", ""), ',')) {
    if (!option.starts_with("width=") || !option.ends_with("width")) continue;
    LatexReader reader(option);
    reader.skip("width=");
    const double share = parse_real(reader.raw_until("\\")).value_or(1);
    return static_cast<int>(std::lround(std::clamp(share, 0.0, 1.0) * 100));
  }
  return 0;
}

/// The environment that KaTeX sets a displayed one in, without numbering it.
std::optional<std::string_view> maths_environment(std::string_view name) {
  if (is_one_of(name, {"align", "eqnarray", "flalign"})) return "aligned";
  if (is_one_of(name, {"equation", "displaymath", "gather", "multline"})) return "gathered";
  return std::nullopt;
}

/// Takes the rules that open a row of a table.
void skip_rules(LatexReader& reader) {
  for (LatexReader ahead = reader;; reader = ahead) {
    ahead.skip_gap();
    const std::string_view token = ahead.token();
    if (token == "\\cline") {
      ahead.argument();
    } else if (!is_one_of(token, {"\\hline", "\\toprule", "\\midrule", "\\bottomrule"})) {
      return;
    }
  }
}

}  // namespace

std::string LatexWriter::graphics(LatexReader& reader) {
  const int percent = width_percent(reader.option().value_or(""));
  return targets_.image(trimmed(reader.argument()), "", percent);
}

bool LatexWriter::write_block(std::string_view name, Scope& scope) {
  LatexReader& reader = scope.reader;
  std::string html;
  if (const auto heading = heading_of(name)) {
    html = element("h2", *heading);
  } else if (is_one_of(name, {"section", "subsection", "subsubsection"})) {
    reader.skip("*");
    html = element(name == "section" ? "h2" : "h3", content(reader.argument(), kPlain));
  } else if (name == "caption") {
    reader.option();
    const int number = ++captions_;
    html = classed("div", "caption",
                   fmt::format("Figure {}: {}", number, content(reader.argument(), kPlain)));
  } else if (name == "illustration") {
    reader.argument();
    html = targets_.image(trimmed(reader.argument()), "");
    html += classed("div", "caption", content(reader.argument(), kPlain));
    html = classed("div", "illustration", html);
  } else if (name == "epigraph") {
    html = element("p", content(reader.argument(), kItalic));
    html = element("blockquote", html + element("p", content(reader.argument(), kPlain)));
  } else if (name == "input" || name == "include") {
    html = remark(fmt::format("The file {} is not included here.", reader.argument()));
  } else if (name == "nextsample" || name == "remainingsamples") {
    html = name == "nextsample" ? kNextSample : kRemainingSamples;
  } else if (name != "par") {
    return false;
  }
  scope.flow.add_block(html);
  return true;
}

void LatexWriter::write_environment(Scope& scope) {
  const std::string_view full_name = scope.reader.argument();
  const std::string_view name = full_name.substr(0, full_name.find('*'));
  if (name == "verbatim" || name == "lstlisting") {
    if (name == "lstlisting" && scope.reader.rest().starts_with('[')) scope.reader.option();
    scope.reader.skip("\n");
    const std::string_view code = scope.reader.raw_until(fmt::format("\\end{{{}}}", full_name));
    return scope.flow.add_block(element("pre", element("code", escaped(code))));
  }
  LatexReader reader(scope.reader.environment(full_name));
  if (const auto inner = maths_environment(name)) {
    const std::string tex = with_macros_expanded(reader.rest());
    return scope.flow.add_inline(
        maths(fmt::format("\\begin{{{0}}}{1}\\end{{{0}}}", *inner, tex), true));
  }
  if (reader.rest().starts_with('[')) reader.option();
  for (int i = 0; i < layout_arguments_of(name); ++i) reader.argument();

  std::string html;
  if (is_one_of(name, {"itemize", "enumerate", "description"})) {
    html = list(name, reader.rest(), scope.style);
  } else if (is_one_of(name, {"tabular", "tabularx", "longtable"})) {
    html = table(reader.rest(), scope.style);
  } else if (is_one_of(name, {"example", "examplewide"})) {
    html = kRemainingSamples;
  } else if (is_one_of(name, {"tikzpicture", "pspicture", "picture"})) {
    html = remark("A drawing stands here that only LaTeX can make.");
  } else {
    Flow inner;
    if (const auto heading = heading_of(name)) inner.add_block(element("h2", *heading));
    convert(reader.rest(), scope.style, inner);
    html = inner.blocks();
    if (is_one_of(name, {"quote", "quotation", "verse"})) html = element("blockquote", html);
    if (is_one_of(name, {"center", "figure", "table"})) html = classed("div", "center", html);
    if (name == "wrapfigure") html = classed("div", "illustration", html);
  }
  scope.flow.add_block(html);
}

std::string LatexWriter::list(std::string_view name, std::string_view body, unsigned style) {
  const std::vector<std::string_view> items = split_at_token(body, "\\item");
  std::string html;
  // Only settings can stand before the first item.
  for (const std::string_view item : std::span(items).subspan(1)) {
    LatexReader reader(item);
    Flow flow;
    if (const auto label = reader.option()) flow.add_inline(content(*label, style | kBold) + " ");
    convert(trimmed(reader.rest()), style, flow);
    html += element("li", flow.content());
  }
  return element(name == "enumerate" ? "ol" : "ul", html);
}

std::string LatexWriter::table(std::string_view body, unsigned style) {
  std::string rows;
  for (const std::string_view line : split_at_token(body, "\\\\")) {
    LatexReader row(line);
    if (line.starts_with('[')) row.option();
    skip_rules(row);
    if (trimmed(row.rest()).empty()) continue;
    std::string cells;
    for (const std::string_view text : split_at_token(row.rest(), "&")) {
      LatexReader cell(trimmed(text));
      cells += "<td";
      if (cell.skip("\\multicolumn")) {
        cells += fmt::format(R"( colspan="{}")", parse_integer(cell.argument()).value_or(1));
        cell.argument();
      }
      cells += ">" + content(cell.rest(), style) + "</td>";
    }
    rows += element("tr", cells);
  }
  return element("table", element("tbody", rows));
}

}  // namespace gavel::statement
