#pragma once

#include <vector>

#include "judge/authoring/harden/suspects.hpp"

namespace gavel {

/// The mutants that never reached the `SuspectRunner`.
struct MutantTally {
  std::vector<Suspect> killed_in_screening;
  std::size_t not_compiling = 0;
  std::size_t same_code = 0;
  std::size_t not_tried = 0;  ///< For lack of time.
};

/// Makes small mistakes in the accepted solutions, and hands each such mutant to `suspects`.
MutantTally try_mutants(HardenContext& context, const SolutionSet& accepted,
                        SuspectRunner& suspects, Deadline deadline);

}  // namespace gavel
