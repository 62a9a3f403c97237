#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "judge/contest/viewpoint.hpp"

namespace gavel {

struct SolveCounts {
  int solved = 0;
  int tried = 0;  ///< Those that are solved included.
};

/// Counts problems, each once however many contests it was sent to.
struct TrainingRecord {
  SolveCounts all;
  std::map<std::string, SolveCounts> by_tag;
};

/// What the account has sent in any contest, newest first, as far as the viewer sees the verdicts.
std::vector<SubmissionRecord> seen_submissions_of(const Records& records, const Viewpoint& view,
                                                  Id account_id);

/// `locked` is the viewer's `locked_problems`, whose tags are left out.
TrainingRecord training_record(const Records& records, const std::vector<SubmissionRecord>& seen,
                               const std::set<std::string>& locked);

}  // namespace gavel
