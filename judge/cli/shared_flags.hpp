#pragma once

#include <memory>

#include "judge/cli/command.hpp"
#include "judge/grading/engine.hpp"
#include "judge/package/load.hpp"

namespace gavel {

void print_warning(const Diagnostic& warning);
/// Warns on stderr of anything in the problem that may make verdicts differ from what its author
/// meant.
void warn_before_judging(const Problem& problem);
/// For the commands that make or vary inputs. Throws UserError if the problem has unit tests.
void require_inputs(const Problem& problem);

/// --jobs and --no-sandbox, for the commands that run programs on the user's own behalf.
class EngineFlags {
 public:
  void declare(Arguments& arguments);
  /// Starts the engine. Warns on stderr if the sandbox is weaker than usual.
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
  /// The seed from --seed, or else a fresh one that is short enough to type.
  std::uint64_t seed() const;
  Duration budget(Duration otherwise) const;

 private:
  std::optional<std::int64_t> seed_;
  std::optional<double> budget_;
};

}  // namespace gavel
