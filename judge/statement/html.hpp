#pragma once

#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "judge/base/blob.hpp"

/// What the Markdown and LaTeX renderers share. Parameters are plain text unless named `html`.
namespace gavel::statement {

inline constexpr int kMaxNesting = 40;
/// Macros, link references and tables can make much HTML out of little text.
inline constexpr std::size_t kMaxHtmlSize = 8 * kMiB;

inline constexpr std::string_view kNextSample = R"(<span class="next-sample"></span>)";
inline constexpr std::string_view kRemainingSamples = R"(<span class="remaining-samples"></span>)";

/// Safe between tags and in a quoted attribute.
std::string escaped(std::string_view text);
/// Undoes `escaped`.
std::string unescaped(std::string_view html);
std::string element(std::string_view tag, std::string_view html);
std::string maths(std::string_view tex, bool display);
/// HTML for a remark that Gavel puts into the author's text, such as that an image is missing.
std::string remark(std::string_view text);
/// The texts of the remarks in a rendered document.
std::set<std::string> remarks_in(const std::string& html);
/// What stands in place of a document that passes `kMaxNesting` or `kMaxHtmlSize`.
std::string too_complex_remark();

/// A footnote's mark, counting from 1, and the list that ends a document.
std::string footnote_mark(std::size_t number);
std::string footnote_list(const std::vector<std::string>& html);

/// Decides where a document's links and images may lead.
class Targets {
 public:
  Targets(std::span<const NamedBlob> assets, std::string_view asset_url)
      : assets_(assets), asset_url_(asset_url) {}

  /// The opening tag of a link, if the target is allowed.
  std::optional<std::string> link_tag(std::string_view target) const;
  /// The name may lack its extension, as in LaTeX. `percent` is of the text's width; 0 if unknown.
  std::string image(std::string_view name, std::string_view alt_html, int percent = 0) const;
  std::optional<std::string> asset_address(std::string_view name) const;

 private:
  std::span<const NamedBlob> assets_;
  std::string_view asset_url_;
};

}  // namespace gavel::statement
