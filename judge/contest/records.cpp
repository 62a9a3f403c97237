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
  records.exams.erase(contest.id);
  if (contest.is_exam()) records.exams.insert(contest.id);
}

void apply_problem(Records& records, const LibraryProblem& problem) {
  LibraryProblem& kept = records.problems[problem.id];
  const bool changes_marks = kept.late_penalty != problem.late_penalty;
  kept = problem;
  if (!changes_marks) return;
  for (auto& [id, contest] : records.contests) {
    if (!contest.homework || find_problem(contest, problem.id) == nullptr) continue;
    for (const auto& [team_id, each] : contest.participants) revise_row(records, contest, team_id);
  }
}

void apply_groups(Records& records, const Changes& changes) {
  for (const AccountGroup& group : changes.account_groups) {
    AccountGroup& kept = records.groups[group.id];
    auto members = std::move(kept.members);
    kept = group;
    kept.members = std::move(members);
  }
  for (const Membership& each : changes.memberships) {
    records.groups.at(each.group_id).members[each.account_id] = each;
    records.roles[each.account_id][each.group_id] = each.role;
  }
  for (const Membership& each : changes.removed_memberships) {
    records.groups.at(each.group_id).members.erase(each.account_id);
    records.roles[each.account_id].erase(each.group_id);
  }
  for (const Id id : changes.removed_account_groups) records.groups.erase(id);
}

void apply_participant(Records& records, const Participant& participant, bool removed) {
  Contest& contest = records.contests.at(participant.contest_id);
  const auto old = contest.participants.extract(participant.team_id);
  if (old && old.mapped().is_ranked()) --contest.ranked_count;
  if (!removed) contest.participants[participant.team_id] = participant;
  if (!removed && participant.is_ranked()) ++contest.ranked_count;
  if (old && !old.mapped().members.empty()) {
    std::erase_if(contest.formed_teams,
                  [&](const auto& entry) { return entry.second == participant.team_id; });
  }
  if (!removed) {
    for (const Id member : participant.members) contest.formed_teams[member] = participant.team_id;
  }
  if (participant.extension > Millis() || (old && old.mapped().extension > Millis())) {
    contest.longest_extension = {};
    for (const auto& [id, each] : contest.participants) {
      contest.longest_extension = std::max(contest.longest_extension, each.extension);
    }
  }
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

Id Records::team_in(const Contest& contest, Id account_id) const {
  const auto formed = contest.formed_teams.find(account_id);
  return formed == contest.formed_teams.end() ? accounts.at(account_id).team_id : formed->second;
}

std::vector<Id> Records::members_of(const Contest& contest, Id team_id) const {
  std::vector<Id> members = teams.at(team_id).accounts;
  if (const auto place = contest.participants.find(team_id); place != contest.participants.end()) {
    members.insert(members.end(), place->second.members.begin(), place->second.members.end());
  }
  std::erase_if(members, [&](Id id) {
    return accounts.at(id).state == AccountState::Erased || team_in(contest, id) != team_id;
  });
  return members;
}

std::set<Id> Records::admitted_students(const ContestSettings& contest) const {
  std::set<Id> students;
  for (const Id group_id : contest.admitted_groups) {
    for (const auto& [id, member] : groups.at(group_id).members) {
      if (member.role == GroupRole::Student) students.insert(id);
    }
  }
  return students;
}

Id Records::next_account_or_team() const { return std::max(next_id(accounts), next_id(teams)); }

bool Changes::erases_an_account() const {
  return std::ranges::count(accounts, AccountState::Erased, &Account::state) > 0;
}

void apply_changes(Records& records, const Changes& changes) {
  ++records.revision;
  for (const Team& team : changes.teams) apply_team(records, team);
  for (const Account& account : changes.accounts) apply_account(records, account);
  for (const LibraryProblem& problem : changes.problems) apply_problem(records, problem);
  apply_groups(records, changes);
  for (const ContestSettings& settings : changes.contests) apply_settings(records, settings);
  for (const TeamGroup& group : changes.groups) {
    records.contests.at(group.contest_id).groups[group.id] = group;
  }
  for (const Organization& each : changes.organizations) {
    records.contests.at(each.contest_id).organizations[each.id] = each;
  }
  for (const ExamSeat& each : changes.seats) {
    records.contests.at(each.contest_id).seats[each.account_id] = each;
  }
  for (const ExamSeat& each : changes.removed_seats) {
    records.contests.at(each.contest_id).seats.erase(each.account_id);
  }
  for (const Participant& each : changes.participants) apply_participant(records, each, false);
  for (const Rejudge& rejudge : changes.rejudges) records.rejudges[rejudge.id] = rejudge;
  apply_submissions(records, changes);
  for (const Clarification& each : changes.clarifications) apply_clarification(records, each);
  for (const Participant& each : changes.removed_participants) {
    apply_participant(records, each, true);
  }
  for (const std::string& id : changes.removed_contests) {
    records.contests.erase(id);
    records.exams.erase(id);
  }
  for (const std::string& id : changes.removed_problems) records.problems.erase(id);
}

}  // namespace gavel
