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
  constexpr std::string_view kByteOrderMark = "\uFEFF";
  std::string text = replaced(replaced(document.content.read(), "\r\n", "\n"), "\r", "\n");
  if (text.starts_with(kByteOrderMark)) text.erase(0, kByteOrderMark.size());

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

std::string markdown_html(std::string_view markdown) {
  return statement_html({.content = Blob::of_text(std::string(markdown))}, "");
}

}  // namespace gavel
