#pragma once

#include <chrono>
#include <deque>
#include <mutex>
#include <optional>
#include <set>
#include <vector>

#include "judge/authoring/harden/gauntlet.hpp"
#include "judge/authoring/harden/harden.hpp"
#include "judge/authoring/harden/mutations.hpp"
#include "judge/search/case_source.hpp"

namespace gavel {

struct Mutant {
  std::size_t model = 0;  ///< Which accepted solution it is made from.
  std::size_t file = 0;
  Mutation mutation;
  Suspect suspect;
};

/// A suspect that has been compiled.
struct Contender {
  Suspect suspect;
  Executable executable;
  Runner runner;             ///< On the new inputs.
  std::optional<Blow> blow;  ///< By one of the new inputs.
  bool too_slow = false;     ///< An example that ought to get TLE or MLE.
};

/// One run of `gavel harden`. Its steps share the problem's tests and one pool of new inputs, which
/// are made and answered once for all programs. Each step ends by a set share of the budget, and
/// time that it does not need passes to the next.
class Campaign {
 public:
  Campaign(const Grader& grader, const HardenOptions& options);

  Hardening run();
  Hardening run_worst_case(const Program& solution, bool for_memory);

 private:
  // harden.cpp
  Deadline until(double share_of_budget) const;
  /// An equal part of the time until then, for each of `waiting` jobs.
  Deadline turn_until(double share_of_budget, std::size_t waiting) const;
  void in_parallel(const char* stage, std::size_t count,
                   const std::function<void(std::size_t)>& work);
  void note(std::string text);
  void calibrate_tests();
  void grow_pool(Deadline deadline);
  Hardening finish();

  // suspects.cpp
  std::optional<Executable> compile(const Program& program, Role role);
  void compile_accepted();
  void try_programs();
  /// Runs a program on the tests and, if it passes, briefly on the pool. Null if time ran out.
  Contender* try_suspect(Suspect suspect, Executable executable, std::optional<std::size_t> model,
                         Deadline deadline);
  void hunt(Contender& contender, Deadline deadline);
  void hunt_survivors();
  void judge_accepted();

  // mutants.cpp
  void try_mutants();
  /// Marks the mutants that the quick tests kill, at the price of one compilation for them all.
  void screen(const std::vector<Mutant*>& batch, Deadline deadline);
  void try_mutant(const Mutant& mutant, Deadline deadline);

  // worst_cases.cpp
  void climb_all();
  Test widest_pattern();
  // These return the heaviest input, if the reference can answer it.
  std::optional<Test> climb_answer(Deadline deadline);
  std::optional<Test> climb(const Executable& solution, std::optional<std::size_t> model,
                            WorstCase& worst, Deadline deadline);
  std::optional<Test> climb_model(const std::string& name, std::size_t model, bool of_memory,
                                  Deadline deadline);
  std::optional<Test> climb_too_slow(const Contender& contender, Deadline deadline);

  // holes.cpp
  std::vector<Contender*> holes();
  void prove_holes();
  void cover_holes();
  std::string add_new_test(const std::string& label, const Test& test, bool spare = false);

  // spare_tests.cpp
  void add_spare_tests();

  const Problem& problem_;
  const HardenOptions& options_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  Referee referee_;
  CaseSource source_;
  int jobs_;

  std::vector<const Program*> accepted_;
  std::deque<Executable> accepted_executables_;
  std::vector<const Executable*> models_;
  Gauntlet tests_;
  Gauntlet pool_;
  std::size_t drawn_ = 0;

  std::mutex mutex_;  ///< Guards all below while a step runs.
  std::set<std::string> inputs_seen_;
  std::set<std::string> codes_seen_;
  std::deque<Contender> contenders_;
  Hardening result_;
};

}  // namespace gavel
