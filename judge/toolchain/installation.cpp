#include <algorithm>
#include <cerrno>
#include <system_error>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>

#include "judge/base/blob.hpp"
#include "judge/base/diagnostics.hpp"
#include "judge/base/hash.hpp"
#include "judge/base/text.hpp"
#include "judge/toolchain/language.hpp"
#include "judge/toolchain/path_patterns.hpp"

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

/// Asks a version manager's wrapper, such as pyenv's or rustup's, for the real toolchain's folders,
/// one on a line. It runs outside the sandbox, being the user's own tool, and away from any
/// submission's settings.
std::vector<fs::path> ask_for_folders(std::vector<std::string> command, const fs::path& tool) {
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
  if (failure == EAGAIN || failure == ENOMEM) {
    throw HostError("cannot start " + command[0] + ": " + std::generic_category().message(failure) +
                    "\n  The machine has no room for another process; see 'ulimit -u'.");
  }
  if (failure != 0) return {};
  ::waitpid(pid, nullptr, 0);
  std::vector<fs::path> folders;
  const std::string lines = Blob::of_descriptor(std::move(output)).read(8 * kKiB);
  for (const std::string& line : split(trimmed(lines), '\n')) {
    std::error_code error;
    const fs::path folder = fs::canonical(trimmed(line), error);
    if (error) break;
    folders.push_back(folder);
  }
  return folders;
}

/// A tool in ~/bin or ~/.local/bin has no folder of its own.
bool holds_users_files(const fs::path& folder) {
  std::error_code error;
  const fs::path home = fs::canonical(environment_value("HOME").value_or("/"), error);
  return folder == "/" || is_within(home, folder) || folder == home / ".local";
}

/// Shows the packages of a virtual environment, and nothing else of it: one that was made in a
/// course's own folder lies beside the solutions.
void add_virtual_environment(InstalledLanguage& installed, const fs::path& folder) {
  if (std::error_code error; !fs::exists(folder / "pyvenv.cfg", error)) return;
  for (const fs::path& packages : matching_paths(folder / "lib/*/site-packages")) {
    installed.mounts.push_back(fs::canonical(packages));
    installed.language.environment.push_back("PYTHONPATH=" + installed.mounts.back().string());
  }
}

/// Changes when a package is installed, so that no cached ModuleNotFoundError outlives its cause.
std::string python_packages_stamp(const InstalledLanguage& installed) {
  std::vector<fs::path> folders = installed.mounts;
  for (const fs::path& prefix : {installed.home, installed.home / "local"}) {
    std::ranges::move(matching_paths(prefix / "lib/py*/*-packages"), std::back_inserter(folders));
  }
  Hash hash;
  for (const fs::path& folder : folders) {
    std::error_code error;
    hash.field(fs::last_write_time(folder, error).time_since_epoch().count());
  }
  return hash.finish();
}

bool is_python(const Language& language) { return language.family() == "python3"; }

std::string identity_of(const InstalledLanguage& installed, const InstalledLanguage* runtime) {
  const Language& language = installed.language;
  Hash hash;
  hash.field(runtime != nullptr ? runtime->identity : "").field(language.low_memory);
  hash.field(is_python(language) ? python_packages_stamp(installed) : "");
  hash.field(language.id).field(language.compile).field(language.run).field(language.environment);
  hash.field(language.extensions).field(language.companions).field(language.out_of_memory);
  hash.field(language.interpreted).field(language.utf8_only).field(language.java_classes);
  // An upgrade replaces the tool's file, so this tells versions apart without running it.
  hash.field(installed.tool.native()).field(fs::file_size(installed.tool));
  return hash.field(fs::last_write_time(installed.tool).time_since_epoch().count()).finish();
}

}  // namespace

std::optional<InstalledLanguage> find_installation(const Language& language,
                                                   const InstalledLanguage* runtime) {
  const std::optional<fs::path> found = find_tool(language.tools);
  if (!found) return std::nullopt;
  const fs::path real = fs::canonical(*found);
  InstalledLanguage installed{language, real, real.parent_path().parent_path()};

  fs::path environment = found->parent_path().parent_path();
  const bool in_system = is_within(real, "/usr") && real.filename() != "rustup";
  if (in_system && is_within(fs::canonical(found->parent_path()), "/usr")) {
    // Some tools behave according to the name that they are called by.
    installed.tool = fs::canonical(found->parent_path()) / found->filename();
  } else if (!in_system) {
    if (!language.locate.empty()) {
      const std::vector<fs::path> folders = ask_for_folders(language.locate, *found);
      if (folders.empty()) return std::nullopt;
      installed.home = folders.front();
      environment = folders.back();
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
  std::ranges::move(mounts_of(language, installed.home), std::back_inserter(installed.mounts));
  if (is_python(language)) add_virtual_environment(installed, environment);
  if (runtime != nullptr) {
    installed.runtime_home = runtime->home;
    installed.mounts.insert(installed.mounts.end(), runtime->mounts.begin(), runtime->mounts.end());
  }
  installed.identity = identity_of(installed, runtime);
  return installed;
}

}  // namespace gavel
