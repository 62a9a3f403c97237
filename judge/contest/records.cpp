#include "judge/contest/records.hpp"

#include "judge/base/text.hpp"

namespace gavel {
namespace {

void apply_judging(Records& records, const Judging& judging) {
  SubmissionRecord& submission = records.submissions.at(judging.submission_id);
  if (records.judgings.insert_or_assign(judging.id, judging).second) {
    submission.judgings.push_back(judging.id);
    if (judging.rejudge_id != 0) {
      records.rejudges.at(judging.rejudge_id).judgings.push_back(judging.id);
    }
  }
  if (judging.current) submission.current_judging = judging.id;
  if (judging.current && judging.verdict) ++records.contests.at(submission.contest_id).revision;
}

void replace_rejudge(Records& records, const Rejudge& rejudge) {
  Rejudge& kept = records.rejudges[rejudge.id];
  auto judgings = std::move(kept.judgings);
  kept = rejudge;
  kept.judgings = std::move(judgings);
}

}  // namespace

const Account* Records::find_team(std::string_view team_id) const {
  for (const auto& [id, account] : accounts) {
    if (account.team_id == team_id) return &account;
  }
  return nullptr;
}

const Account* Records::find_account(std::string_view username) const {
  const auto found = usernames.find(lowercase(username));
  return found == usernames.end() ? nullptr : &accounts.at(found->second);
}

void apply_changes(Records& records, const Changes& changes) {
  for (const Account& account : changes.accounts) {
    records.usernames.erase(lowercase(records.accounts[account.id].username));
    records.accounts[account.id] = account;
    records.usernames[lowercase(account.username)] = account.id;
  }
  for (const LibraryProblem& problem : changes.problems) records.problems[problem.id] = problem;
  if (!changes.accounts.empty() || !changes.problems.empty()) {
    for (auto& [id, contest] : records.contests) ++contest.revision;
  }
  for (const ContestSettings& settings : changes.contests) {
    Contest& contest = records.contests[settings.id];
    static_cast<ContestSettings&>(contest) = settings;
    ++contest.revision;
  }
  for (const Participation& participation : changes.participations) {
    Contest& contest = records.contests.at(participation.contest_id);
    contest.participants[participation.account_id] = participation;
    ++contest.revision;
  }
  for (const SubmissionRecord& submission : changes.submissions) {
    records.submissions[submission.id] = submission;
    records.submissions_by[submission.account_id].push_back(submission.id);
    Contest& contest = records.contests.at(submission.contest_id);
    contest.submissions.push_back(submission.id);
    ++contest.revision;
  }
  for (const Rejudge& rejudge : changes.rejudges) replace_rejudge(records, rejudge);
  for (const Judging& judging : changes.judgings) apply_judging(records, judging);
  for (const Clarification& clarification : changes.clarifications) {
    records.contests.at(clarification.contest_id).clarifications.push_back(clarification);
    records.last_clarification = clarification.id;
  }
}

}  // namespace gavel
