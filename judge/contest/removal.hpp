#pragma once

#include "judge/contest/records.hpp"

// What nothing depends on is removed. The rest is archived, and can be restored. Each throws a
// Refusal.

namespace gavel {

/// Archives a contest that has submissions or clarifications, or that is `served`: the served
/// folder would only make it again.
Changes removed_contest(const Records& records, const Contest& contest, bool served);
ContestSettings restored_contest(const Contest& contest);

/// Archives a problem that is in a contest or in the served folder, or has submissions.
Changes removed_problem(const Records& records, const LibraryProblem& problem);
Changes restored_problem(LibraryProblem problem);

/// Forgets a failed upload. A problem that never had a working one is removed.
Changes without_failed_upload(LibraryProblem problem);

/// `next` as the library's entry in place of `current`, with all that belongs to no one version.
LibraryProblem succeeding(const LibraryProblem& current, LibraryProblem next);
/// Makes an earlier or a later version the one in use.
Changes with_version(const LibraryProblem& current, const ProblemVersion& version);
/// The files of a version that has judged something stay, so that its tests can still be read.
Changes without_version(const LibraryProblem& current, const ProblemVersion& version);

}  // namespace gavel
