// What organisers do with other people's accounts.

#include "judge/base/csv.hpp"
#include "judge/base/text.hpp"
#include "judge/contest/account_changes.hpp"
#include "judge/contest/refusals.hpp"
#include "judge/contest/words.hpp"
#include "judge/server/routes/organiser_change.hpp"
#include "judge/server/routes/paging.hpp"
#include "judge/server/routes/password_slips.hpp"
#include "judge/server/site/accounts.hpp"

namespace gavel {
namespace {

constexpr std::size_t kRenamesListed = 10;

HttpResponse get_site_accounts(Services& services, const HttpRequest& request) {
  const SiteView view = services.site.view(request.caller);
  Paging paging(request);
  boost::json::array accounts;
  for (const auto& [id, account] : view.everything().accounts) {
    if (account.state != AccountState::Erased && paging.takes({account.name, account.username})) {
      accounts.push_back(account_json(account));
    }
  }
  return json_response(
      paging.with_total({{"accounts", std::move(accounts)},
                         {"join_code", text_or_null(services.join_code)},
                         {"url", text_or_null(url_for_others(services, request))}}));
}

HttpResponse get_one_account(Services& services, const HttpRequest& request) {
  const SiteView view = services.site.view(request.caller);
  const Account& account = existing_account(view.everything(), request.id_param("account"));
  const std::vector<SubmissionRecord> found = view.everything().history->submissions(
      {.before = id_from_text(request.query_value("before").value_or("")),
       .newest_first = true,
       .limit = kPageSize,
       .detail = SubmissionDetail::Judging,
       .account_id = account.id});
  boost::json::array submissions;
  for (const SubmissionRecord& each : found) {
    if (!view.sees(each)) continue;
    boost::json::object shown = submission_json(view, each);
    shown["contest_name"] = view.contest(each.contest_id).name;
    shown["title"] = valid_utf8(view.library_problem(each.problem_id).title);
    submissions.push_back(std::move(shown));
  }
  boost::json::object detail = account_json(account);
  detail["submissions"] = std::move(submissions);
  detail["older"] = id_json(found.size() == kPageSize ? found.back().id : 0);
  return json_response(detail);
}

/// A table of accounts, parted into those that the site has and those that it lacks. A known row
/// never changes a password or a role: a stranger may have registered that username.
struct AccountImport {
  AccountImport(const Records& records, const std::vector<NewAccount>& rows) {
    for (const NewAccount& row : rows) {
      const Account* account = records.find_account(trimmed(row.username));
      if (account == nullptr) {
        missing.push_back(row);
        continue;
      }
      ++known;
      if (row.named && trimmed(row.name) != account->name) names[account->id] = trimmed(row.name);
    }
  }

  Changes renamed(const Records& records) const {
    Changes changes;
    for (const auto& [id, name] : names) {
      Account account = existing_account(records, id);
      account.name = name;
      const Changes one = corrected_account(records, account);
      changes.accounts.push_back(one.accounts.front());
      changes.teams.insert(changes.teams.end(), one.teams.begin(), one.teams.end());
    }
    return changes;
  }

