#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "judge/base/files.hpp"

namespace gavel {

/// An entry of languages.yaml; docs/languages.md explains the keys.
struct Language {
  std::string id;
  std::string name;
  std::vector<std::string> extensions;  ///< With the dot.
  std::vector<std::string> companions;  ///< Extensions of files that sources include.
  std::vector<std::string> aliases;
  std::string based_on;        ///< The id of the language whose settings this one started from.
  std::string variant_of;      ///< The id that problems know this language by, if not its own.
  std::string not_first_line;  ///< A first line that holds this belongs to another language.

  std::vector<std::string> tools;  ///< Names to look for; the first one found is `{tool}`.
  std::string runs_on;             ///< The id of a language whose toolchain this one needs too.
  std::vector<std::string> locate;
  std::vector<std::string> version = {"{tool}", "--version"};
  std::string install;
  std::vector<std::string> mounts;
  std::vector<std::string> environment;

  std::vector<std::string> compile;
  /// Further words for `compile`, if a source has that extension.
  std::map<std::string, std::vector<std::string>> flags_by_extension;
  std::string precompile;  ///< A header that is worth precompiling.
  std::vector<std::string> run;
  bool interpreted = false;
  bool utf8_only = false;
  bool java_classes = false;
  bool needs_proc = false;
  std::string out_of_memory;
  /// Options and `NAME=value` settings that make the runtime collect its garbage early.
  std::vector<std::string> low_memory;
  double time_factor = 1;
  std::string hello;  ///< A program that prints "hello", for `gavel doctor`.

  std::string warm_up;      ///< A program that uses the parts of the library that most do.
  std::string build_cache;  ///< The folder in which the compiler keeps what it can use again.
  std::vector<std::string> run_cache;          ///< A command that makes one file from `warm_up`.
  std::vector<std::string> run_cache_options;  ///< How the runtime is given that file.
  bool forks = false;  ///< A Python, whose runs may be forked from a started interpreter.

  /// The id that problems know this language by: "cpp" for C++17.
  const std::string& family() const { return variant_of.empty() ? id : variant_of; }

  /// Whether a problem that takes these languages takes this one. An empty list takes all.
  bool is_among(const std::vector<std::string>& ids) const {
    return ids.empty() || std::ranges::count(ids, id) + std::ranges::count(ids, variant_of) > 0;
  }
};

/// A language whose toolchain was found on this machine.
struct InstalledLanguage {
  Language language;
  fs::path tool;
  fs::path home;          ///< The folder that the toolchain is installed in.
  fs::path runtime_home;  ///< The `home` of the language that it `runs_on`.
  std::vector<fs::path> mounts;
  std::vector<std::string> link_flags;  ///< What `{link}` stands for; empty for the usual flags.
  std::string identity;                 ///< Changes when the toolchain or the entry does.
};

/// Looks for the language's toolchain on the PATH and in the system's folders. `runtime` is the
/// installation of the language that it `runs_on`. Throws HostError if a tool cannot be asked.
std::optional<InstalledLanguage> find_installation(const Language& language,
                                                   const InstalledLanguage* runtime = nullptr);

/// The built-in languages, changed and extended by the user's file: $GAVEL_LANGUAGES, else
/// $XDG_CONFIG_HOME/gavel/languages.yaml if it exists. Throws UserError.
std::vector<Language> load_languages();
std::vector<Language> load_languages(const std::optional<fs::path>& user_file);

}  // namespace gavel
