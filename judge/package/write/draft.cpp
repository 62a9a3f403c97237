#include "judge/package/write/draft.hpp"

#include <fmt/format.h>

#include "judge/base/text.hpp"
#include "judge/package/package_files.hpp"

namespace gavel {

void PackageDraft::add(const std::string& name, const Blob& content, bool executable) {
  const fs::path path = fs::path(name).lexically_normal();
  if (path.is_absolute() || *path.begin() == "..") {
    throw UserError({problem.root.string()}, fmt::format("'{}' leads out of the package", name),
                    "Rename it.");
  }
  files.try_emplace(path.string(), NamedBlob{path.string(), content, executable});
}

void PackageDraft::add(const std::string& name, std::string text) {
  add(name, Blob::of_text(std::move(text)));
}

void PackageDraft::add_all(const std::string& folder, const std::vector<NamedBlob>& contents) {
  for (const NamedBlob& file : contents)
    add(child_name(folder, file.name), file.content, file.executable);
}

void PackageDraft::add_program(const std::string& folder, const std::string& name,
                               const Program& program) {
  const bool is_file = program.files.size() == 1 && program.files[0].name == name;
  add_all(is_file ? folder : child_name(folder, name), program.files);
}

void PackageDraft::note(std::string message, std::string remedy) {
  notes.push_back(
      {{problem.root.string()}, std::move(message), std::move(remedy), Severity::Warning});
}

std::string title_in(const Problem& problem, const std::string& language) {
  return problem.titles.contains(language) ? problem.titles.at(language) : title_of(problem);
}

std::string standard_year(const std::string& language) {
  if (!language.starts_with('c')) return {};
  const std::string year = language.substr(language.starts_with("cpp") ? 3 : 1);
  return parse_integer(year) ? year : "";
}

std::string portable_name(const std::string& name) {
  std::string result;
  for (const char letter : name) result += is_portable_name(result + letter) ? letter : '_';
  return result.empty() ? "_" : result;
}

std::string yaml_texts(const std::vector<std::string>& texts) {
  std::vector<std::string> quoted;
  for (const std::string& text : texts) quoted.push_back(yaml_text(text));
  return "[" + joined(quoted, ", ") + "]";
}

std::string yaml_number(double number) { return fmt::format("{}", number); }

}  // namespace gavel
