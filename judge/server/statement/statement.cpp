#include "judge/server/statement/statement.hpp"

#include <fmt/format.h>

#include "judge/base/text.hpp"
#include "judge/server/statement/latex.hpp"
#include "judge/server/statement/markdown.hpp"

namespace gavel {

std::string statement_html(const Document& document, std::string_view asset_url) {
  if (document.format == DocumentFormat::Pdf || document.format == DocumentFormat::Html) return "";
  if (document.content.size() > kMaxStatementSize) {
    return statement::remark(fmt::format("This text cannot be shown: it is longer than {}.",
                                         format_bytes(kMaxStatementSize)));
  }
  const std::string text = plain_text(document.content.read());

  const statement::Targets targets(document.assets, asset_url);
  switch (document.format) {
    case DocumentFormat::Markdown:
      return valid_utf8(statement::render_markdown(text, targets));
    case DocumentFormat::Latex:
      return valid_utf8(statement::render_latex(text, targets));
    default:
      return valid_utf8(R"(<pre class="prose">)" + statement::escaped(text) + "</pre>");
  }
}

bool refers_to(const Document& document, const std::string& asset_name) {
  const std::optional<std::string> address =
      statement::Targets(document.assets, "").asset_address(asset_name);
  if (!address) return false;
  if (document.format != DocumentFormat::Html) {
    return statement_html(document, "").find("=\"" + *address + '"') != std::string::npos;
  }
  const std::string html = document.content.read(16 * kMaxStatementSize);
  return html.find(asset_name) != std::string::npos || html.find(*address) != std::string::npos;
}

std::string markdown_html(std::string_view markdown) {
  return statement_html({.content = Blob::of_text(std::string(markdown))}, "");
}

}  // namespace gavel
