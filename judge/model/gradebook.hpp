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
  bool late = false;  ///< As the download or the roster says.
  /// A remark that only the teacher sees, such as "Not on the roster."
  std::string note;
  /// Unique in the class, and safe in a file name or a link: "Ada-Lovelace".
  std::string slug;
};

/// How a wrong program goes wrong. Programs whose bugs have the same id form a group.
struct Bug {
  /// "bug-3fa9c1d2". It follows from the problem and from what this program does, and so stays the
  /// same whoever else is in the class.
  std::string id;
  /// The smallest input that shows it; absent if the program does not compile, or if the problem's
  /// tests are more than an input and an output. Only the teacher may see it.
  std::optional<Counterexample> example;
  std::string example_test;  ///< The test that the example is; empty for a new input.
  /// Its outputs are wrong only by their prompts and labels.
  bool right_among_prompts = false;
};

/// What the late penalty does to one mark.
struct LateDeduction {
  double mark_before = 0;
  std::optional<double> share;  ///< From 0 to 1. Absent if it cannot be known.
  std::optional<int> day;       ///< The day after the deadline, from 1, if that is known.
  std::string doubt;            ///< For the teacher: why the share cannot be known.
};

/// What one student achieved on one problem.
struct Work {
  /// If it was not graded, `message` says why in words fit for the student.
  Result result;
  /// The problem's score, or else the percentage of tests passed, less any late penalty. Absent
  /// unless graded, after a JE, and while the penalty is unknown: no mark is not a mark of 0.
  std::optional<double> mark;
  std::optional<Counterexample> counterexample;
  /// The counterexample happens to equal a secret test, so the student must not see it.
  bool counterexample_is_secret = false;
  bool unchanged = false;        ///< The same files were graded before, under the same rules.
  std::vector<NamedBlob> files;  ///< The program's sources.
  std::optional<Bug> bug;
  std::optional<LateDeduction> late;  ///< Present if the problem has a penalty, and it may apply.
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
/// 1 for a passed test, the teacher's share for one that is right apart from spacing, and else 0.
double share_earned(const TestResult& test);
/// `Work::mark` before any late penalty. Rounded to hundredths.
std::optional<double> mark_of(const Result& result);
double to_hundredths(double mark);

/// Whether a test failed through the program's fault.
bool is_programs_failure(const TestResult& test);
/// The line of a compiler's log that states its first error.
std::string first_compile_error(const std::string& log);

/// Whether something was handed in that only the teacher can give a mark.
bool needs_attention(const Result& result);
/// Likewise, or the late penalty cannot be known.
bool needs_attention(const Work& work);

/// The sum of the marks, in which a part that was not handed in counts as 0. Absent if nothing has
/// a mark, or while some part needs attention.
std::optional<double> total_of(const GradebookRow& row);

}  // namespace gavel
