#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "judge/classroom/hand_in.hpp"
#include "judge/grading/engine.hpp"

namespace gavel {

/// Everyone who handed something in or, if a roster is named, is on it; in the order of their
/// names. Throws UserError if that is nobody.
std::vector<HandIn> read_class(ClassFiles files, const Assignment& assignment,
                               const fs::path& roster);

/// Throws UserError if a report in `out` would be taken for students' work by the next run.
void check_report_place(const fs::path& out, const fs::path& class_path);

/// A warning for each problem that lacks a reference, without which no wrong program can be given a
/// small failing input.
std::vector<Diagnostic> unexplainable(const Assignment& assignment);

struct BatchOptions {
  std::string language;  ///< The id of the only language to look for; empty for all.
  /// How long to look for a small failing input for each wrong program; absent for not at all.
  std::optional<Duration> search_budget;
  Progress progress;
  /// Told of each problem that has a reference, but for which no new inputs can be made.
  std::function<void(const Diagnostic&)> warn;
};

/// Takes the finished row of `hand_ins[index]`. Called from any thread, in any order.
using RowSink = std::function<void(std::size_t index, const GradebookRow& row)>;

/// Prepares the problems, and grades the students in parallel. It holds no row after passing it on.
/// Throws UserError if a problem is unusable.
void grade_class(Engine& engine, Assignment& assignment, const ClassFiles& files,
                 const std::vector<HandIn>& hand_ins, const BatchOptions& options,
                 const RowSink& sink);

}  // namespace gavel
