#include "judge/contest/records.hpp"

#include <algorithm>

#include "judge/base/text.hpp"

namespace gavel {
namespace {

void revise_row(Records& records, Contest& contest, Id team_id) {
  contest.team_revisions[team_id] = contest.revision = records.revision;
}

void apply_team(Records& records, const Team& team) {
  const auto [kept, is_new] = records.teams.try_emplace(team.id, team);
  if (is_new) return;
  kept->second.public_id = team.public_id;
  kept->second.name = team.name;
  for (auto& [id, contest] : records.contests) {
    if (contest.participants.contains(team.id)) revise_row(records, contest, team.id);
  }
}

void apply_account(Records& records, const Account& account) {
  if (!records.accounts.contains(account.id)) {
    records.teams.at(account.team_id).accounts.push_back(account.id);
  }
  records.usernames.erase(lowercase(records.accounts[account.id].username));
  records.accounts[account.id] = account;
  records.usernames[lowercase(account.username)] = account.id;
}

void apply_settings(Records& records, const ContestSettings& settings) {
  Contest& contest = records.contests[settings.id];
  static_cast<ContestSettings&>(contest) = settings;
  contest.columns.clear();
  for (const ContestProblem& each : contest.problems) {
    contest.columns.emplace(each.problem_id, contest.columns.size());
  }
  contest.settings_revision = contest.revision = records.revision;
}

void apply_participant(Records& records, const Participant& participant, bool removed) {
  Contest& contest = records.contests.at(participant.contest_id);
  const auto old = contest.participants.extract(participant.team_id);
  if (old && old.mapped().is_ranked()) --contest.ranked_count;
  if (!removed) contest.participants[participant.team_id] = participant;
  if (!removed && participant.is_ranked()) ++contest.ranked_count;
  revise_row(records, contest, participant.team_id);
}

void apply_submissions(Records& records, const Changes& changes) {
  for (const SubmissionRecord& submission : changes.submissions) {
    records.last_submission = std::max(records.last_submission, submission.id);
    revise_row(records, records.contests.at(submission.contest_id), submission.team_id);
  }
  for (const Judging& judging : changes.judgings) {
    records.last_judging = std::max(records.last_judging, judging.id);
    if (!judging.current || !judging.verdict) continue;
    const SubmissionRecord submission = records.history->submission(judging.submission_id);
    revise_row(records, records.contests.at(submission.contest_id), submission.team_id);
  }
}

void apply_clarification(Records& records, const Clarification& clarification) {
  auto& all = records.contests.at(clarification.contest_id).clarifications;
  const auto place = std::ranges::lower_bound(all, clarification.id, {}, &Clarification::id);
  (place == all.end() ? all.emplace_back() : *place) = clarification;
  records.last_clarification = std::max(records.last_clarification, clarification.id);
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
  ++records.revision;
  for (const Team& team : changes.teams) apply_team(records, team);
  for (const Account& account : changes.accounts) apply_account(records, account);
  for (const LibraryProblem& problem : changes.problems) records.problems[problem.id] = problem;
  for (const ContestSettings& settings : changes.contests) apply_settings(records, settings);
  for (const TeamGroup& group : changes.groups) {
    records.contests.at(group.contest_id).groups[group.id] = group;
  }
  for (const Participant& each : changes.participants) apply_participant(records, each, false);
  for (const Rejudge& rejudge : changes.rejudges) records.rejudges[rejudge.id] = rejudge;
  apply_submissions(records, changes);
  for (const Clarification& each : changes.clarifications) apply_clarification(records, each);
  for (const Participant& each : changes.removed_participants) {
    apply_participant(records, each, true);
  }
  for (const std::string& id : changes.removed_contests) records.contests.erase(id);
  for (const std::string& id : changes.removed_problems) records.problems.erase(id);
}

}  // namespace gavel
