#include "judge/toolchain/build_settings.hpp"

#include "judge/base/embedded.hpp"
#include "judge/base/hash.hpp"
#include "judge/base/text.hpp"
#include "judge/toolchain/sources.hpp"

namespace gavel {

std::span<const EmbeddedFile> make_script();

namespace {

const std::string kMakeFolder = ".gavel-make/";

void use_make(Language& language, const BuildSettings& settings) {
  const MakeRule& rule = settings.make.value();
  language.compile = {"/bin/sh", kMakeFolder + "make.sh", rule.program, rule.target, "{out}",
                      "{tool}"};
  language.environment.push_back("GAVEL_FLAGS=" + joined(settings.flags, " ") + ' ' +
                                 joined(settings.link_flags, " "));
  language.precompile.clear();
}

void use_jars(InstalledLanguage& installed, const std::vector<fs::path>& jars) {
  std::vector<std::string> paths;
  for (const fs::path& jar : jars) {
    paths.push_back(fs::canonical(jar));
    if (!paths.back().starts_with("/usr/")) installed.mounts.emplace_back(paths.back());
  }
  Language& language = installed.language;
  language.compile.insert(language.compile.end(), {"-cp", joined(paths, ":")});
  for (std::string& word : language.run) {
    word = replaced(word, "{program}", joined(paths, ":") + ":{program}");
  }
}

}  // namespace

InstalledLanguage with_settings(InstalledLanguage installed, const BuildSettings& settings) {
  std::vector<std::string>& command = installed.language.compile;
  command.insert(command.end(), settings.flags.begin(), settings.flags.end());
  if (settings.make) use_make(installed.language, settings);
  if (!settings.jars.empty()) use_jars(installed, settings.jars);
  installed.link_flags = settings.link_flags;
  Hash hash;
  hash.field(installed.identity).field(command).field(settings.flags).field(settings.link_flags);
  installed.identity = hash.finish();
  return installed;
}

void add_sources(Sources& sources, const BuildSettings& settings) {
  for (const NamedBlob& added : settings.sources) {
    // A Makefile may compile every source that it finds beside it.
    sources.files.push_back({(settings.make ? kMakeFolder : "") + added.name, added.content});
    sources.units.push_back(added.name);
  }
  if (!settings.make) return;
  sources.has_makefile = true;
  const Blob script = Blob::of_text(std::string(make_script().front().content));
  sources.files.push_back({kMakeFolder + "make.sh", script});
  const Blob compiler =
      Blob::of_text("#!/bin/sh\nexec \"/usr/bin/${0##*/}\" \"$@\" $GAVEL_FLAGS\n");
  for (const char* name : {"cc", "gcc", "c++", "g++"}) {
    sources.files.push_back({kMakeFolder + name, compiler});
  }
}

}  // namespace gavel