  std::vector<NewAccount> missing;
  std::size_t known = 0;
  std::map<Id, std::string> names;  ///< Of known accounts, where the table's differs.
};

HttpResponse import_preview(Site& site, const HttpRequest& request, const AccountImport& table) {
  std::vector<std::string> said = previewed(site, request, [&](const Viewpoint& view) {
    table.renamed(view.everything());
    return enrolled(view.everything(), table.missing);
  });
  if (table.known == 0) return preview_response(said);
  const auto add = [&](const Phrase& sentence) { said.push_back(sentence.in(request.locale())); };
  add(
      Phrase("This adds {}. The site already has {} of the table; their passwords and roles stay "
             "as they are.",
             Phrase::counted(table.missing.size(), "{} account", "{} accounts"),
             Phrase::counted(table.known, "{} username", "{} usernames")));
  const SiteView view = site.view(request.caller);
  std::size_t left = table.names.size();
  for (const auto& [id, name] : table.names) {
    if (table.names.size() - left == kRenamesListed) break;
    const Account& account = view.everything().accounts.at(id);
    add(Phrase("{} ({}) is renamed to {}.", account.name, account.username, name));
    --left;
  }
  if (left > 0) add(Phrase("{} more are renamed.", left));
  return preview_response(said);
}

HttpResponse post_account_import(Services& services, const HttpRequest& request) {
  Site& site = services.site;
  const std::vector<NewAccount> rows = accounts_from_csv(request.body);
  const AccountImport table(site.view(request.caller).everything(), rows);
  if (is_preview(request)) return import_preview(site, request, table);
  if (is_confirmed(request)) {
    site.change_as(request.caller, [&](const Records& records, Moment /*now*/) {
      enrolled(records, table.missing);  // A table that is refused renames nobody.
      return table.renamed(records);
    });
  }
  const std::vector<Id> ids = create_accounts(site, table.missing, request.caller);
  return json_response(new_accounts_json(site, ids, table.missing));
}

HttpResponse post_password_reset(Services& services, const HttpRequest& request) {
  return json_response(reset_passwords(services, request, {request.id_param("account")}).at(0));
}

HttpResponse post_password_resets(Services& services, const HttpRequest& request) {
  const JsonFields body(request);
  std::vector<Id> ids;
  for (const std::string& id : body.texts("accounts")) ids.push_back(id_from_text(id));
  if (ids.size() > kAccountImportLimit) {
    throw Refusal(Because::TooLarge, "too_many_accounts", "Reset at most {} passwords at a time.",
                  kAccountImportLimit);
  }
  return json_response(reset_passwords(services, request, ids));
}

HttpResponse put_account(Services& services, const HttpRequest& request) {
  const JsonFields body(request);
  const auto role = parse_word<AccountRole>(body.text("role"));
  if (!role)
    throw Refusal(Because::BadInput, "invalid_field", "The role is contestant or organiser.");
  return organiser_change(services, request, [&](const Viewpoint& view) {
    Account account = existing_account(view.everything(), request.id_param("account"));
    account.username = body.text("username");
    account.name = body.text("name");
    account.role = *role;
    return corrected_account(view.everything(), account);
  });
}

HttpResponse post_account_action(Services& services, const HttpRequest& request) {
  const std::string action = JsonFields(request).text("action");
  return organiser_change(services, request, [&](const Viewpoint& view) {
    Account account = existing_account(view.everything(), request.id_param("account"));
    if (action == "erase") return erased_account(view.everything(), account.id);
    if (action != "disable" && action != "restore") {
      throw no_such_action();
    }
    account.state = action == "disable" ? AccountState::Disabled : AccountState::Active;
    return corrected_account(view.everything(), account);
  });
}

HttpResponse delete_account(Services& services, const HttpRequest& request) {
  const auto decide = [&](const Viewpoint& view) {
    return removed_account(view.everything(), request.id_param("account"));
  };
  return organiser_change(services, request, decide, removal_response);
}

}  // namespace

void add_account_upkeep_routes(SiteRoutes& routes) {
  using enum RouteAccess;
  const Route slow{.slow = true};
  routes.add("GET /accounts", Organiser, get_site_accounts);
  routes.add("POST /accounts/import", Organiser, post_account_import,
             {.body_limit = kCsvSizeLimit, .slow = true});
  routes.add("POST /accounts/passwords", Organiser, post_password_resets, slow);
  routes.add("GET /accounts/:account", Organiser, get_one_account);
  routes.add("PUT /accounts/:account", Organiser, put_account, slow);
  routes.add("DELETE /accounts/:account", Organiser, delete_account, slow);
  routes.add("POST /accounts/:account/actions", Organiser, post_account_action, slow);
  routes.add("POST /accounts/:account/password", Organiser, post_password_reset, slow);
}

}  // namespace gavel
