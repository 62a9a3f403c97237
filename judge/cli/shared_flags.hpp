#pragma once

#include <memory>

#include "judge/cli/command.hpp"
#include "judge/grading/engine.hpp"
#include "judge/package/load.hpp"

namespace gavel {

void print_warning(const Diagnostic& warning);
/// Says on stderr what may make verdicts on it differ from what its author meant.
void warn_before_judging(const Problem& problem);

/// --jobs and --no-sandbox, for the commands that run programs on the user's own behalf.
class EngineFlags {
 public:
  void declare(Arguments& arguments);
  /// Says on stderr if the isolation is less than the usual.
  std::unique_ptr<Engine> start() const;

 private:
  std::optional<std::int64_t> jobs_;
  bool no_sandbox_ = false;
};

/// --time-limit, --memory-limit, --checker, --input-file and --output-file.
class ProblemFlags {
 public:
  void declare(Arguments& arguments);
  LoadOptions options() const;
  /// The flags that were given, as words of a command line.
  std::vector<std::string> words() const;

 private:
  std::optional<double> time_limit_;
  std::optional<std::int64_t> memory_limit_;
  LoadOptions options_;
};

/// --seed and --budget.
class SearchFlags {
 public:
  void declare(Arguments& arguments);
  /// The one given, or else a fresh one, short enough to type.
  std::uint64_t seed() const;
  Duration budget(Duration otherwise) const;

 private:
  std::optional<std::int64_t> seed_;
  std::optional<double> budget_;
};

}  // namespace gavel
