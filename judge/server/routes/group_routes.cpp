// Classes and clubs, and their members.

#include "judge/base/csv.hpp"
#include "judge/base/text.hpp"
#include "judge/contest/group_changes.hpp"
#include "judge/contest/refusals.hpp"
#include "judge/contest/words.hpp"
#include "judge/server/routes/organiser_change.hpp"
#include "judge/server/routes/paging.hpp"
#include "judge/server/routes/password_slips.hpp"
#include "judge/server/site/accounts.hpp"
#include "judge/server/site/passwords.hpp"

namespace gavel {
namespace {

const AccountGroup& addressed_group(const Viewpoint& view, const HttpRequest& request) {
  return view.taught_group(request.id_param("group"));
}

boost::json::object group_json(const Viewpoint& view, const AccountGroup& group) {
  const bool teaches = view.teaches(group.id);
  return {{"id", id_json(group.id)},
          {"name", group.name},
          {"archived", group.archived},
          {"teaches", teaches},
          {"member_count", teaches ? group.members.size() : 0}};
}

HttpResponse own_group_response(Services& services, const HttpRequest& request, Id id) {
  const SiteView view = services.site.view(request.caller);
  return json_response(group_json(view, services.site.records(view).groups.at(id)));
}

HttpResponse get_group_list(Services& services, const HttpRequest& request) {
  const SiteView view = services.site.view(request.caller);
  std::vector<const AccountGroup*> seen = view.groups();
  std::ranges::stable_sort(seen, [](const AccountGroup* left, const AccountGroup* right) {
    if (left->archived != right->archived) return right->archived;
    return collates_before(left->name, right->name);
  });
  Paging paging(request);
  boost::json::array groups;
  for (const AccountGroup* group : seen) {
    if (paging.takes({group->name})) groups.push_back(group_json(view, *group));
  }
  return json_response(paging.reply(std::move(groups)));
}

HttpResponse get_group_detail(Services& services, const HttpRequest& request) {
  const SiteView view = services.site.view(request.caller);
  const AccountGroup& group = addressed_group(view, request);
  Paging paging(request);
  boost::json::array members;
  for (const GroupRole role : {GroupRole::Teacher, GroupRole::Student}) {
    for (const Account* account : members_by_name(view.staff_records(), group, role)) {
      if (!paging.takes({account->name, account->username})) continue;
      members.push_back({{"id", id_json(account->id)},
                         {"username", account->username},
                         {"name", account->name},
                         {"role", word_for(role)},
                         {"can_reset", may_reset_password(view, group, account->id)}});
    }
  }
  boost::json::object detail = paging.with_total(group_json(view, group));
  detail["members"] = std::move(members);
  detail["join_code"] = text_or_null(group.join_code);
  detail["url"] = text_or_null(url_for_others(services, request));
  return json_response(detail);
}

HttpResponse post_new_group(Services& services, const HttpRequest& request) {
  const std::string name = JsonFields(request).text("name");
  return organiser_change(
      services, request,
      [&](const Viewpoint& view) { return new_group(view.everything(), name, random_code()); },
      [&](const Changes& changes) {
        return own_group_response(services, request, changes.account_groups.front().id);
      });
}

HttpResponse put_group_name(Services& services, const HttpRequest& request) {
  const std::string name = checked_name(JsonFields(request).text("name"), Phrase("A group's name"));
  return organiser_change(services, request, [&](const Viewpoint& view) {
    Changes changes{.account_groups = {addressed_group(view, request)}};
    changes.account_groups.front().name = name;
    return changes;
  });
}

HttpResponse post_group_action(Services& services, const HttpRequest& request) {
  const std::string action = JsonFields(request).text("action");
  return organiser_change(services, request, [&](const Viewpoint& view) {
    AccountGroup group = addressed_group(view, request);
    if (action == "restore") {
      view.require_organiser();
      group.archived = false;
    } else if (action != "new_code" && action != "close") {
      throw no_such_action();
    } else if (group.archived) {
      throw group_archived();
    } else {
      group.join_code = action == "close" ? "" : random_code();
    }
    return Changes{.account_groups = {group}};
  });
}

HttpResponse delete_group(Services& services, const HttpRequest& request) {
  const auto decide = [&](const Viewpoint& view) {
    return removed_group(view.everything(), addressed_group(view, request));
  };
  return organiser_change(services, request, decide, removal_response);
}

HttpResponse post_group_join(Services& services, const HttpRequest& request) {
  const std::string code = JsonFields(request).text("code");
  Id id = 0;
  const auto join = [&] {
    services.site.change([&](const Records& records, Moment /*now*/) {
      id = group_with_code(records, code);
      return id == 0 ? Changes() : with_students(records.groups.at(id), {request.caller});
    });
    return id != 0;
  };
  if (!services.logins.guess(request.address, join)) {
    throw Refusal(Because::BadInput, "wrong_group_code",
                  "No group has this code now. Ask your teacher for it.");
  }
  return own_group_response(services, request, id);
}

HttpResponse post_group_member(Services& services, const HttpRequest& request) {
  const JsonFields body(request);
  const auto role = parse_word<GroupRole>(body.text("role"));
  if (!role) throw Refusal(Because::BadInput, "invalid_field", "The role is student or teacher.");
  return organiser_change(services, request, [&](const Viewpoint& view) {
    const Account* account = view.everything().find_account(trimmed(body.text("username")));
    if (account == nullptr) throw no_such_account();
    return with_role(view, addressed_group(view, request), account->id, *role);
  });
}

HttpResponse delete_group_member(Services& services, const HttpRequest& request) {
  return organiser_change(services, request, [&](const Viewpoint& view) {
    return without_member(view, addressed_group(view, request), request.id_param("account"));
  });
}

HttpResponse post_member_password(Services& services, const HttpRequest& request) {
  const Id id = request.id_param("account");
  if (const SiteView view = services.site.view(request.caller);
      !may_reset_password(view, addressed_group(view, request), id)) {
    throw Refusal(Because::Forbidden, "organisers_only",
                  "Only an organiser can reset this password.");
  }
  return json_response(reset_passwords(services, request, {id}).at(0));
}

/// A table of members, parted into the accounts that the site has and those that it lacks. A row
/// that calls somebody a teacher makes them the group's teacher, and never an organiser.
struct MemberImport {
  MemberImport(const Viewpoint& view, const std::vector<NewAccount>& rows) {
    for (NewAccount row : rows) {
      const Account* account = view.staff_records().find_account(trimmed(row.username));
      // A course's export lists its teachers too. Only an organiser appoints them.
      const bool teaches =
          std::exchange(row.role, AccountRole::Contestant) == AccountRole::Organiser;
      if (teaches && !view.is_organiser()) {
        skipped.push_back(row.username);
        continue;
      }
      if (account != nullptr && !view.teaches_account(account->id)) {
        if (account != view.viewer()) strangers.push_back(account->username);
        continue;
      }
      if (teaches) teachers.insert(lowercase(trimmed(row.username)));
      account == nullptr ? missing.push_back(row) : known.push_back(account->id);
    }
  }

