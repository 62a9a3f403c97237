#include "judge/statement/html.hpp"

#include <algorithm>
#include <array>

#include <boost/url/encode.hpp>
#include <boost/url/rfc/unreserved_chars.hpp>
#include <fmt/format.h>

#include "judge/base/text.hpp"

namespace gavel::statement {
namespace {

constexpr std::array<std::string_view, 3> kLinkSchemes = {"http://", "https://", "mailto:"};
constexpr std::array<std::string_view, 6> kImageExtensions = {".png", ".jpg", ".jpeg",
                                                              ".svg", ".gif", ".webp"};

std::string url_path(std::string_view name) {
  return boost::urls::encode(name, boost::urls::unreserved_chars + '/');
}

bool is_image_name(std::string_view name) {
  return std::ranges::any_of(kImageExtensions, [lower = lowercase(name)](std::string_view ending) {
    return lower.ends_with(ending);
  });
}

}  // namespace

std::string escaped(std::string_view text) {
  std::string html;
  for (const char c : text) {
    switch (c) {
      case '&':
        html += "&amp;";
        break;
      case '<':
        html += "&lt;";
        break;
      case '>':
        html += "&gt;";
        break;
      case '"':
        html += "&quot;";
        break;
      default:
        html += c;
    }
  }
  return html;
}

std::string unescaped(std::string_view html) {
  const std::string text = replaced(replaced(html, "&lt;", "<"), "&gt;", ">");
  return replaced(replaced(text, "&quot;", "\""), "&amp;", "&");
}

std::string element(std::string_view tag, std::string_view html) {
  return fmt::format("<{0}>{1}</{0}>", tag, html);
}

std::string maths(std::string_view tex, bool display) {
  return fmt::format(R"(<span class="math{}">{}</span>)", display ? " display" : "", escaped(tex));
}

std::string remark(std::string_view text) {
  return fmt::format(R"(<span class="remark">{}</span>)", escaped(text));
}

std::set<std::string> remarks_in(const std::string& html) {
  constexpr std::string_view kOpening = R"(<span class="remark">)";
  std::set<std::string> remarks;
  for (std::size_t at = 0; (at = html.find(kOpening, at)) != std::string::npos;) {
    at += kOpening.size();
    remarks.insert(unescaped(html.substr(at, html.find('<', at) - at)));
  }
  return remarks;
}

std::string too_complex_remark() {
  return remark(fmt::format(
      "This text cannot be shown: it is nested more than {} deep, or expands to more than {}.",
      kMaxNesting, format_bytes(kMaxHtmlSize)));
}

std::string footnote_mark(std::size_t number) { return fmt::format("<sup>[{}]</sup>", number); }

std::string footnote_list(const std::vector<std::string>& html) {
  if (html.empty()) return "";
  return R"(<ol class="footnotes"><li>)" + joined(html, "</li><li>") + "</li></ol>";
}

std::optional<std::string> Targets::asset_address(std::string_view name) const {
  if (name.starts_with("./")) name.remove_prefix(2);
  for (const NamedBlob& asset : assets_) {
    // Markdown spells a space in a name as %20.
    if (asset.name == name || (name.find('%') != name.npos && url_path(asset.name) == name)) {
      return escaped(std::string(asset_url_) + url_path(asset.name));
    }
  }
  return std::nullopt;
}

std::optional<std::string> Targets::link_tag(std::string_view target) const {
  const bool outside = std::ranges::any_of(
      kLinkSchemes,
      [lower = lowercase(target)](std::string_view scheme) { return lower.starts_with(scheme); });
  const auto address = outside ? escaped(target) : asset_address(target);
  if (!address) return std::nullopt;
  return fmt::format(R"(<a href="{}">)", *address);
}

std::string Targets::image(std::string_view name, std::string_view alt_html, int percent) const {
  const std::string stem(name);
  auto address = is_image_name(name) ? asset_address(name) : std::nullopt;
  for (const std::string_view extension : kImageExtensions) {
    if (!address) address = asset_address(stem + std::string(extension));
  }
  if (address) {
    const bool sized = percent > 0 && percent <= 100;
    return fmt::format(R"(<img src="{}" alt="{}"{}>)", *address, alt_html,
                       sized ? fmt::format(R"( width="{}%")", percent) : "");
  }
  // A browser cannot draw a PDF figure inside the page, but it can open one.
  for (const std::string& file : {stem, stem + ".pdf"}) {
    if (const auto found = asset_address(file)) {
      return fmt::format(R"(<a href="{}">Figure: {}</a>)", *found, escaped(file));
    }
  }
  return remark(fmt::format("The image {} is not among the statement's files.", name));
}

}  // namespace gavel::statement
