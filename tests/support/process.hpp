#pragma once

#include <string>
#include <vector>

#include <sys/types.h>

#include "judge/base/files.hpp"

namespace gavel::testing {

struct ProcessOptions {
  std::vector<std::string> environment;  ///< "NAME=value", on top of the test's own.
  fs::path folder;                       ///< The working folder; empty for the test's own.
  std::string input;
};

struct Finished {
  int exit_code = 0;  ///< 128 + the signal, if it was killed.
  std::string out;
  std::string err;
};

/// A process outside any sandbox, with GAVEL_CACHE_DIR set to the shared cache. It is killed on
/// destruction.
class Process {
 public:
  /// The program is looked for on the PATH.
  explicit Process(const std::vector<std::string>& argv, const ProcessOptions& options = {});
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  pid_t pid() const { return pid_; }
  void signal(int number) const;
  /// What it has printed so far.
  std::string out() const;
  std::string err() const;
  Finished wait();

 private:
  pid_t pid_ = -1;
  UniqueFd out_;
  UniqueFd err_;
};

Finished run_process(const std::vector<std::string>& argv, const ProcessOptions& options = {});
/// Runs this build's `gavel` with these arguments.
Finished run_gavel(std::vector<std::string> args, const ProcessOptions& options = {});

}  // namespace gavel::testing
