#include "judge/toolchain/language.hpp"

#include <algorithm>

#include "judge/base/embedded.hpp"
#include "judge/base/text.hpp"
#include "judge/base/yaml.hpp"

namespace gavel {

std::span<const EmbeddedFile> built_in_languages();

namespace {

/// Changes only what the entry mentions.
void apply_entry(Language& language, const Yaml& entry) {
  entry.allow_keys({"name",           "aliases",     "variant_of",   "extensions", "companions",
                    "not_first_line", "tools",       "locate",       "version",    "install",
                    "mounts",         "environment", "compile",      "precompile", "run",
                    "interpreted",    "utf8_only",   "java_classes", "needs_proc", "out_of_memory",
                    "time_factor",    "hello"});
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
  command("locate", language.locate);
  command("version", language.version);
  text("install", language.install);
  texts("mounts", language.mounts);
  texts("environment", language.environment);
  command("compile", language.compile);
  text("precompile", language.precompile);
  command("run", language.run);
  boolean("interpreted", language.interpreted);
  boolean("utf8_only", language.utf8_only);
  boolean("java_classes", language.java_classes);
  boolean("needs_proc", language.needs_proc);
  text("out_of_memory", language.out_of_memory);
  text("hello", language.hello);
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

void apply_file(std::vector<Language>& languages, const Yaml& root) {
  root.allow_keys({"version", "languages"});
  format_version(root, 1);
  const Yaml* entries = root.find("languages");
  if (entries == nullptr) return;
  for (const Yaml& entry : entries->entries()) {
    const auto known = std::ranges::find(languages, entry.key, &Language::id);
    apply_entry(known != languages.end()
                    ? *known
                    : languages.emplace_back(Language{.id = entry.key, .name = entry.key}),
                entry);
  }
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
  std::vector<Language> languages;
  apply_file(languages, parse_yaml(built_in_languages().front().content, "languages.yaml"));
  if (user_file) apply_file(languages, load_yaml(*user_file));
  return languages;
}

}  // namespace gavel
