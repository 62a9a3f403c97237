#pragma once

#include <cstdint>
#include <stop_token>
#include <string>

#include "judge/grading/grader.hpp"
#include "judge/model/stress_result.hpp"

namespace gavel {

/// The time limit of a search on a problem that has none.
inline constexpr Duration kDefaultStressTimeLimit = std::chrono::seconds(2);
/// Shrinking gets a budget of its own: as much as the search, and at least this.
inline constexpr Duration kLeastShrinkBudget = std::chrono::seconds(5);

class Safeguards;
class SecretInputs;

struct StressOptions {
  std::uint64_t seed = 0;
  Duration budget = std::chrono::seconds(10);
  /// Uses every core. Turn it off when searching for many submissions at once.
  bool parallel = true;
  std::stop_token stop;
  Progress progress;
  /// Keeps to the inputs of this test group; empty for all.
  std::string group;
  /// Roughly the largest count or dimension to try; 0 for the largest that is valid.
  std::int64_t max_size = 0;
  /// Reports a TLE, MLE or OLE if smaller inputs show no WA or RTE. If the budget ends without a
  /// failure, a few of the largest inputs are then tried too.
  bool overruns = false;
  /// The submission's source. With it, the counterexample gets a diagnosis.
  const Program* source = nullptr;
  /// Ends the search after this many cases, even with budget left; 0 for no such limit.
  std::size_t max_cases = 0;
  /// Given if and only if the problem's spec was inferred. A failure counts only on an input that
  /// they do not object to.
  const Safeguards* safeguards = nullptr;
  /// A failure on one of these inputs is passed over, in the search and while shrinking.
  const SecretInputs* avoided = nullptr;
};

/// Whether the problem has a reference, and a spec or generators to draw inputs from.
bool can_stress(const Problem& problem);

/// A hash of all that decides which inputs a search tries and accepts, beyond what
/// `PreparedGrader::fingerprint` holds. It compiles the validators.
std::string search_fingerprint(Toolchain& toolchain, const PreparedProblem& prepared);

/// Compiles an owner's submission, and the problem's reference meanwhile. Throws LanguageError.
Compilation compile_for_stress(const Grader& grader, const Program& submission);

/// Tries random inputs, from small to large, until the submission gets WA or RTE; then shrinks that
/// input. It reads no official test, so with a fresh seed the result reveals none. Unless a budget
/// runs out, the result depends on the seed and not on the number of cores. Throws UserError if no
/// input can be judged.
StressResult stress(const Grader& grader, const Executable& submission,
                    const StressOptions& options);

}  // namespace gavel