  /// Puts the known accounts, and those that the changes make, into the group.
  void add_memberships(const Records& records, const AccountGroup& group, Changes& changes) const {
    std::map<Id, std::string> made;
    std::vector<Id> ids = known;
    for (const Account& account : changes.accounts) {
      made[account.id] = account.username;
      ids.push_back(account.id);
    }
    changes.memberships = with_students(group, ids).memberships;
    for (const Id id : known) {
      if (group.members.contains(id) &&
          teachers.contains(lowercase(records.accounts.at(id).username))) {
        changes.memberships.push_back(group.members.at(id));
      }
    }
    for (Membership& each : changes.memberships) {
      each.imported = made.contains(each.account_id);
      const std::string& username =
          each.imported ? made.at(each.account_id) : records.accounts.at(each.account_id).username;
      if (teachers.contains(lowercase(username))) each.role = GroupRole::Teacher;
    }
  }

  std::vector<NewAccount> missing;
  std::vector<Id> known;
  std::set<std::string> teachers;    ///< Usernames, in lower case.
  std::vector<std::string> skipped;  ///< Teachers.
  /// Accounts that are none of the importing teacher's students. A group's teacher can close the
  /// site to its students with an exam, so these must join by themselves.
  std::vector<std::string> strangers;
};

HttpResponse member_import_preview(const MemberImport& table, const Locale& locale) {
  std::vector<std::string> said;
  const auto add = [&](const Phrase& sentence) { said.push_back(sentence.in(locale)); };
  if (!table.known.empty()) {
    add(Phrase(
        "The site already has {} of the table. Whoever holds them joins the group, with their "
        "passwords and names unchanged.",
        Phrase::counted(table.known.size(), "{} username", "{} usernames")));
  }
  if (!table.teachers.empty()) {
    add(Phrase("These become teachers of the group: {}.",
               joined({table.teachers.begin(), table.teachers.end()}, ", ")));
  }
  if (!table.skipped.empty()) {
    add(Phrase("These are left out, since only organisers appoint teachers: {}.",
               printable_line(joined(table.skipped, ", "))));
  }
  if (!table.strangers.empty()) {
    add(Phrase("These have accounts already, and must join by the group's code: {}.",
               joined(table.strangers, ", ")));
  }
  return preview_response(said);
}

HttpResponse post_member_import(Services& services, const HttpRequest& request) {
  Site& site = services.site;
  addressed_group(site.view(request.caller), request);
  const std::vector<NewAccount> rows = accounts_from_csv(request.body);
  const MemberImport table(site.view(request.caller), rows);
  const auto join = [&](const Records& records, Moment now, Changes& changes) {
    table.add_memberships(records, addressed_group({records, request.caller, now}, request),
                          changes);
  };
  // A table that is refused is refused before any password is hashed.
  site.inspect([&](const Records& records) {
    Changes changes = enrolled(records, table.missing);
    join(records, current_moment(), changes);
  });
  if (is_preview(request)) return member_import_preview(table, request.locale());
  const std::vector<Id> ids = create_accounts(site, table.missing, request.caller, join);
  return json_response(new_accounts_json(site, ids, table.missing));
}

}  // namespace

void add_group_routes(SiteRoutes& routes) {
  using enum RouteAccess;
  const Route slow{.slow = true};
  routes.add("GET /groups", SignedIn, get_group_list);
  routes.add("POST /groups", Organiser, post_new_group, slow);
  routes.add("POST /groups/join", SignedIn, post_group_join);
  routes.add("GET /groups/:group", Staff, get_group_detail);
  routes.add("PUT /groups/:group", Staff, put_group_name, slow);
  routes.add("DELETE /groups/:group", Organiser, delete_group, slow);
  routes.add("POST /groups/:group/actions", Staff, post_group_action, slow);
  routes.add("POST /groups/:group/import", Staff, post_member_import,
             {.body_limit = kCsvSizeLimit, .slow = true});
  routes.add("POST /groups/:group/members", Organiser, post_group_member, slow);
  routes.add("DELETE /groups/:group/members/:account", Staff, delete_group_member, slow);
  routes.add("POST /groups/:group/members/:account/password", Staff, post_member_password, slow);
}

}  // namespace gavel
