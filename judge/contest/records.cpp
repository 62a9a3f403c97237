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

const Team* Records::find_team(std::string_view public_id) const {
  for (const auto& [id, team] : teams) {
    if (team.public_id == public_id) return &team;
  }
  return nullptr;
}

const Account* Records::find_account(std::string_view username) const {
  const auto found = usernames.find(lowercase(username));
  return found == usernames.end() ? nullptr : &accounts.at(found->second);
}

void apply_changes(Records& records, const Changes& changes) {
  for (const Team& team : changes.teams) records.teams[team.id] = team;
  for (const Account& account : changes.accounts) {
    if (!records.accounts.contains(account.id)) {
      records.teams.at(account.team_id).accounts.push_back(account.id);
    }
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
  for (const TeamGroup& group : changes.groups) {
    records.contests.at(group.contest_id).groups[group.id] = group;
  }
  for (const Participant& participant : changes.participants) {
    Contest& contest = records.contests.at(participant.contest_id);
    contest.participants[participant.team_id] = participant;
    ++contest.revision;
  }
  for (const SubmissionRecord& submission : changes.submissions) {
    records.submissions[submission.id] = submission;
    records.submissions_by[submission.team_id].push_back(submission.id);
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
