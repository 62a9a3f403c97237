#pragma once

#include <stdexcept>
#include <string>
#include <vector>

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include "judge/base/text.hpp"
#include "tests/support/engine.hpp"

// The baseline of the judging benchmarks: a program started with no sandbox and no limits.
namespace gavel::bench {

inline const std::string kAddInC =
    "#include <stdio.h>\n"
    "int main(void) { long a, b; if (scanf(\"%ld %ld\", &a, &b) == 2) printf(\"%ld\\n\", a + b); "
    "}\n";

inline Executable compiled(const std::string& name, const std::string& text) {
  return testing::shared_engine()
      .toolchain.compile(testing::source(name, text), Role::Owner)
      .executable.value();
}

/// Writes a native program to `path`, and returns that.
inline fs::path saved(const Executable& executable, const fs::path& path) {
  executable.files.at(0).content.save(path);
  fs::permissions(path, fs::perms::owner_all | fs::perms::others_exec);
  return path;
}

inline bool on_path(const std::string& name) {
  return std::ranges::any_of(split(environment_value("PATH").value_or(""), ':'), [&](auto& folder) {
    return ::access((fs::path(folder) / name).c_str(), X_OK) == 0;
  });
}

/// Starts a program on `input`, discards its output and waits. Throws unless it succeeds.
inline rusage spawn_and_wait(std::vector<std::string> words, const fs::path& input = "/dev/null",
                             const fs::path& folder = {}) {
  std::vector<char*> argv;
  for (std::string& word : words) argv.push_back(word.data());
  argv.push_back(nullptr);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, input.c_str(), O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  if (!folder.empty()) posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());
  pid_t pid = 0;
  int status = posix_spawnp(&pid, argv[0], &actions, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  rusage used{};
  if (status == 0) ::wait4(pid, &status, 0, &used);
  if (status != 0) throw std::runtime_error(joined(words, " ") + " failed");
  return used;
}

}  // namespace gavel::bench
