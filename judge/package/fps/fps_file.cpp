#include "judge/package/fps/fps_file.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "judge/base/text.hpp"
#include "judge/package/fps/item.hpp"
#include "judge/package/polygon/package.hpp"

namespace gavel {
namespace {

constexpr const char* kExportFewer = "Export fewer problems into each file.";

/// The encoding that the XML declaration names, in lower case; empty if it names none.
std::string declared_encoding(std::string_view xml) {
  xml = trimmed(xml.substr(0, kKiB));
  if (!xml.starts_with("<?xml")) return "";
  const std::string declaration = replaced(lowercase(xml.substr(0, xml.find("?>"))), "'", "\"");
  const std::size_t key = declaration.find("encoding");
  if (key == std::string::npos) return "";
  const std::vector<std::string> parts = split(declaration.substr(key), '"');
  return parts.size() > 1 ? parts[1] : "";
}

/// A byte-order mark outranks the declaration, since an editor adds the one and keeps the other.
std::string xml_as_utf8(std::string bytes, const Location& where) {
  std::string encoding = declared_encoding(bytes);
  if (encoding.empty() || encoding == "utf-8" || encoding == "utf8" || encoding == "utf-16") {
    return without_utf16(std::move(bytes));
  }
  // Files that declare one of the smaller Chinese sets use the larger ones' characters too.
  if (encoding == "gbk" || encoding == "gb2312") encoding = "gb18030";
  if (auto text = converted_to_utf8(std::move(bytes), encoding)) return std::move(*text);
  throw UserError(where,
                  fmt::format("this text is not in the encoding that it declares, '{}'",
                              shortened(encoding, 40)),
                  "Save it as UTF-8, and write encoding=\"UTF-8\" in its first line.");
}

/// Looks at each tag outside CDATA, before the parser spends memory on them.
void refuse_costly_xml(std::string_view xml, const Location& where) {
  std::size_t tags = 0;
  for (std::size_t at = 0; (at = xml.find('<', at)) != xml.npos; ++at) {
    if (xml.substr(at).starts_with("<!ENTITY")) {
      throw UserError(where, "this XML declares entities, which are not read",
                      "Remove the <!ENTITY> lines, and write out their text.");
    }
    if (++tags > kFpsTagLimit) {
      throw UserError(where, fmt::format("this XML has more than {} tags", kFpsTagLimit),
                      kExportFewer);
    }
    if (xml.substr(at).starts_with("<![CDATA[")) at = std::min(xml.find("]]>", at), xml.size());
  }
}

int line_feeds_in(std::string_view text) { return std::ranges::count(text, '\n'); }

}  // namespace

struct FpsFile::Parsed {
  pugi::xml_document document;
  std::vector<std::pair<pugi::xml_node, Location>> items;
};

bool is_fps_file(const Blob& file) {
  const std::string start = plain_text(file.read(8 * kKiB));
  return trimmed(start).starts_with('<') &&
         std::ranges::any_of(std::array{"<fps>", "<fps ", "<fps\n", "<!DOCTYPE fps"},
                             [&](const char* tag) { return start.find(tag) != std::string::npos; });
}

FpsFile::FpsFile(const Blob& file, Location where) {
  if (file.size() > kFpsSizeLimit) {
    throw UserError(where, "this XML is larger than " + format_bytes(kFpsSizeLimit), kExportFewer);
  }
  const std::string xml = xml_as_utf8(file.read(), where);
  refuse_costly_xml(xml, where);
  const auto parsed = std::make_shared<Parsed>();
  const pugi::xml_parse_result result = parsed->document.load_buffer(
      xml.data(), xml.size(), pugi::parse_default | pugi::parse_ws_pcdata_single,
      pugi::encoding_utf8);
  if (!result) {
    where.line = 1 + line_feeds_in(std::string_view(xml).substr(0, result.offset));
    throw UserError(where, fmt::format("this XML is damaged: {}", lowercase(result.description())),
                    "Export it again. It may have been cut short.");
  }
  Location place{where.file, 1};
  std::size_t counted_to = 0;
  for (const pugi::xml_node& item : parsed->document.child("fps").children("item")) {
    const std::size_t offset = item.offset_debug();
    place.line += line_feeds_in(std::string_view(xml).substr(counted_to, offset - counted_to));
    counted_to = offset;
    parsed->items.emplace_back(item, place);
  }
  if (parsed->items.empty()) {
    throw UserError(where, "this XML holds no problem", "Each problem is an <item> inside <fps>.");
  }
  if (parsed->items.size() > kFpsProblemLimit) {
    throw UserError(where, fmt::format("this XML holds more than {} problems", kFpsProblemLimit),
                    kExportFewer);
  }
  parsed_ = parsed;
}

std::size_t FpsFile::size() const { return parsed_->items.size(); }

Problem FpsFile::read(std::size_t index) const {
  const auto& [item, where] = parsed_->items.at(index);
  return read_fps_item(item, where);
}

std::string fps_text(const pugi::xml_node& element) {
  std::string text;
  for (const pugi::xml_node& part : element.children()) text += part.value();
  return text;
}

std::vector<std::string> fps_texts(const pugi::xml_node& item, const char* name) {
  std::vector<std::string> texts;
  for (const pugi::xml_node& element : item.children(name)) texts.push_back(fps_text(element));
  return texts;
}

}  // namespace gavel
