#include "judge/contest/team_changes.hpp"

#include <algorithm>

#include "judge/base/text.hpp"
#include "judge/contest/names.hpp"
#include "judge/contest/refusals.hpp"
#include "judge/contest/schedule.hpp"

namespace gavel {
namespace {

bool has_played(const Records& records, const Contest& contest, Id team_id) {
  const auto place = contest.participants.find(team_id);
  return (place != contest.participants.end() && place->second.virtual_start) ||
         records.history->has_submission({.contest_id = contest.id, .team_id = team_id});
}

Participant newcomer(const Viewpoint& view, const Contest& contest, Id team_id) {
  const bool ended = view.phase(contest) == ContestPhase::Ended;
  if (contest.newcomers == Newcomers::Refused && !ended) {
    throw team_not_listed();
  }
  return {.contest_id = contest.id,
          .team_id = team_id,
          .guest = contest.newcomers != Newcomers::Ranked};
}

Team new_team(const Records& records, const std::string& name) {
  Team team{.id = records.next_account_or_team(),
            .name = checked_name(name, Phrase("A team's name"))};
  team.public_id = free_team_id(
      team.id, [&](const std::string& id) { return records.find_team(id) != nullptr; });
  return team;
}

Refusal cannot_change_team(const Account& account) {
  return Refusal(Because::Conflict, "cannot_change_team",
                 "{} has already taken part here, and cannot change teams.", account.name);
}

/// Takes accounts out of their present teams in the contest, and removes the teams that this
/// empties.
void take_from_teams(const Records& records, const Contest& contest,
                     const std::set<Id>& account_ids, Changes& changes) {
  std::set<Id> teams;
  for (const Id id : account_ids) {
    const Id team_id = records.team_in(contest, id);
    if (has_played(records, contest, team_id)) throw cannot_change_team(records.accounts.at(id));
    if (contest.participants.contains(team_id)) teams.insert(team_id);
  }
  for (const Id team_id : teams) {
    Participant old = contest.participants.at(team_id);
    std::erase_if(old.members, [&](Id id) { return account_ids.contains(id); });
    const bool emptied = std::ranges::all_of(records.members_of(contest, team_id),
                                             [&](Id id) { return account_ids.contains(id); });
    (emptied ? changes.removed_participants : changes.participants).push_back(std::move(old));
  }
}

Refusal teams_fixed() {
  return Refusal(Because::Forbidden, "teams_fixed",
                 "Only the contest's managers change its teams.");
}

/// Returns the viewer's account.
Id demand_own_choice(const Viewpoint& view, const Contest& contest) {
  if (view.manages(contest)) throw manager_cannot_take_part();
  const Participant* own = view.participant(contest);
  // What the managers have decided of a team must not be shed by leaving it.
  const bool is_listed = own != nullptr && ((!own->members.empty() && own->join_code.empty()) ||
                                            own->hidden || own->extension > Millis() ||
                                            (own->guest && contest.newcomers == Newcomers::Ranked));
  if (contest.team_size == 1 || is_listed ||
      (contest.is_exam() && is_under_way(contest, view.now()))) {
    throw teams_fixed();
  }
  return view.require_account().id;
}

std::set<Id> accounts_named(const Records& records, const Contest& contest,
                            const std::vector<std::string>& usernames) {
  if (usernames.empty() || std::ssize(usernames) > kTeamSizeLimit) {
    throw Refusal(Because::BadInput, "invalid_team_size", "A team has 1 to {} members.",
                  kTeamSizeLimit);
  }
  std::set<Id> ids;
  for (const std::string& username : usernames) {
    const Account* account = records.find_account(trimmed(username));
    if (account == nullptr || !can_take_part(records, contest, *account)) {
      throw Refusal(Because::BadInput, "account_cannot_take_part",
                    "Nobody with the username {} can take part in this contest.",
                    printable_line(shortened(username, kUsernameLimit)));
    }
    ids.insert(account->id);
  }
  return ids;
}

/// The stored participant, or a new one for a team whose accounts could take part.
Participant known_participant(const Records& records, const Contest& contest, Id team_id) {
  if (contest.participants.contains(team_id)) return contest.participants.at(team_id);
  if (records.teams.contains(team_id) &&
      std::ranges::any_of(records.members_of(contest, team_id), [&](Id id) {
        return can_take_part(records, contest, records.accounts.at(id));
      })) {
    return {contest.id, team_id};
  }
  throw no_such_team();
}

void demand_not_finalized(const Contest& contest) {
  if (!contest.finalized) return;
  throw contest_finalized();
}

}  // namespace

Participant participant_of(const Viewpoint& view, const Contest& contest) {
  view.require_account();
  const Participant* own = view.participant(contest);
  return own != nullptr ? *own : newcomer(view, contest, view.own_team(contest));
}

Changes joining(const Viewpoint& view, const Contest& contest) {
  Participant own = participant_of(view, contest);
  if (std::exchange(own.joined, true)) return {};
  return {.participants = {own}};
}

Changes formed_team(const Records& records, const Viewpoint& view, const Contest& contest,
                    const std::string& name, const std::string& join_code) {
  const Id founder = demand_own_choice(view, contest);
  Changes changes{.teams = {new_team(records, name)}};
  take_from_teams(records, contest, {founder}, changes);
  Participant& team =
      changes.participants.emplace_back(newcomer(view, contest, changes.teams.front().id));
  team.joined = view.phase(contest) != ContestPhase::Ended;
  team.members = {founder};
  team.join_code = join_code;
  return changes;
}

Changes joined_team(const Records& records, const Viewpoint& view, const Contest& contest,
                    Id team_id) {
  const Id account_id = demand_own_choice(view, contest);
  Participant team = contest.participants.at(team_id);
  if (!team.members.insert(account_id).second) return {};
  if (std::ssize(team.members) > contest.team_size) {
    throw Refusal(Because::Conflict, "team_full", "That team is full.");
  }
  if (team.joined && view.phase(contest) == ContestPhase::Ended) {
    throw contest_ended();
  }
  // A newcomer would get the team's marks, or its extension, for nothing.
  if (contest.homework && (team.extension > Millis() || has_played(records, contest, team_id))) {
    throw teams_fixed();
  }
  Changes changes;
  take_from_teams(records, contest, {account_id}, changes);
  changes.participants.push_back(std::move(team));
  return changes;
}

Changes left_team(const Records& records, const Viewpoint& view, const Contest& contest) {
  const Id account_id = demand_own_choice(view, contest);
  if (!contest.formed_teams.contains(account_id)) {
    throw Refusal(Because::Conflict, "not_in_team", "You are not in a team.");
  }
  Changes changes;
  take_from_teams(records, contest, {account_id}, changes);
  return changes;
}

bool can_take_part(const Records& records, const Contest& contest, const Account& account) {
  if (account.role != AccountRole::Contestant || account.state == AccountState::Erased)
    return false;
  return contest.access != ContestAccess::Groups ||
         std::ranges::any_of(contest.admitted_groups, [&](Id group_id) {
           const auto& members = records.groups.at(group_id).members;
           const auto member = members.find(account.id);
           return member != members.end() && member->second.role == GroupRole::Student;
         });
}

Changes listed_team(const Viewpoint& view, const Contest& contest, Id team_id,
                    const TeamListing& wanted) {
  demand_not_finalized(contest);
  const Records& records = view.staff_records();
  if (wanted.extension > Millis() && !contest.homework) {
    throw Refusal(Because::BadInput, "extension_needs_homework", "Only homework has extensions.");
  }
  Changes changes;
  if (team_id == 0) changes.teams = {new_team(records, wanted.name.value_or(""))};
  Participant team = team_id == 0 ? Participant{contest.id, changes.teams.front().id}
                                  : known_participant(records, contest, team_id);
  const bool is_formed = team_id == 0 || records.teams.at(team_id).accounts.empty();
  if (is_formed && team_id != 0 && wanted.name) {
    changes.teams.emplace_back(records.teams.at(team_id)).name =
        checked_name(*wanted.name, Phrase("A team's name"));
  }
  if (is_formed && (team_id == 0 || wanted.usernames)) {
    std::set<Id> added =
        accounts_named(records, contest, wanted.usernames.value_or(std::vector<std::string>()));
    const std::set<Id> before = std::exchange(team.members, added);
    for (const Id id : before) {
      if (!added.contains(id) &&
          records.history->has_submission({.contest_id = contest.id, .account_id = id})) {
        throw cannot_change_team(records.accounts.at(id));
      }
    }
    std::erase_if(added, [&](Id id) { return before.contains(id); });
    take_from_teams(records, contest, added, changes);
  }
  // A team that is listed after the end is there for a virtual run.
  team.joined |= contest.homework || phase_of(contest, view.now()) != ContestPhase::Ended;
  team.guest = wanted.guest;
  team.extension = wanted.extension;
  changes.participants.push_back(std::move(team));
  return changes;
}

Changes unlisted_team(const Records& records, const Contest& contest, Id team_id) {
  demand_not_finalized(contest);
  if (!contest.participants.contains(team_id)) {
    throw no_such_team();
  }
  if (has_played(records, contest, team_id)) {
    throw Refusal(Because::Conflict, "team_took_part",
                  "This team has taken part. Make it a guest instead.");
  }
  return {.removed_participants = {contest.participants.at(team_id)}};
}

}  // namespace gavel
