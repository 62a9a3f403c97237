#include "judge/server/site/accounts.hpp"

#include <map>
#include <set>

#include "judge/base/csv.hpp"
#include "judge/base/text.hpp"
#include "judge/contest/account_changes.hpp"
#include "judge/contest/names.hpp"
#include "judge/contest/refusals.hpp"
#include "judge/server/site/passwords.hpp"

namespace gavel {
namespace {

/// Gives new accounts their ids and their teams, and refuses usernames that are taken.
class AccountMaker {
 public:
  explicit AccountMaker(const Records& records)
      : records_(records), id_(records.next_account_or_team()) {
    for (const auto& [id, team] : records.teams) teams_[team.public_id] = id;
  }

  void add(const NewAccount& wanted, Changes& changes) {
    Account account{
        .id = id_++, .username = checked_username(wanted.username), .role = wanted.role};
    account.name = checked_name(trimmed(wanted.name).empty() ? account.username : wanted.name,
                                Phrase("A name"));
    if (records_.find_account(account.username) != nullptr) {
      throw username_taken(account.username);
    }
    if (!usernames_.insert(lowercase(account.username)).second) {
      throw Refusal(Because::BadInput, "duplicate_username", "The username {} is given twice.",
                    account.username);
    }
    const auto is_taken = [&](const std::string& id) { return teams_.contains(id); };
    const auto [team, is_new] = teams_.try_emplace(
        wanted.team.empty() ? free_team_id(account.id, is_taken) : wanted.team, account.id);
    if (is_new) changes.teams.push_back({account.id, team->first, account.name});
    account.team_id = team->second;
    changes.accounts.push_back(std::move(account));
  }

 private:
  const Records& records_;
  Id id_;
  std::set<std::string> usernames_;
  std::map<std::string, Id> teams_;  ///< By public id.
};

/// An empty password gives an empty hash.
std::vector<std::string> hashes_of_passwords(const std::vector<std::string>& passwords) {
  std::vector<std::string> hashes(passwords.size());
  parallel_for(passwords.size(), std::clamp(core_count() / 2, 1, 4), [&](std::size_t i) {
    if (!passwords[i].empty()) hashes[i] = hash_password(passwords[i]);
  });
  return hashes;
}

AccountRole role_in_table(const std::string& cell, const Location& origin) {
  static const std::set<std::string> contestant = {"",        "contestant", "team",
                                                   "student", "pupil",      "participant"};
  static const std::set<std::string> organiser = {"organiser", "organizer", "admin",     "judge",
                                                  "teacher",   "coach",     "instructor"};
  if (contestant.contains(lowercase(cell))) return AccountRole::Contestant;
  if (organiser.contains(lowercase(cell))) return AccountRole::Organiser;
  throw TranslatedUserError(origin, Phrase("\"{}\" is not a role", printable(shortened(cell, 40))),
                            Phrase("Write contestant or organiser, or leave the cell empty."));
}

/// Empty if the row gives none.
std::string name_in_table(const CsvRow& row) {
  for (const std::string& name :
       {row.cells.at("name"), row.cells.at("first name") + " " + row.cells.at("last name")}) {
    if (!trimmed(name).empty()) return name;
  }
  return "";
}

std::string password_in_table(const std::string& cell, const Location& origin) {
  if (cell.empty()) return random_code();
  if (cell.size() >= kShortestPassword) return cell;
  throw TranslatedUserError(
      origin, Phrase("this password has fewer than {} characters", kShortestPassword),
      Phrase("Give a longer one, or leave the cell empty to have one made up."));
}

}  // namespace

Changes enrolled(const Records& records, const std::vector<NewAccount>& wanted) {
  AccountMaker maker(records);
  Changes changes;
  for (const NewAccount& each : wanted) {
    try {
      maker.add(each, changes);
    } catch (const Refusal& refusal) {
      if (each.origin.file.empty()) throw;
      throw TranslatedUserError(each.origin, refusal.phrase,
                                Phrase("No account was made. Mend or remove this entry."));
    }
  }
  return changes;
}

std::vector<Id> create_accounts(
    Site& site, const std::vector<NewAccount>& wanted, Id actor,
    const std::function<void(const Records&, Moment, Changes&)>& extend) {
  // Refuses before the hashing, and again after it, when nothing else can come between.
  site.inspect([&](const Records& records) { enrolled(records, wanted); });
  std::vector<std::string> passwords;
  for (const NewAccount& each : wanted) passwords.push_back(each.password);
  const std::vector<std::string> hashes = hashes_of_passwords(passwords);
  std::vector<Id> ids;
  site.change_as(actor, [&](const Records& records, Moment now) {
    Changes changes = enrolled(records, wanted);
    for (Account& account : changes.accounts) {
      account.password_hash = hashes[ids.size()];
      ids.push_back(account.id);
    }
    if (extend) extend(records, now, changes);
    return changes;
  });
  return ids;
}

std::vector<NewAccount> accounts_from_csv(std::string_view bytes) {
  const std::string file = "accounts";
  const std::vector<CsvRow> rows =
      parse_csv(bytes, file,
                {{"username", {"user", "login", "email", "email address"}, true},
                 {"name", {"full name", "team name", "display name"}},
                 {"first name", {"given name", "forename"}},
                 {"last name", {"surname", "family name"}},
                 {"password"},
                 {"role", {"type"}}});
  if (rows.empty())
    throw Refusal(Because::BadInput, "empty_table", "The table has no rows below its header.");
  if (rows.size() > kAccountImportLimit) {
    throw Refusal(Because::TooLarge, "too_many_accounts", "Import at most {} accounts at a time.",
                  kAccountImportLimit);
  }
  std::vector<NewAccount> accounts;
  for (const CsvRow& row : rows) {
    const Location origin{file, row.line};
    const std::string& username = row.cells.at("username");
    const std::string name = name_in_table(row);
    // The standings are public, so a name is never a whole email address.
    accounts.push_back({.username = username,
                        .name = name.empty() ? username.substr(0, username.find('@')) : name,
                        .password = password_in_table(row.cells.at("password"), origin),
                        .role = role_in_table(row.cells.at("role"), origin),
                        .origin = origin,
                        .named = !name.empty()});
  }
  return accounts;
}

Id group_with_code(const Records& records, const std::string& typed) {
  if (typed.size() > kNameLimit) return 0;
  for (const auto& [id, group] : records.groups) {
    if (is_typed_code(typed, group.join_code)) return id;
  }
  return 0;
}

void give_login(Site& site, Id account_id, const NewAccount& login) {
  const std::string hash = login.password.empty() ? "" : hash_password(login.password);
  site.change([&](const Records& records, Moment /*now*/) {
    Account account = records.accounts.at(account_id);
    account.username = checked_username(login.username);
    account.password_hash = hash;
    return Changes{.accounts = {account}};
  });
}

void set_passwords(Site& site, const std::map<Id, std::string>& passwords, Id actor) {
  std::vector<std::string> texts;
  site.inspect([&](const Records& records) {
    for (const auto& [id, password] : passwords) {
      existing_account(records, id);
      texts.push_back(password);
    }
  });
  const std::vector<std::string> hashes = hashes_of_passwords(texts);
  site.change_as(actor, [&](const Records& records, Moment /*now*/) {
    Changes changes;
    for (const auto& [id, password] : passwords) {
      Account account = existing_account(records, id);
      account.password_hash = hashes[changes.accounts.size()];
      changes.accounts.push_back(std::move(account));
    }
    return changes;
  });
}

}  // namespace gavel
