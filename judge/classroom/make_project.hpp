#pragma once

#include <optional>

#include "judge/classroom/programs.hpp"

namespace gavel {

/// All files in and below the folder of the student's outermost Makefile for this problem, without
/// what a build has left there. Absent if there is no Makefile.
std::optional<ProgramChoice> choose_make_project(const StudentFiles& handed_in,
                                                 const ProblemNames& problems, std::size_t problem);

}  // namespace gavel
