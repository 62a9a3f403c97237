#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/model/problem.hpp"
#include "judge/model/result.hpp"

namespace gavel {

struct Student {
  std::string name;
  std::string id;  ///< From the roster, or else the one in Moodle's or Canvas's file names.
  std::string email;
  bool late = false;  ///< As Canvas says.
  /// A remark that only the teacher sees, such as "Not on the roster."
  std::string note;
  /// Unique in the class, and safe in a file name or a link: "Ada-Lovelace".
  std::string slug;
};

/// What one student achieved on one problem.
struct Work {
  /// If it was not graded, `message` says why in words fit for the student.
  Result result;
  /// The problem's score, or else the percentage of tests passed. Absent unless graded, and after
  /// a JE: no mark is not a mark of 0.
  std::optional<double> mark;
  std::optional<Counterexample> counterexample;
  /// The counterexample happens to equal a secret test, so the student must not see it.
  bool counterexample_is_secret = false;
  bool unchanged = false;  ///< The same files were graded before, under the same rules.
};

struct GradebookRow {
  Student student;
  std::vector<Work> works;  ///< One for each problem of the assignment.
};

/// The problems that a class was set.
struct Assignment {
  std::string title;
  std::vector<Problem> problems;
  std::vector<Diagnostic> warnings;  ///< On how its folder was read.
};

/// Absent if the problem's score has no bound.
std::optional<double> max_mark(const Problem& problem);
std::optional<double> max_total(const Assignment& assignment);

std::size_t passed_tests(const Result& result);
/// See `Work::mark`. Rounded to hundredths.
std::optional<double> mark_of(const Result& result);

/// Whether something was handed in that only the teacher can give a mark.
bool needs_attention(const Result& result);

/// The sum of the marks, in which a part that was not handed in counts as 0. Absent if nothing has
/// a mark, or while some part needs attention.
std::optional<double> total_of(const GradebookRow& row);

}  // namespace gavel
