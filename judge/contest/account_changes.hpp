#pragma once

#include <string>

#include "judge/contest/records.hpp"

// How organisers may change an account. Each throws a Refusal, also if no organiser who can sign in
// would be left.

namespace gavel {

/// Refuses one that is unknown or erased.
const Account& existing_account(const Records& records, Id id);

/// Takes the username, the name, the role and the state of `wanted`. A team that bore the account's
/// name gets the new one.
Changes corrected_account(const Records& records, Account wanted);

/// Erases an account that has neither submitted nor asked anything, and disables any other.
Changes removed_account(const Records& records, Id id);

/// Deletes an account's names, password, sources and questions. Its verdicts stay without a name,
/// so that nobody else's rank moves. What its team shares with another account stays too.
Changes erased_account(const Records& records, Id id);

}  // namespace gavel
