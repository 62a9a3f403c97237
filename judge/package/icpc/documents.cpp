#include <algorithm>
#include <array>

#include "judge/base/text.hpp"
#include "judge/package/icpc/package.hpp"

namespace gavel {
namespace {

/// In the order of preference for showing.
constexpr std::array<std::pair<std::string_view, DocumentFormat>, 5> kDocumentExtensions = {{
    {".md", DocumentFormat::Markdown},
    {".pdf", DocumentFormat::Pdf},
    {".html", DocumentFormat::Html},
    {".tex", DocumentFormat::Latex},
    {".txt", DocumentFormat::Text},
}};

/// The language in `<kind>[.<language>].<extension>`.
std::optional<std::string> document_language(const std::string& name, const std::string& kind) {
  const std::string stem = stem_of(name);
  if (stem == kind) return "en";
  if (!stem.starts_with(kind + ".")) return std::nullopt;
  return stem.substr(kind.size() + 1);
}

bool is_document_name(const std::string& name) {
  const auto has_extension = [&](const auto& entry) { return entry.first == extension_of(name); };
  return (document_language(name, "problem") || document_language(name, "solution")) &&
         std::ranges::any_of(kDocumentExtensions, has_extension);
}

/// Archives link to pictures and PDFs that their problems share. No verdict depends on those.
bool is_readable(IcpcPackage& package, const std::string& name) {
  if (package.files.is_inside(name)) return true;
  add_warning(package.problem, package.files.where(name),
              "this link does not lead to a file in the problem's folder, and is not followed",
              "Put a copy of the file itself here.");
  return false;
}

std::vector<NamedBlob> readable_files(IcpcPackage& package, const std::string& folder) {
  const PackageFiles& files = package.files;
  std::vector<NamedBlob> found;
  if (!files.has(folder) || !is_readable(package, folder)) return found;
  for (const std::string& entry : files.entries(folder)) {
    const bool is_folder = files.has_folder(entry) && files.is_inside(entry);
    for (const std::string& name : is_folder ? files.files_below(entry) : std::vector{entry}) {
      if (is_readable(package, name))
        found.push_back(files.named(name, name.substr(folder.size() + 1)));
    }
  }
  return found;
}

Blob document_content(const IcpcPackage& package, const Blob& content, DocumentFormat format) {
  const bool is_latex = format == DocumentFormat::Latex;
  if (package.constants.empty() || (!is_latex && format != DocumentFormat::Markdown))
    return content;
  package.count_expansion(content.size(), {content.path()});
  return Blob::of_text(is_latex ? package.with_constants(content.read(), "\\constant{", "}")
                                : package.with_constants(content.read()));
}

void add_documents(const IcpcPackage& package, const std::vector<NamedBlob>& folder,
                   const std::string& kind, std::vector<Document>& documents) {
  // An editorial that lies beside the statement must not be served with it.
  std::vector<NamedBlob> assets = folder;
  std::erase_if(assets, [&](const NamedBlob& file) {
    return is_document_name(file.name) || (kind == "problem" && file.name.starts_with("solution"));
  });
  for (const auto& [extension, format] : kDocumentExtensions) {
    for (const NamedBlob& file : folder) {
      const auto language = document_language(file.name, kind);
      if (!language || extension_of(file.name) != extension || !parent_name(file.name).empty())
        continue;
      documents.push_back(
          {*language, format, document_content(package, file.content, format), assets});
    }
  }
}

std::string text_between(const std::string& text, std::string_view before, char after) {
  const std::size_t found = text.find(before);
  if (found == std::string::npos) return {};
  const std::size_t start = found + before.size();
  return std::string(trimmed(text.substr(start, text.find(after, start) - start)));
}

void take_titles_from_latex(Problem& problem) {
  for (const Document& statement : problem.statements) {
    if (statement.format != DocumentFormat::Latex) continue;
    const std::string text = statement.content.read(kMiB);
    std::string title = text_between(text, "plainproblemname:", '\n');
    if (title.empty()) title = text_between(text, "\\problemname{", '}');
    if (!title.empty() && title.find('\\') == std::string::npos) {
      problem.titles.try_emplace(statement.language, title);
    }
  }
}

}  // namespace

void read_documents(IcpcPackage& package) {
  Problem& problem = package.problem;
  for (const char* folder : {"statement", "problem_statement", "solution"}) {
    const std::vector<NamedBlob> files = readable_files(package, folder);
    add_documents(package, files, "problem", problem.statements);
    add_documents(package, files, "solution", problem.editorials);
  }
  for (const char* name : {"problem.pdf", "problem.html", "problem.txt"}) {
    if (!package.files.has_file(name) || !is_readable(package, name)) continue;
    add_documents(package, {package.files.named(name, name)}, "problem", problem.statements);
  }
  take_titles_from_latex(problem);
  problem.attachments = readable_files(package, "attachments");
}

}  // namespace gavel
