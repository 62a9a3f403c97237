#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/model/gradebook.hpp"

namespace gavel {

/// As much of a `Work` as the reports on the whole class need: a byte per test and a few lines.
struct WorkSummary {
  /// Without its tests, groups and compile log. `message` is one line on what went wrong first.
  Result result;
  std::optional<double> mark;
  bool needs_attention = false;
  bool unchanged = false;
  std::size_t passed = 0;
  /// For each test of the problem, its `Verdict`, or `kNotRun`.
  std::vector<std::uint8_t> verdicts;
  std::optional<Counterexample> counterexample;  ///< Without its input, if that is large.
};

inline constexpr std::uint8_t kNotRun = 0xFF;

struct RowSummary {
  Student student;
  std::vector<WorkSummary> works;
  std::optional<double> total;
};

RowSummary summarise(const Assignment& assignment, const GradebookRow& row);

/// The note for the teacher on one student: any doubt about who it is, and why a problem has no
/// mark.
std::string row_note(const Assignment& assignment, const RowSummary& row);

struct ClassFigures {
  std::size_t marked = 0;
  std::size_t attention = 0;  ///< Students with work that only the teacher can mark.
  std::size_t missing = 0;    ///< Students who handed in nothing at all.
  std::size_t programs = 0;
  std::size_t unchanged = 0;
  std::size_t judge_errors = 0;
  std::vector<double> totals;  ///< Ascending.
  std::optional<double> mean;
  std::optional<double> median;
};

ClassFigures class_figures(const std::vector<RowSummary>& rows);

/// Students who fail exactly the same tests of one problem, or whose programs do not compile.
struct MistakeGroup {
  std::vector<std::size_t> tests;  ///< Indices; empty for a compile error.
  std::vector<const RowSummary*> students;
};

/// Groups the students by the tests of `problem` that they fail. The largest group comes first.
std::vector<MistakeGroup> group_by_failed_tests(const std::vector<RowSummary>& rows,
                                                std::size_t problem);

}  // namespace gavel
