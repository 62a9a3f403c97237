#pragma once

#include <string>

#include "judge/model/gradebook.hpp"

namespace gavel {

/// A self-contained page to hand back to one student. For a secret test it shows only the number,
/// the verdict, the time, the memory and `team_message`; the test's name is left out.
std::string feedback_page(const Assignment& assignment, const GradebookRow& row);

/// Where that page lies in a report: "feedback/Ada-Lovelace.html".
std::string feedback_path(const Student& student);

}  // namespace gavel
