#include "judge/statement/sanitiser.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <map>
#include <memory>
#include <set>

#include <fmt/format.h>
#include <libxml/HTMLparser.h>

#include "judge/base/text.hpp"

namespace gavel::statement {
namespace {

/// Text pasted from a word processor nests deeply. libxml2 itself stops reading at 256.
constexpr int kMaxHtmlNesting = 200;

// clang-format off
/// What each allowed tag is written as. Any other tag leaves only its contents.
const std::map<std::string_view, std::string_view> kWrittenTags = {
    {"b", "strong"}, {"blockquote", "blockquote"}, {"caption", "div"}, {"center", "div"},
    {"cite", "em"}, {"code", "code"}, {"dd", "blockquote"}, {"del", "del"}, {"div", "div"},
    {"dt", "div"}, {"em", "em"}, {"figcaption", "div"}, {"figure", "div"}, {"h1", "h2"},
    {"h2", "h2"}, {"h3", "h3"}, {"h4", "h4"}, {"h5", "h5"}, {"h6", "h6"}, {"i", "em"},
    {"kbd", "code"}, {"li", "li"}, {"ol", "ol"}, {"p", "p"}, {"pre", "pre"}, {"s", "del"},
    {"samp", "code"}, {"section", "div"}, {"strike", "del"}, {"strong", "strong"}, {"sub", "sub"},
    {"sup", "sup"}, {"table", "table"}, {"tbody", "tbody"}, {"td", "td"}, {"th", "th"},
    {"thead", "thead"}, {"tr", "tr"}, {"tt", "code"}, {"u", "u"}, {"ul", "ul"}, {"var", "em"}};
const std::set<std::string_view> kHiddenTags = {
    "head", "noscript", "script", "style", "template", "title", "xml"};
const std::set<std::string_view> kEmbeddingTags = {
    "audio", "embed", "iframe", "object", "svg", "video"};
// clang-format on

std::string taken_text(xmlChar* text) {
  const std::unique_ptr<xmlChar, xmlFreeFunc> owner(text, xmlFree);
  return text == nullptr ? "" : reinterpret_cast<const char*>(text);
}

std::string attribute_of(const xmlNode& node, const char* name) {
  return taken_text(xmlGetProp(&node, reinterpret_cast<const xmlChar*>(name)));
}

std::string_view tag_of(const xmlNode& node) { return reinterpret_cast<const char*>(node.name); }

/// The TeX that a MathML formula carries; empty if none.
std::string tex_annotation(const xmlNode& node) {
  if (node.type != XML_ELEMENT_NODE) return "";
  if (tag_of(node) == "annotation") return taken_text(xmlNodeGetContent(&node));
  for (const xmlNode* child = node.children; child != nullptr; child = child->next) {
    if (std::string tex = tex_annotation(*child); !tex.empty()) return tex;
  }
  return "";
}

/// The letters and digits of a formula, without the names of its commands.
std::string formula_letters(std::string_view tex) {
  std::string letters;
  bool is_command = false;
  for (const unsigned char c : tex) {
    is_command = c == '\\' || (is_command && std::isalpha(c) != 0);
    if (!is_command && std::isalnum(c) != 0) letters += static_cast<char>(c);
  }
  return letters;
}

/// KaTeX writes a formula as MathML with its TeX, and again as glyphs. Some editors drop the
/// MathML's tags, which leaves its signs and then the TeX as one text. Empty if that is not so.
std::string tex_after_signs(const xmlNode& formula) {
  const xmlNode* mathml = formula.children;
  if (mathml == nullptr || mathml->next == nullptr || !tex_annotation(*mathml).empty()) return "";
  const auto starts_sign = [](unsigned char c) { return c > ' ' && (c & 0xc0) != 0x80; };
  const auto text_in = [](const xmlNode* node) {
    return replaced(replaced(taken_text(xmlNodeGetContent(node)), "\u200B", ""), "\u00A0", " ");
  };
  const std::string text = text_in(mathml);
  auto signs = std::ranges::count_if(text_in(mathml->next), starts_sign);
  const auto start =
      std::ranges::find_if(text, [&](char c) { return starts_sign(c) && signs-- == 0; });
  const std::string tex(start, text.end());
  return formula_letters({text.begin(), start}) == formula_letters(tex) ? tex : "";
}

/// In "$5 and $10" the second sign stands before a digit, and closes no formula.
std::string prose_with_maths(std::string_view text) {
  static constexpr std::array<std::pair<std::string_view, std::string_view>, 5> kDelimiters = {
      {{"$$$", "$$$"}, {"$$", "$$"}, {"$", "$"}, {"\\(", "\\)"}, {"\\[", "\\]"}}};
  constexpr std::size_t kLongestFormula = 2000;
  std::string html;
  while (!text.empty()) {
    const auto* pair = std::ranges::find_if(
        kDelimiters, [&](const auto& delimiter) { return text.starts_with(delimiter.first); });
    if (pair != kDelimiters.end()) {
      const auto& [opening, closing] = *pair;
      const std::string_view rest = text.substr(opening.size(), kLongestFormula);
      const std::size_t end = rest.find(closing);
      const bool is_price = opening == "$" && end != rest.npos && end + 1 < rest.size() &&
                            std::isdigit(static_cast<unsigned char>(rest[end + 1])) != 0;
      if (end != rest.npos && end > 0 && !is_price) {
        html += maths(rest.substr(0, end), opening == "$$" || opening == "\\[");
        text.remove_prefix(opening.size() + end + closing.size());
        continue;
      }
    }
    const std::size_t size = std::min(text.find_first_of("$\\", 1), text.size());
    html += escaped(text.substr(0, size));
    text.remove_prefix(size);
  }
  return html;
}

std::string kept_attributes(const xmlNode& node) {
  std::string html;
  const std::string given = attribute_of(node, "class");
  const std::string style = replaced(lowercase(attribute_of(node, "style")), " ", "");
  if (tag_of(node) == "center" || lowercase(attribute_of(node, "align")) == "center" ||
      style.find("text-align:center") != std::string::npos) {
    html = R"( class="center")";
  } else if (given == "center" || given == "right" || given == "footnotes") {
    html = fmt::format(R"( class="{}")", given);
  }
  for (const char* name : {"colspan", "rowspan", "start"}) {
    const std::int64_t number = parse_integer(attribute_of(node, name)).value_or(-1);
    if (number >= 0 && number < 1000) html += fmt::format(R"( {}="{}")", name, number);
  }
  return html;
}

class Sanitiser {
 public:
  explicit Sanitiser(const Targets& targets) : targets_(targets) {}

