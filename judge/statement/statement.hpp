#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "judge/model/problem.hpp"

namespace gavel {

/// A longer document is not rendered.
inline constexpr Bytes kMaxStatementSize = 1 * kMiB;

/// A statement or an editorial as a fragment of HTML that is safe to show: all of the author's
/// text stays text, links lead only to http, https and mailto addresses or to the document's own
/// assets, and images are only those assets. An asset's address is `asset_url` (which ends in '/')
/// followed by its percent-encoded name. Maths is left to the page, as TeX in `<span class="math">`
/// or `<span class="math display">`, and so are the samples, where the author placed them:
/// `<span class="next-sample">` and `<span class="remaining-samples">`.
///
/// Returns nothing for a document that `is_ready_made`. Reads no file but the document's own blobs.
/// Faulty or oversized markup is not an error: the result says what is wrong.
std::string statement_html(const Document& document, std::string_view asset_url);

/// Whether it is a PDF or a whole web page. Those have their own title, samples and styles, and are
/// served as sandboxed files.
bool is_ready_made(const Document& document);
/// Like `statement_html`, and a whole web page gives its text too.
std::string document_text_html(const Document& document, std::string_view asset_url);

/// Markdown in which HTML counts as markup, as a text for a document in `DocumentFormat::Html`.
/// The result is not safe to show before `statement_html` has sanitised it.
std::string html_of_mixed_markdown(std::string_view markdown, const std::vector<NamedBlob>& assets);

/// Whether the document shows or links to this one of its assets. The answer is remembered, so a
/// page with many images is rendered once for all of them.
bool refers_to(const Document& document, const std::string& asset_name);

/// Like `statement_html`, for Markdown that has no assets, such as the derived constraints.
std::string markdown_html(std::string_view markdown);

/// One warning for each part of the problem's statements and editorials that readers would not see:
/// a text that is too long, a missing image, bytes that are not UTF-8.
std::vector<Diagnostic> statement_warnings(const Problem& problem);

/// The result of `statement_html`, with its maths set in plain HTML, for a page without scripts.
std::string with_plain_maths(std::string_view html);

/// A Markdown statement as the LaTeX of the legacy package format.
std::string markdown_latex(std::string_view title, std::string_view markdown);

}  // namespace gavel
