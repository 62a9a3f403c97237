#pragma once

#include "judge/package/native/chosen_plan.hpp"
#include "judge/testdata/cached_maker.hpp"

namespace gavel {

/// Raise this whenever a change makes `choose_plan` choose other tests, so that no cached choice is
/// reused.
inline constexpr int kPlanRevision = 1;

/// Chooses up to `most` tests like `pattern` by the reference's answers, and stores their inputs
/// and answers in the cache. Throws UserError if no valid input can be made and answered.
ChosenPlan choose_plan(Toolchain& toolchain, CachedMaker& maker, const Problem& problem,
                       const Test& pattern, std::size_t most, const Progress& progress);

}  // namespace gavel
