#pragma once

#include <string>
#include <string_view>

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
/// Returns nothing for PDF and HTML, which are served as sandboxed files. Reads no file but the
/// document's own blobs. Faulty or oversized markup is not an error: the result says what is wrong.
std::string statement_html(const Document& document, std::string_view asset_url);

/// Whether the document shows or links to this one of its assets.
bool refers_to(const Document& document, const std::string& asset_name);

/// Like `statement_html`, for Markdown that has no assets, such as the derived constraints.
std::string markdown_html(std::string_view markdown);

}  // namespace gavel
