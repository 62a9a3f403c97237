#include <algorithm>
#include <map>

#include <fmt/format.h>
#include <iconv.h>

#include "judge/base/text.hpp"
#include "judge/package/polygon/package.hpp"

namespace gavel {
namespace {

std::string language_code(const std::string& word) {
  static const std::map<std::string, std::string> codes = {
      {"arabic", "ar"},  {"armenian", "hy"},  {"azerbaijani", "az"}, {"bulgarian", "bg"},
      {"chinese", "zh"}, {"croatian", "hr"},  {"czech", "cs"},       {"dutch", "nl"},
      {"english", "en"}, {"estonian", "et"},  {"french", "fr"},      {"georgian", "ka"},
      {"german", "de"},  {"hebrew", "he"},    {"hungarian", "hu"},   {"indonesian", "id"},
      {"italian", "it"}, {"japanese", "ja"},  {"kazakh", "kk"},      {"korean", "ko"},
      {"persian", "fa"}, {"polish", "pl"},    {"portuguese", "pt"},  {"romanian", "ro"},
      {"russian", "ru"}, {"serbian", "sr"},   {"spanish", "es"},     {"swedish", "sv"},
      {"turkish", "tr"}, {"ukrainian", "uk"}, {"uzbek", "uz"},       {"vietnamese", "vi"}};
  const auto found = codes.find(word);
  return found == codes.end() ? word : found->second;
}

std::vector<NamedBlob> pictures_and_styles(const PackageFiles& files, const std::string& folder) {
  static const std::vector<std::string> kinds = {".png", ".jpg", ".jpeg", ".gif",
                                                 ".svg", ".eps", ".css"};
  std::vector<NamedBlob> assets;
  for (const std::string& name : files.entries(folder)) {
    if (std::ranges::count(kinds, extension_of(name)) > 0)
      assets.push_back(files.named(name, last_name(name)));
  }
  return assets;
}

/// Polygon's problem.tex needs its own style file. The sections make a text that stands alone.
std::string latex_from_sections(const PackageFiles& files, const std::string& folder) {
  std::string text = "\\problemname{}\n";
  for (const auto& [file, heading] : {std::pair{"legend", ""},
                                      {"input", "Input"},
                                      {"output", "Output"},
                                      {"interaction", "Interaction"},
                                      {"scoring", "Scoring"},
                                      {"notes", "Notes"}}) {
    const std::string name = fmt::format("{}/{}.tex", folder, file);
    if (!files.has_file(name)) continue;
    if (*heading != '\0') text += fmt::format("\n\\section*{{{}}}\n", heading);
    text += fmt::format("\n{}\n", with_unix_lines(files.blob(name)).read());
  }
  return text;
}

/// Converts a document from the character set that its element states.
void apply_charset(PolygonPackage& package, const pugi::xml_node& node, Document& document) {
  const std::string charset = lowercase(node.attribute("charset").as_string("utf-8"));
  if (document.format == DocumentFormat::Pdf || charset == "utf-8") return;
  if (const auto text = converted_to_utf8(document.content.read(), charset)) {
    // To a browser, the byte-order mark outranks the character set that a page names.
    const bool is_page = document.format == DocumentFormat::Html;
    document.content = Blob::of_text((is_page ? "\uFEFF" : "") + *text);
  } else {
    add_warning(package.problem, package.where(node),
                fmt::format("this text cannot be read as '{}'", charset), "Save it as UTF-8.");
  }
}

void add_polygon_documents(PolygonPackage& package, const pugi::xml_node& list,
                           std::vector<Document>& documents) {
  const PackageFiles& files = package.files;
  for (const auto& [type, format] : {std::pair{"application/pdf", DocumentFormat::Pdf},
                                     {"text/html", DocumentFormat::Html},
                                     {"application/x-tex", DocumentFormat::Latex}}) {
    for (const pugi::xml_node& node : list.children()) {
      const std::string path = node.attribute("path").value();
      if (std::string_view(node.attribute("type").value()) != type) continue;
      if (!files.has_file(path)) {
        add_warning(package.problem, package.where(node), "the package lacks " + path,
                    "Download the package again.");
        continue;
      }
      const std::string language = node.attribute("language").value();
      Document document{language_code(language), format, files.blob(path),
                        pictures_and_styles(files, parent_name(path))};
      const std::string sections = "statement-sections/" + language;
      if (last_name(path) == "problem.tex" && files.has_file(sections + "/legend.tex")) {
        document.content = Blob::of_text(latex_from_sections(files, sections));
      }
      apply_charset(package, node, document);
      documents.push_back(std::move(document));
    }
  }
}

/// The statement may show other data than a sample test holds, as an interactive one does.
void read_shown_examples(PolygonPackage& package) {
  const PackageFiles& files = package.files;
  const std::vector<std::string> folders = files.entries("statement-sections");
  if (folders.empty()) return;
  int number = 0;
  for (Test& test : package.problem.tests) {
    if (!test.sample) continue;
    const std::string name = fmt::format("{}/example.{:02}", folders[0], ++number);
    const auto differing = [&](const std::string& path, const std::optional<Blob>& real) {
      std::optional<Blob> shown;
      if (files.has_file(path)) shown = with_unix_lines(files.blob(path));
      return shown && real && shown->hash() == real->hash() ? std::nullopt : shown;
    };
    test.shown_input = differing(name, test.input);
    test.shown_answer = differing(name + ".a", test.answer);
  }
}

}  // namespace

std::optional<std::string> converted_to_utf8(std::string text, const std::string& charset) {
  if (charset.empty()) return std::nullopt;
  const iconv_t converter = ::iconv_open("UTF-8", charset.c_str());
  if (reinterpret_cast<std::intptr_t>(converter) == -1) return std::nullopt;
  std::string result(4 * text.size(), '\0');
  char* from = text.data();
  char* to = result.data();
  std::size_t unread = text.size();
  std::size_t room = result.size();
  ::iconv(converter, &from, &unread, &to, &room);
  ::iconv_close(converter);
  result.resize(result.size() - room);
  return unread == 0 ? std::optional(result) : std::nullopt;
}

void read_polygon_documents(PolygonPackage& package) {
  Problem& problem = package.problem;
  for (const pugi::xml_node& name : package.root().child("names").children("name")) {
    problem.titles[language_code(name.attribute("language").value())] =
        name.attribute("value").value();
  }
  add_polygon_documents(package, package.root().child("statements"), problem.statements);
  add_polygon_documents(package, package.root().child("tutorials"), problem.editorials);
  for (const pugi::xml_node& file :
       package.root().child("files").child("attachments").children("file")) {
    const std::string path = file.attribute("path").value();
    if (package.files.has_file(path))
      problem.attachments.push_back(package.files.named(path, last_name(path)));
  }
  read_shown_examples(package);
}

}  // namespace gavel
