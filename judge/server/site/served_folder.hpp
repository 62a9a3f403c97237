#pragma once

#include <functional>
#include <string>

#include "judge/server/site/site.hpp"

namespace gavel {

/// The id of the contest that a folder of problems becomes.
inline constexpr std::string_view kPracticeId = "practice";

/// Whether a served contest package has made the contest with this id.
bool is_package_contest(Store& store, const std::string& contest_id);

/// Brings the site up to date with a contest package, a folder of problems or a single problem.
/// What has not changed since the last time is left as organisers have set it in the browser.
/// `warn` gets what is worth telling, as text for a terminal. Throws UserError.
void load_served_folder(Site& site, const fs::path& folder, const Progress& progress,
                        const std::function<void(const std::string&)>& warn);

}  // namespace gavel