  std::string run(const xmlDoc& document) && {
    write_siblings(document.children, 0, false);
    return too_complex_ ? too_complex_remark() : std::move(html_);
  }

 private:
  void write_siblings(const xmlNode* node, int depth, bool is_code) {
    for (; node != nullptr && !too_complex_; node = node->next) {
      if (node->type == XML_TEXT_NODE) {
        const std::string text = taken_text(xmlNodeGetContent(node));
        html_ += is_code ? escaped(text) : prose_with_maths(text);
      } else if (node->type == XML_ELEMENT_NODE) {
        write_element(*node, depth, is_code);
      }
      too_complex_ |= depth > kMaxHtmlNesting || html_.size() > kMaxHtmlSize;
    }
  }

  void write_element(const xmlNode& node, int depth, bool is_code) {
    if (const auto whole = replacement_for(node)) {
      html_ += *whole;
      return;
    }
    std::string closing;
    if (const auto kept = kWrittenTags.find(tag_of(node)); kept != kWrittenTags.end()) {
      html_ += fmt::format("<{}{}>", kept->second, kept_attributes(node));
      closing = fmt::format("</{}>", kept->second);
    } else if (tag_of(node) == "a") {
      const auto link = targets_.link_tag(attribute_of(node, "href"));
      html_ += link.value_or("");
      closing = link ? "</a>" : "";
    }
    write_siblings(node.children, depth + 1,
                   is_code || closing == "</pre>" || closing == "</code>");
    html_ += closing;
  }

  /// The HTML for an element whose contents are not written as they are.
  std::optional<std::string> replacement_for(const xmlNode& node) const {
    const std::string_view tag = tag_of(node);
    const std::string kind = attribute_of(node, tag == "script" ? "type" : "class");
    const auto content = [&] { return taken_text(xmlNodeGetContent(&node)); };
    if (tag == "br" || tag == "hr") return fmt::format("<{}>", tag);
    if (tag == "img") {
      return targets_.image(attribute_of(node, "src"), escaped(attribute_of(node, "alt")));
    }
    if (kind == "math" || kind == "math display" || kind.starts_with("math/tex")) {
      return maths(content(), kind.ends_with("display"));
    }
    if (tag == "math" || kind == "katex") {
      const std::string tex = tag == "math" ? tex_annotation(node) : tex_after_signs(node);
      if (!tex.empty()) return maths(tex, false);
    }
    if (kHiddenTags.contains(tag) || kind == "katex-html") return "";
    if (kEmbeddingTags.contains(tag)) {
      return remark(fmt::format("An embedded <{}> is not shown.", tag));
    }
    if (tag != "span") return std::nullopt;
    if (kind == "remark") return remark(content());
    if (kind == "next-sample") return std::string(kNextSample);
    if (kind == "remaining-samples") return std::string(kRemainingSamples);
    return std::nullopt;
  }

  const Targets& targets_;
  std::string html_;
  bool too_complex_ = false;
};

}  // namespace

std::string sanitised(std::string_view html, const Targets& targets) {
  [[maybe_unused]] static const bool is_ready = (xmlInitParser(), true);
  const bool is_utf8 = valid_utf8(html) == html;
  const int options = HTML_PARSE_RECOVER | HTML_PARSE_NOERROR | HTML_PARSE_NOWARNING |
                      HTML_PARSE_NONET | (is_utf8 ? HTML_PARSE_IGNORE_ENC : 0);
  const std::unique_ptr<xmlDoc, void (*)(xmlDoc*)> document(
      htmlReadMemory(html.data(), static_cast<int>(html.size()), nullptr,
                     is_utf8 ? "UTF-8" : nullptr, options),
      xmlFreeDoc);
  return document ? Sanitiser(targets).run(*document) : "";
}

}  // namespace gavel::statement
