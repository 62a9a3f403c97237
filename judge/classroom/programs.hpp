#pragma once

#include <span>
#include <string>
#include <vector>

#include "judge/classroom/student_files.hpp"
#include "judge/toolchain/language.hpp"

namespace gavel {

/// The limits on all of one student's source files and headers together.
inline constexpr Bytes kStudentSourceLimit = 8 * kMiB;
inline constexpr std::size_t kStudentSourceFileLimit = 1000;

/// A student's program for one problem, or why there is none.
struct ProgramChoice {
  Status status = Status::Graded;  ///< `Graded` if there is a program to grade.
  /// Without a program: the reason. With a program: which other upload could not be read, if any.
  std::string message;
  Program program;    ///< Its files are in memory.
  std::string doubt;  ///< About where it starts; worth a note if it fails.
};

/// Picks the program for each problem out of all that a student handed in. It never chooses between
/// two different programs. Only files of `languages` count as sources. `rules` are the problems
/// themselves, some of which may ask for a Makefile or a function, or have unit tests.
std::vector<ProgramChoice> choose_programs(const StudentFiles& handed_in,
                                           const ProblemNames& problems,
                                           const std::vector<Language>& languages,
                                           std::span<const Problem> rules = {});

}  // namespace gavel
