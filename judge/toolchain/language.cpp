#include "judge/toolchain/language.hpp"

#include <algorithm>
#include <map>

#include "judge/base/embedded.hpp"
#include "judge/base/text.hpp"
#include "judge/base/yaml.hpp"

namespace gavel {

std::span<const EmbeddedFile> built_in_languages();

namespace {

/// Replaces the `-std=` option of the compile command.
void set_standard(Language& language, const std::string& standard) {
  std::vector<std::string>& words = language.compile;
  if (words.empty()) return;
  std::erase_if(words, [](const std::string& word) { return word.starts_with("-std="); });
  words.push_back("-std=" + standard);
}

/// Changes only what the entry mentions.
void apply_entry(Language& language, const Yaml& entry) {
  entry.allow_keys({"name",
                    "aliases",
                    "variant_of",
                    "extensions",
                    "companions",
                    "not_first_line",
                    "tools",
                    "locate",
                    "version",
                    "install",
                    "mounts",
                    "environment",
                    "compile",
                    "precompile",
                    "run",
                    "interpreted",
                    "utf8_only",
                    "java_classes",
                    "needs_proc",
                    "out_of_memory",
                    "time_factor",
                    "hello",
                    "based_on",
                    "standard",
                    "runs_on",
                    "low_memory",
                    "flags_by_extension",
                    "warm_up",
                    "build_cache",
                    "run_cache",
                    "run_cache_options",
                    "forks"});
  auto text = [&](const char* key, std::string& target) {
    if (const Yaml* value = entry.find(key)) target = value->text();
  };
  auto texts = [&](const char* key, std::vector<std::string>& target) {
    if (const Yaml* value = entry.find(key)) target = value->texts();
  };
  auto command = [&](const char* key, std::vector<std::string>& target) {
    const Yaml* value = entry.find(key);
    if (value != nullptr) target = value->is_scalar() ? split_words(value->text()) : value->texts();
  };
  auto boolean = [&](const char* key, bool& target) {
    if (const Yaml* value = entry.find(key)) target = value->boolean();
  };
  text("name", language.name);
  texts("aliases", language.aliases);
  text("variant_of", language.variant_of);
  texts("extensions", language.extensions);
  texts("companions", language.companions);
  text("not_first_line", language.not_first_line);
  texts("tools", language.tools);
  text("runs_on", language.runs_on);
  command("locate", language.locate);
  command("version", language.version);
  text("install", language.install);
  texts("mounts", language.mounts);
  texts("environment", language.environment);
  command("compile", language.compile);
  if (const Yaml* standard = entry.find("standard")) set_standard(language, standard->text());
  if (const Yaml* flags = entry.find("flags_by_extension")) {
    for (const Yaml& listed : flags->entries()) {
      language.flags_by_extension[listed.key] = listed.texts();
    }
  }
  text("precompile", language.precompile);
  command("run", language.run);
  boolean("interpreted", language.interpreted);
  boolean("utf8_only", language.utf8_only);
  boolean("java_classes", language.java_classes);
  boolean("needs_proc", language.needs_proc);
  text("out_of_memory", language.out_of_memory);
  texts("low_memory", language.low_memory);
  text("hello", language.hello);
  text("warm_up", language.warm_up);
  text("build_cache", language.build_cache);
  // What speeds up one command need not suit another.
  if (entry.find("run") != nullptr) {
    language.run_cache.clear();
    language.forks = false;
  }
  boolean("forks", language.forks);
  command("run_cache", language.run_cache);
  command("run_cache_options", language.run_cache_options);
  if (const Yaml* factor = entry.find("time_factor")) language.time_factor = factor->real(0.1, 100);

  for (std::string& extension : language.extensions) {
    if (!extension.starts_with('.')) extension.insert(0, ".");
  }
  if (language.tools.empty() || language.run.empty()) {
    throw UserError(entry.key_location, "the language '" + entry.key + "' lacks 'tools' or 'run'",
                    "Give both for a new language, or check the spelling of a built-in one's id.");
  }
  if (language.compile.empty()) language.interpreted = true;
}

/// The language that `key` of the entry names, if it has that key.
const Language* earlier_language(const std::vector<Language>& languages, const Yaml& entry,
                                 const char* key) {
  const Yaml* id = entry.find(key);
  if (id == nullptr) return nullptr;
  const auto found = std::ranges::find(languages, id->text(), &Language::id);
  if (found != languages.end()) return &*found;
  throw UserError(id->key_location,
                  "no language '" + id->text() + "' comes before '" + entry.key + "'",
                  "Give the id of a built-in language, or of one further up in the file.");
}

/// `entries` are all that the files say about one language, the built-in file first.
Language language_from(const std::vector<const Yaml*>& entries,
                       const std::vector<Language>& earlier) {
  Language language;
  for (const Yaml* entry : entries) {
    earlier_language(earlier, *entry, "runs_on");
    if (const Language* base = earlier_language(earlier, *entry, "based_on")) {
      language = *base;
      language.aliases.clear();
      language.based_on = base->id;
      language.variant_of = base->family();
    }
  }
  language.id = language.name = entries.front()->key;
  for (const Yaml* entry : entries) apply_entry(language, *entry);
  return language;
}

/// A language is finished before the next is begun, so a user's change to `cpp` reaches `cpp17`.
std::vector<Language> languages_from(const std::vector<Yaml>& files) {
  std::vector<std::string> ids;
  std::map<std::string, std::vector<const Yaml*>> entries;
  for (const Yaml& root : files) {
    root.allow_keys({"version", "languages"});
    format_version(root, 1);
    const Yaml* listed = root.find("languages");
    if (listed == nullptr) continue;
    for (const Yaml& entry : listed->entries()) {
      if (!entries.contains(entry.key)) ids.push_back(entry.key);
      entries[entry.key].push_back(&entry);
    }
  }
  std::vector<Language> languages;
  for (const std::string& id : ids) languages.push_back(language_from(entries[id], languages));
  return languages;
}

}  // namespace

std::vector<Language> load_languages() {
  if (const auto chosen = environment_value("GAVEL_LANGUAGES")) return load_languages(*chosen);
  const fs::path settings = environment_value("XDG_CONFIG_HOME")
                                .value_or(environment_value("HOME").value_or("") + "/.config");
  const fs::path usual = settings / "gavel/languages.yaml";
  std::error_code unreachable;
  return load_languages(fs::exists(usual, unreachable) ? std::optional(usual) : std::nullopt);
}

std::vector<Language> load_languages(const std::optional<fs::path>& user_file) {
  std::vector<Yaml> files = {parse_yaml(built_in_languages().front().content, "languages.yaml")};
  if (user_file) files.push_back(load_yaml(*user_file));
  return languages_from(files);
}

}  // namespace gavel
