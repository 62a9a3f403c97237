#pragma once

#include <string>
#include <vector>

#include "judge/server/routes/routes.hpp"
#include "judge/server/site/accounts.hpp"

// What organisers and teachers hand out so that others can sign in.

namespace gavel {

/// The site's address. Empty if the caller's own will do for others too.
std::string url_for_others(const Services& services, const HttpRequest& request);

/// The names and passwords of the accounts that `create_accounts` has made of `wanted`.
boost::json::array new_accounts_json(Site& site, const std::vector<Id>& ids,
                                     const std::vector<NewAccount>& wanted);

/// Makes up new passwords, and ends the accounts' sessions. It is slow.
boost::json::array reset_passwords(Services& services, const HttpRequest& request,
                                   const std::vector<Id>& ids);

}  // namespace gavel
