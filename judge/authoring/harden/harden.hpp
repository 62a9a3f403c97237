#pragma once

#include <cstdint>
#include <vector>

#include "judge/grading/grader.hpp"
#include "judge/model/hardening.hpp"

namespace gavel {

inline constexpr Duration kDefaultHardenBudget = std::chrono::seconds(240);

struct HardenOptions {
  std::uint64_t seed = 0;
  /// Runs that are under way when it ends still finish.
  Duration budget = kDefaultHardenBudget;
  /// Other people's programs, to be searched for those that pass the tests and are wrong.
  std::vector<Program> submissions;
  Progress progress;
};

/// Searches for inputs that the problem's tests lack, by its wrong solutions, by the coverage and
/// the cost of its accepted ones, and by mutants (docs/harden.md). Writes nothing. Throws UserError
/// if the problem has no reference, or nothing to draw inputs from.
Hardening harden(const PreparedGrader& grader, const HardenOptions& options);

/// Only the search for one solution's worst case, with the whole budget.
Hardening harden_against(const PreparedGrader& grader, const Program& solution, bool for_memory,
                         const HardenOptions& options);

/// The source files anywhere below a folder, each as a program. Throws UserError if there is none.
std::vector<Program> load_submissions(const Toolchain& toolchain, const fs::path& folder);

/// Saves the new tests under the problem's hardened/, and sets their `file`.
void write_new_tests(const Problem& problem, Hardening& hardening);

/// False while a new test is not written, a wrong solution is not known to fail, or an accepted one
/// is wrong, has undefined behaviour or comes near a limit.
bool is_sound(const Hardening& hardening);

}  // namespace gavel
