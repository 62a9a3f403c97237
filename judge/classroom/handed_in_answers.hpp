#pragma once

#include "judge/classroom/programs.hpp"

namespace gavel {

/// A student's files that may be answers to an output-only problem. The grader matches them to the
/// tests.
ProgramChoice choose_answers(const StudentFiles& handed_in, const ProblemNames& problems,
                             std::size_t problem);

}  // namespace gavel
