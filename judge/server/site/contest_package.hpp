#pragma once

#include <vector>

#include "judge/package/load.hpp"
#include "judge/server/site/accounts.hpp"

namespace gavel {

/// A contest as the Contest API's package format describes it.
struct ContestPackage {
  struct Source {
    fs::path path;
    LoadOptions options;
  };

  ContestSettings settings;
  std::string stamp;            ///< Changes when the files that `settings` come from do.
  std::vector<Source> sources;  ///< One for each of `settings.problems`.
  /// A team that has no account gets one that cannot sign in, named by its id.
  std::vector<NewAccount> accounts;
  std::vector<Diagnostic> warnings;
};

/// Whether it has a contest.yaml or a contest.json.
bool is_contest_package(const fs::path& folder);

/// Reads contest, problems, teams and accounts, each from a .yaml or a .json file. Throws
/// UserError.
ContestPackage read_contest_package(const fs::path& folder);

}  // namespace gavel
