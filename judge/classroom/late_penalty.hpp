#pragma once

#include <optional>
#include <vector>

#include "judge/classroom/hand_in.hpp"

namespace gavel {

/// How late a student's work on one problem is: by the teacher's own column, else by Moodle's
/// worksheet, else by Canvas's file names. Absent if none of them says.
std::optional<Lateness> lateness_of(const HandIn& hand_in, std::size_t problem);

/// Whether any of the student's work is known to be late.
bool is_late(const HandIn& hand_in);

/// Takes the problem's penalty off the work's mark. If the bounds allow more than one penalty, the
/// work is left without a mark.
void apply_late_penalty(const Problem& problem, const std::optional<Lateness>& lateness,
                        Work& work);

/// A warning if a problem has a penalty, and nothing says whether some students were late.
std::vector<Diagnostic> unknown_lateness(const Assignment& assignment,
                                         const std::vector<HandIn>& hand_ins);

}  // namespace gavel
