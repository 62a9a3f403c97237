#pragma once

#include <set>
#include <string>

#include "judge/statement/booklet/booklet.hpp"

namespace gavel::statement {

/// "A. Maze", as plain text.
std::string printed_heading(const PrintedProblem& problem, const std::string& language);
/// "1.5 s"; empty if the problem has no limit yet.
std::string printed_time_limit(const PrintedProblem& problem);

/// The heading, limits, statement, constraints, subtasks and samples, with maths as TeX.
std::string problem_pages(const PrintedProblem& problem, const std::string& language);
/// What those pages cannot show.
std::set<std::string> printing_faults(const PrintedProblem& problem, const std::string& language);

std::string data_url(std::string_view type, std::string_view bytes);

}  // namespace gavel::statement
