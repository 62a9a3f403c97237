#include "judge/statement/statement.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <mutex>
#include <set>

#include <fmt/format.h>

#include "judge/base/hash.hpp"
#include "judge/base/text.hpp"
#include "judge/statement/latex.hpp"
#include "judge/statement/markdown.hpp"
#include "judge/statement/sanitiser.hpp"

namespace gavel {
namespace {

constexpr std::size_t kRememberedDocuments = 1000;

/// The names of the assets that the document shows or links to.
std::set<std::string> referred_assets(const Document& document) {
  const bool is_file = document.format == DocumentFormat::Html && is_ready_made(document);
  const std::string html =
      is_file ? document.content.read(16 * kMaxStatementSize) : statement_html(document, "");
  const auto holds = [&](const std::string& text) { return html.find(text) != std::string::npos; };
  const statement::Targets targets(document.assets, "");
  std::set<std::string> names;
  for (const NamedBlob& asset : document.assets) {
    const std::string address = targets.asset_address(asset.name).value_or(asset.name);
    if (is_file ? holds(asset.name) || holds(address) : holds("=\"" + address + '"')) {
      names.insert(asset.name);
    }
  }
  return names;
}

void add_document_warnings(const Problem& problem, const std::vector<Document>& documents,
                           const char* kind, std::vector<Diagnostic>& warnings) {
  for (const Document& document : documents) {
    const auto is_its_pdf = [&](const Document& other) {
      return other.language == document.language && other.format == DocumentFormat::Pdf;
    };
    if (is_ready_made(document) || std::ranges::any_of(documents, is_its_pdf)) continue;
    const auto warn = [&](const std::string& fault, const char* remedy) {
      warnings.push_back({{problem.root.string()},
                          fmt::format("the {} in '{}' {}", kind, document.language, fault),
                          remedy,
                          Severity::Warning});
    };
    for (const std::string& remark : statement::remarks_in(statement_html(document, ""))) {
      warn("is not shown whole: " + shortened(remark, 200), "Mend it, or add it as a PDF.");
    }
    if (document.content.size() > kMaxStatementSize) continue;
    const std::string text = plain_text(document.content.read());
    if (valid_utf8(text) != text) warn("is not in UTF-8", "Save it as UTF-8.");
  }
}

}  // namespace

bool is_ready_made(const Document& document) {
  if (document.format != DocumentFormat::Html) return document.format == DocumentFormat::Pdf;
  const std::string start = lowercase(plain_text(document.content.read(4 * kKiB)));
  return std::ranges::any_of(std::array{"<!doctype", "<html", "<head", "<body"},
                             [&](const char* tag) { return start.find(tag) != std::string::npos; });
}

std::string statement_html(const Document& document, std::string_view asset_url) {
  return is_ready_made(document) ? "" : document_text_html(document, asset_url);
}

std::string html_of_mixed_markdown(std::string_view markdown,
                                   const std::vector<NamedBlob>& assets) {
  // A longer text gets its remark when it is shown.
  if (markdown.size() > kMaxStatementSize) return std::string(markdown);
  return statement::render_markdown(markdown, statement::Targets(assets, ""),
                                    statement::RawHtml::Kept);
}

std::string document_text_html(const Document& document, std::string_view asset_url) {
  if (document.format == DocumentFormat::Pdf) return "";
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
    case DocumentFormat::Html:
      return valid_utf8(statement::sanitised(text, targets));
    default:
      return valid_utf8(R"(<pre class="prose">)" + statement::escaped(text) + "</pre>");
  }
}

bool refers_to(const Document& document, const std::string& asset_name) {
  Hash hash;
  hash.field(document.content.hash()).field(static_cast<int>(document.format));
  for (const NamedBlob& asset : document.assets) hash.field(asset.name);
  const std::string key = hash.finish();

  static std::mutex mutex;
  static std::map<std::string, std::set<std::string>> remembered;
  const std::lock_guard lock(mutex);
  if (!remembered.contains(key)) {
    if (remembered.size() >= kRememberedDocuments) remembered.clear();
    remembered.emplace(key, referred_assets(document));
  }
  return remembered.at(key).contains(asset_name);
}

std::vector<Diagnostic> statement_warnings(const Problem& problem) {
  std::vector<Diagnostic> warnings;
  add_document_warnings(problem, problem.statements, "statement", warnings);
  add_document_warnings(problem, problem.editorials, "editorial", warnings);
  return warnings;
}

std::string markdown_html(std::string_view markdown) {
  return statement_html({.content = Blob::of_text(std::string(markdown))}, "");
}

}  // namespace gavel
