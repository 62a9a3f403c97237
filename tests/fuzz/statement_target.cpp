#include "judge/base/text.hpp"
#include "judge/statement/statement.hpp"
#include "tests/fuzz/targets.hpp"

namespace gavel::fuzz {
namespace {

/// The same text as LaTeX, Markdown and HTML.
void fuzz_statement(std::string_view text) {
  for (const DocumentFormat format :
       {DocumentFormat::Latex, DocumentFormat::Markdown, DocumentFormat::Html}) {
    const Document document{"en", format, Blob::of_text(std::string(text)), {{"maze.png", Blob()}}};
    const std::string html = statement_html(document, "/assets/");
    require(html == valid_utf8(html), "the page is UTF-8");
    for (const char* attack : {"<script", "<iframe", "=\"javascript:", "\" onerror=\""}) {
      require(lowercase(html).find(attack) == std::string::npos, "the author's text stays text");
    }
  }
}

const Target kStatementTarget("statement", fuzz_statement);

}  // namespace
}  // namespace gavel::fuzz
