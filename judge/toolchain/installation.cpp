#include <algorithm>

#include <fcntl.h>
#include <glob.h>
#include <spawn.h>
#include <sys/wait.h>

#include "judge/base/blob.hpp"
#include "judge/base/hash.hpp"
#include "judge/base/text.hpp"
#include "judge/toolchain/language.hpp"

namespace gavel {
namespace {

std::optional<fs::path> find_tool(const std::vector<std::string>& names) {
  const std::string path = environment_value("PATH").value_or("") + ":/usr/local/bin:/usr/bin:/bin";
  for (const std::string& name : names) {
    for (const fs::path folder : split(path, ':')) {
      const fs::path candidate = folder / name;
      std::error_code error;
      if (!candidate.is_absolute() || ::access(candidate.c_str(), X_OK) != 0 ||
          !fs::is_regular_file(candidate, error)) {
        continue;
      }
      // These stand in for a compiler, and need a cache or a network that the sandbox denies.
      const fs::path real_name = fs::canonical(candidate, error).filename();
      if (real_name != "ccache" && real_name != "distcc") return candidate;
    }
  }
  return std::nullopt;
}

/// Asks a version manager's stand-in, such as pyenv's or rustup's, where the real toolchain is. It
/// runs outside the sandbox, being the user's own tool, and away from any submission's settings.
std::optional<fs::path> ask_for_home(std::vector<std::string> command, const fs::path& tool) {
  std::vector<char*> argv;
  for (std::string& word : command) {
    word = replaced(word, "{tool}", tool.native());
    argv.push_back(word.data());
  }
  argv.push_back(nullptr);
  UniqueFd output = make_memory_file();
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, output.get(), STDOUT_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
  posix_spawn_file_actions_addchdir_np(&actions, "/");
  pid_t pid = 0;
  const int failure = posix_spawnp(&pid, argv[0], &actions, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (failure != 0) return std::nullopt;
  ::waitpid(pid, nullptr, 0);
  std::error_code error;
  const fs::path home =
      fs::canonical(trimmed(Blob::of_descriptor(std::move(output)).read(4 * kKiB)), error);
  return error ? std::nullopt : std::optional(home);
}

/// A tool in ~/bin or ~/.local/bin has no folder of its own.
bool holds_users_files(const fs::path& folder) {
  std::error_code error;
  const fs::path home = fs::canonical(environment_value("HOME").value_or("/"), error);
  return folder == "/" || is_within(home, folder) || folder == home / ".local";
}

std::vector<fs::path> matching_paths(const std::string& pattern) {
  glob_t matches{};
  ::glob(pattern.c_str(), 0, nullptr, &matches);
  std::vector<fs::path> paths(matches.gl_pathv, matches.gl_pathv + matches.gl_pathc);
  ::globfree(&matches);
  return paths;
}

std::string identity_of(const InstalledLanguage& installed) {
  const Language& language = installed.language;
  Hash hash;
  hash.field(language.id).field(language.compile).field(language.run).field(language.environment);
  hash.field(language.extensions).field(language.companions).field(language.out_of_memory);
  hash.field(language.interpreted).field(language.utf8_only).field(language.java_classes);
  // An upgrade replaces the tool's file, so this tells versions apart without running it.
  hash.field(installed.tool.native()).field(fs::file_size(installed.tool));
  return hash.field(fs::last_write_time(installed.tool).time_since_epoch().count()).finish();
}

}  // namespace

std::optional<InstalledLanguage> find_installation(const Language& language,
                                                   const InstalledLanguage* /*runtime*/) {
  const std::optional<fs::path> found = find_tool(language.tools);
  if (!found) return std::nullopt;
  const fs::path real = fs::canonical(*found);
  InstalledLanguage installed{language, real, real.parent_path().parent_path()};

  const bool in_system = is_within(real, "/usr") && real.filename() != "rustup";
  if (in_system && is_within(fs::canonical(found->parent_path()), "/usr")) {
    // Some tools behave according to the name that they are called by.
    installed.tool = fs::canonical(found->parent_path()) / found->filename();
  } else if (!in_system) {
    if (!language.locate.empty()) {
      const std::optional<fs::path> home = ask_for_home(language.locate, *found);
      if (!home) return std::nullopt;
      installed.home = *home;
    }
    const fs::path by_name = installed.home / "bin" / found->filename();
    if (fs::exists(by_name) && is_within(fs::canonical(by_name), installed.home)) {
      installed.tool = by_name;
    }
    if (!is_within(installed.home, "/usr")) {
      installed.mounts.push_back(holds_users_files(installed.home) ? installed.tool
                                                                   : installed.home);
    }
  }
  for (const std::string& pattern : language.mounts) {
    for (fs::path& path : matching_paths(replaced(pattern, "{home}", installed.home.native()))) {
      installed.mounts.push_back(std::move(path));
    }
  }
  installed.identity = identity_of(installed);
  return installed;
}

}  // namespace gavel
