#include "judge/contest/training.hpp"

namespace gavel {

std::vector<SubmissionRecord> seen_submissions_of(const Records& records, const Viewpoint& view,
                                                  Id account_id) {
  std::vector<SubmissionRecord> sent = records.history->submissions(
      {.before = records.last_submission + 1, .newest_first = true, .account_id = account_id});
  std::erase_if(sent, [&](const SubmissionRecord& each) { return view.judging(each) == nullptr; });
  return sent;
}

TrainingRecord training_record(const Records& records, const std::vector<SubmissionRecord>& seen,
                               const std::set<std::string>& locked) {
  std::map<std::string, bool> solved;  // By problem that was tried.
  for (const SubmissionRecord& each : seen) {
    solved[each.problem_id] |= each.judging.verdict == Verdict::AC;
  }
  TrainingRecord record;
  for (const auto& [id, is_solved] : solved) {
    const auto count = [gain = is_solved ? 1 : 0](SolveCounts& counts) {
      ++counts.tried;
      counts.solved += gain;
    };
    count(record.all);
    if (locked.contains(id)) continue;
    for (const std::string& tag : records.problems.at(id).tags) count(record.by_tag[tag]);
  }
  return record;
}

}  // namespace gavel
