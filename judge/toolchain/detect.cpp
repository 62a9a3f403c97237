#include "judge/toolchain/detect.hpp"

#include <algorithm>
#include <map>

#include "judge/base/text.hpp"

namespace gavel {
namespace {

using Cause = LanguageError::Cause;

std::string ids_of(const std::vector<Language>& languages) {
  std::vector<std::string> ids;
  for (const Language& language : languages) ids.push_back(language.id);
  return joined(ids, ", ");
}

const Language& language_by_id(const std::vector<Language>& languages, const Program& program) {
  const std::string id = lowercase(program.language);
  for (const Language& language : languages) {
    if (lowercase(language.id) == id || std::ranges::count(language.aliases, id) > 0) {
      return language;
    }
  }
  throw LanguageError(Cause::Unknown,
                      {{program.name},
                       "unknown language '" + program.language + "'",
                       "Choose from " + ids_of(languages) + ", or add it to languages.yaml."});
}

bool has_scripts(const Program& program) {
  if (program.files.size() == 1 && program.files[0].name.ends_with(".sh")) return true;
  return std::ranges::any_of(program.files, [](const NamedBlob& file) {
    return file.name == "build" || file.name == "run";
  });
}

bool is_ready_to_run(const Program& program) {
  return program.files.size() == 1 && program.files[0].content.read(4) == "\177ELF";
}

void check_first_line(const Language& language, const Program& program, const NamedBlob& file) {
  if (language.not_first_line.empty()) return;
  const std::string line = split(file.content.read(200), '\n').front();
  if (!line.starts_with("#!") || line.find(language.not_first_line) == std::string::npos) return;
  throw LanguageError(
      Cause::Unknown,
      {{program.name, 1},
       "its first line says " + language.not_first_line + ", which is not " + language.name,
       "Remove that line, or add the language to languages.yaml and pass --language."});
}

}  // namespace

const Language& executable_language() {
  static const Language language{
      .id = "executable", .name = "executable", .run = {"{program}/{main}"}, .interpreted = true};
  return language;
}

const Language& script_language() {
  static const Language language{.id = "script",
                                 .name = "build and run scripts",
                                 .compile = {"/bin/sh", "-c", "exec ./build"},
                                 .run = {"{program}/{main}"},
                                 .needs_proc = true};
  return language;
}

bool has_extension(const std::string& file_name, const std::vector<std::string>& extensions) {
  const std::string extension = lowercase(fs::path(file_name).extension().native());
  return std::ranges::count(extensions, extension, lowercase) > 0;
}

const Language* language_by_extension(const std::vector<Language>& languages,
                                      const std::string& file_name) {
  const std::string extension = fs::path(file_name).extension();
  for (const std::string& spelling : {extension, lowercase(extension)}) {
    for (const Language& language : languages) {
      if (std::ranges::count(language.extensions, spelling) > 0) return &language;
    }
  }
  return nullptr;
}

const Language& detect_language(const std::vector<Language>& languages, const Program& program,
                                Role role) {
  if (role == Role::Jury && has_scripts(program)) return script_language();
  if (role != Role::Contestant && is_ready_to_run(program)) return executable_language();
  if (!program.language.empty()) return language_by_id(languages, program);

  std::map<const Language*, int> counts;
  for (const NamedBlob& file : program.files) {
    const Language* language = language_by_extension(languages, file.name);
    if (language == nullptr) continue;
    check_first_line(*language, program, file);
    ++counts[language];
  }
  if (counts.empty() && !program.files.empty()) {
    // A class that a problem's own code includes may be a header and no more.
    const Language* cpp = language_by_extension(languages, "a.cpp");
    if (cpp != nullptr && has_extension(program.files[0].name, {".h", ".hh", ".hpp"})) return *cpp;
  }
  if (counts.empty()) {
    throw LanguageError(Cause::Unknown,
                        {{program.name},
                         "not a program in a language that Gavel knows",
                         "Give it its language's extension, or pass --language with one of " +
                             ids_of(languages) + "."});
  }
  const auto most = std::ranges::max_element(counts, {}, [](auto& entry) { return entry.second; });
  for (const auto& [language, count] : counts) {
    if (language == most->first || count < most->second) continue;
    throw LanguageError(Cause::Ambiguous,
                        {{program.name},
                         "it has files in both " + most->first->name + " and " + language->name,
                         "Remove one of them, or pass --language."});
  }
  return *most->first;
}

}  // namespace gavel
