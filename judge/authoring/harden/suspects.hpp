#pragma once

#include <deque>
#include <mutex>
#include <optional>
#include <vector>

#include "judge/authoring/harden/input_pool.hpp"

namespace gavel {

/// A suspect that has been compiled and has run the problem's tests.
struct CompiledSuspect {
  Suspect suspect;
  Executable executable;
  const Program* program = nullptr;  ///< Null for a mutant.
  bool too_slow = false;             ///< An example that ought to get TLE or MLE.
  TestedProgram on_pool;
  std::optional<Rejection> rejection;  ///< Present if an input of the pool rejects it.
};

/// Runs the programs that ought to fail. Each runs on the problem's tests and, if it passes them,
/// on the `InputPool`.
class SuspectRunner {
 public:
  /// The accepted solutions should have been measured.
  SuspectRunner(HardenContext& context, SolutionSet& accepted, InputPool& pool);

  RankedTests& tests() { return tests_; }

  /// Runs the problem's wrong solutions and the user's submissions on the tests.
  void try_programs(Deadline deadline);
  /// Runs one program on the tests and, if it passes, briefly on the pool. Null if time ran out
  /// first. Safe to call from several threads.
  CompiledSuspect* try_suspect(Suspect suspect, Executable executable,
                               std::optional<std::size_t> original, Deadline deadline);
  /// Runs the survivors on the pool, which takes more random inputs whenever they have passed all.
  void hunt_survivors(Deadline deadline);

  /// The suspects that nothing has rejected yet.
  std::vector<CompiledSuspect*> survivors();
  /// The suspects that only an input of the pool rejects, real programs before mutants.
  std::vector<CompiledSuspect*> holes();
  /// The wrong solutions that there was no time for.
  const std::vector<std::string>& undecided() const { return undecided_; }
  std::vector<Suspect> report() const;

 private:
  void hunt(CompiledSuspect& compiled, Deadline deadline);

  HardenContext& context_;
  InputPool& pool_;
  RankedTests tests_;
  std::mutex mutex_;
  std::deque<CompiledSuspect> suspects_;
  std::vector<std::string> undecided_;
};

}  // namespace gavel
