#pragma once

#include <string_view>

namespace gavel {

/// A file of the browser application, inside the program.
struct WebAsset {
  std::string_view content_type;
  std::string_view content;
  std::string_view
      gzipped;  ///< The same, for `Content-Encoding: gzip`; empty if that gains little.
};

/// The policy that `web_page()` is written for: its `Content-Security-Policy` header.
inline constexpr std::string_view kWebPagePolicy =
    "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

/// What to tell the user when `has_web_pages()` is false.
inline constexpr std::string_view kNoWebPages =
    "This gavel was built without its web pages, so only the API is served. Install npm (apt "
    "install npm), configure again with -DGAVEL_WEB=ON, and rebuild.";

bool has_web_pages();

/// The one HTML page, which draws whatever its address asks for; not to be cached. Without web
/// pages it is `kNoWebPages`, as plain text.
const WebAsset& web_page();

/// The file at a path such as "/assets/main-4XKQ2B7M.js", or null. A file's name changes with its
/// content, so it may be cached for ever.
const WebAsset* find_web_asset(std::string_view path);

}  // namespace gavel
