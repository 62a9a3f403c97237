#pragma once

#include <string>

#include <boost/json/object.hpp>

#include "judge/model/gradebook.hpp"
#include "judge/report/class_comments.hpp"

namespace gavel {

/// A self-contained page to hand back to one student. For a secret test it shows only the number,
/// the verdict, the time, the memory and `team_message`; the test's name is left out, unless it is
/// a unit test. Of the student's bug it shows only the teacher's comment.
std::string feedback_page(const Assignment& assignment, const GradebookRow& row,
                          const BugComments& comments = {});

/// Where that page lies in a report: "feedback/Ada-Lovelace.html".
std::string feedback_path(const Student& student);
/// The data for a link to it from the teacher's page.
boost::json::object student_link(const Student& student);

}  // namespace gavel
