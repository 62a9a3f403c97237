#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "judge/base/blob.hpp"

namespace gavel {

struct InstalledLanguage;
struct Program;

/// Whose program it is. The role decides what the program may include and how it is confined.
enum class Role {
  Contestant,
  /// A submission from the problem's owner. It runs as a contestant's does, but may include the
  /// headers of reference/, generators/ and checkers/.
  Owner,
  /// May include those headers, have `build` and `run` scripts, and start other processes.
  Jury,
};

/// A program that is ready to run. Cheap enough to copy.
struct Executable {
  /// A hash of the files and the way they are run: equal for sources that compile to the same code.
  std::string key;
  std::string language;
  Role role = Role::Contestant;
  double time_factor = 1;

  std::shared_ptr<const InstalledLanguage> runtime;
  std::string entry_point;
  std::vector<NamedBlob> files;      ///< What the compiler made, or the scripts.
  std::vector<NamedBlob> resources;  ///< Data files, put into the working folder of each run.
  /// A file that makes the runtime start sooner. All programs of the language share it.
  std::optional<NamedBlob> run_cache;
  bool needs_proc = false;
  Bytes static_memory = 0;  ///< What a native program asks for before it starts.
  /// What it was compiled from, if the problem needs that for a second build with checks.
  std::shared_ptr<const Program> source;
};

struct Compilation {
  std::optional<Executable> executable;  ///< Absent after a compile error.
  std::string language;
  std::string log;
};

}  // namespace gavel
