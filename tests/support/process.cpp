#include "tests/support/process.hpp"

#include <csignal>
#include <map>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>

#include "judge/base/blob.hpp"
#include "judge/base/diagnostics.hpp"
#include "tests/support/paths.hpp"

namespace gavel::testing {
namespace {

std::vector<char*> c_strings(const std::vector<std::string>& texts) {
  std::vector<char*> pointers;
  for (const std::string& text : texts) pointers.push_back(const_cast<char*>(text.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

std::vector<std::string> environment_with(const std::vector<std::string>& changes) {
  std::map<std::string, std::string> by_name;
  auto set = [&](const std::string& entry) { by_name[entry.substr(0, entry.find('='))] = entry; };
  for (char** entry = environ; *entry != nullptr; ++entry) set(*entry);
  set("GAVEL_CACHE_DIR=" + shared_cache().string());
  for (const std::string& entry : changes) set(entry);
  std::vector<std::string> entries;
  for (const auto& [name, entry] : by_name) entries.push_back(entry);
  return entries;
}

UniqueFd capture_file() {
  UniqueFd file = make_memory_file();
  ::fcntl(file.get(), F_SETFL, O_APPEND);
  return file;
}

std::string captured(const UniqueFd& file) {
  return Blob::of_descriptor(UniqueFd(::fcntl(file.get(), F_DUPFD_CLOEXEC, 0))).read();
}

}  // namespace

Process::Process(const std::vector<std::string>& argv, const ProcessOptions& options)
    : out_(capture_file()), err_(capture_file()) {
  const UniqueFd input = make_memory_file();
  write_all(input.get(), options.input);
  ::lseek(input.get(), 0, SEEK_SET);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, input.get(), 0);
  posix_spawn_file_actions_adddup2(&actions, out_.get(), 1);
  posix_spawn_file_actions_adddup2(&actions, err_.get(), 2);
  if (!options.folder.empty()) {
    posix_spawn_file_actions_addchdir_np(&actions, options.folder.c_str());
  }
  // A test runner in the background ignores SIGINT, which its children would inherit.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t all_signals;
  sigfillset(&all_signals);
  posix_spawnattr_setsigdefault(&attributes, &all_signals);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);

  const std::vector<std::string> environment = environment_with(options.environment);
  const int error = posix_spawnp(&pid_, argv.at(0).c_str(), &actions, &attributes,
                                 c_strings(argv).data(), c_strings(environment).data());
  posix_spawn_file_actions_destroy(&actions);
  posix_spawnattr_destroy(&attributes);
  errno = error;
  if (error != 0) throw_errno("start " + argv[0]);
}

Process::~Process() {
  if (pid_ < 0) return;
  signal(SIGKILL);
  ::waitpid(pid_, nullptr, 0);
}

void Process::signal(int number) const {
  if (pid_ > 0) ::kill(pid_, number);
}

std::string Process::out() const { return captured(out_); }

std::string Process::err() const { return captured(err_); }

Finished Process::wait() {
  int status = 0;
  if (pid_ < 0 || ::waitpid(pid_, &status, 0) < 0) throw_errno("wait for a process");
  pid_ = -1;
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), out(), err()};
}

Finished run_process(const std::vector<std::string>& argv, const ProcessOptions& options) {
  return Process(argv, options).wait();
}

Finished run_gavel(std::vector<std::string> args, const ProcessOptions& options) {
  args.insert(args.begin(), gavel_program());
  return run_process(args, options);
}

}  // namespace gavel::testing
