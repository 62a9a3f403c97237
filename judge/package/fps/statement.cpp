#include "judge/statement/statement.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "judge/base/base64.hpp"
#include "judge/base/text.hpp"
#include "judge/package/fps/item.hpp"
#include "judge/statement/html.hpp"

namespace gavel {
namespace {

std::optional<std::string> from_base64(std::string_view text) {
  const std::optional<std::string> bytes = decode_unpadded_base64(text);
  return bytes == "" ? std::nullopt : bytes;
}

/// Adds a file and returns its name. Browsers tell the other kinds of image apart by their bytes.
std::string add_image(std::vector<NamedBlob>& assets, std::string bytes) {
  const char* extension = bytes.starts_with("\xff\xd8")                             ? "jpg"
                          : bytes.starts_with("GIF")                                ? "gif"
                          : bytes.substr(0, kKiB).find("<svg") != std::string::npos ? "svg"
                                                                                    : "png";
  assets.push_back(
      {fmt::format("figure{}.{}", assets.size() + 1, extension), Blob::of_text(std::move(bytes))});
  return assets.back().name;
}

/// Images that are written into the text as data: addresses become files.
std::string without_inline_images(std::string_view text, std::vector<NamedBlob>& assets) {
  std::string result;
  for (std::size_t at = 0; (at = text.find("data:image/")) != text.npos;) {
    const std::size_t end = std::min(text.find_first_of("\"')>", at), text.size());
    const std::string_view address = text.substr(at, end - at);
    const auto bytes = from_base64(address.substr(address.find(',') + 1));
    result += text.substr(0, at);
    result += bytes ? add_image(assets, *bytes) : "damaged";
    text.remove_prefix(end);
  }
  return result.append(text);
}

/// HUSTOJ marks the Markdown in a text of HTML in one of these ways.
std::string with_markdown_rendered(std::string text, const std::vector<NamedBlob>& assets) {
  for (const auto& [opening, closing] : {std::pair<std::string, std::string>{"[md]", "[/md]"},
                                         {"<span class='md'>", "</span>"},
                                         {"<span class=\"md\">", "</span>"},
                                         {"<div class='md'>", "</div>"},
                                         {"<div class=\"md\">", "</div>"}}) {
    for (std::size_t at = 0; (at = text.find(opening, at)) != std::string::npos;) {
      const std::size_t start = at + opening.size();
      const std::size_t end = std::min(text.find(closing, start), text.size());
      const std::string html = html_of_mixed_markdown(text.substr(start, end - start), assets);
      text.replace(at, end + closing.size() - at, html);
      at += html.size();
    }
  }
  return text;
}

class FpsTextReader {
 public:
  explicit FpsTextReader(const pugi::xml_node& item) : item_(item) {
    for (const pugi::xml_node& image : item.children("img")) {
      const std::string address(trimmed(fps_text(image.child("src"))));
      const auto bytes = from_base64(fps_text(image.child("base64")));
      if (bytes && !address.empty()) addresses_.emplace_back(address, add_image(assets, *bytes));
    }
  }

  /// The element's text as HTML under a heading; empty if it has none.
  std::string section(const char* name, std::string_view heading) {
    std::string text = without_inline_images(fps_text(item_.child(name)), assets);
    if (trimmed(text).empty()) return "";
    if (text.size() > kMaxStatementSize) return text;
    for (const auto& [address, file] : addresses_) {
      for (const char* before : {"\"", "'", "(", "src="}) {
        text = replaced(text, before + address, before + file);
      }
    }
    // Editors of plain text leave its lines to the browser, which would run them together.
    const bool is_plain = text.find("</") == text.npos && text.find("<br") == text.npos &&
                          text.find("<img") == text.npos && text.find("[md]") == text.npos;
    if (is_plain) text = replaced(trimmed(text), "\n", "<br>\n");
    return (heading.empty() ? "" : statement::element("h2", heading)) + "\n<div>" +
           with_markdown_rendered(text, assets) + "</div>\n";
  }

  std::vector<NamedBlob> assets;

 private:
  pugi::xml_node item_;
  std::vector<std::pair<std::string, std::string>> addresses_;  ///< Of images, and their files.
};

std::vector<SampleText> fps_samples(const pugi::xml_node& item) {
  std::vector<std::string> inputs = fps_texts(item, "sample_input");
  std::vector<std::string> answers = fps_texts(item, "sample_output");
  inputs.resize(std::max(inputs.size(), answers.size()));
  answers.resize(inputs.size());
  std::vector<SampleText> samples;
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    if (!trimmed(inputs[i] + answers[i]).empty()) samples.push_back({inputs[i], answers[i]});
  }
  return samples;
}

}  // namespace

void read_fps_statement(const pugi::xml_node& item, Problem& problem) {
  const std::string title = statement::unescaped(trimmed(fps_text(item.child("title"))));
  const std::string language = language_of_text(title + fps_text(item.child("description")));
  const bool is_chinese = language == "zh";
  FpsTextReader reader(item);
  std::string html = reader.section("description", "");
  html += reader.section("input", is_chinese ? "输入" : "Input");
  html += reader.section("output", is_chinese ? "输出" : "Output");
  const std::string hint = reader.section("hint", is_chinese ? "提示" : "Hint");
  if (!html.empty() || !hint.empty()) {
    html += fmt::format("{}\n{}", statement::kRemainingSamples, hint);
    problem.statements.push_back(
        {language, DocumentFormat::Html, Blob::of_text(html), std::move(reader.assets)});
  }
  if (!title.empty()) problem.titles[language] = title;
  problem.provenance.source = trimmed(fps_text(item.child("source")));
  add_statement_samples(problem, fps_samples(item));
}

}  // namespace gavel
