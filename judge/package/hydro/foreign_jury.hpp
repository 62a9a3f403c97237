#pragma once

#include <optional>
#include <string>

#include "judge/model/problem.hpp"

/// The checkers and the comparison of Hydro and HUSTOJ, which the Hydro and FPS readers share.
namespace gavel {

/// Arguments for the built-in comparison: lines must be equal but for blanks at their ends.
std::vector<std::string> hydro_comparison();

/// A checker or an interactor as its own judge has it.
struct ForeignJury {
  std::string protocol;  ///< A `checker_type` of Hydro, or "interactor".
  Program program;       ///< The source comes first. "strict" has no files.
};

/// Whether, by its protocol and its source, it may award a part of a test's points.
bool may_give_part(const ForeignJury& jury);

/// The program in a protocol that Gavel speaks, with a stand-in for testlib.h if it lacks one. It
/// awards parts of points only on a test whose checker arguments are those points. Throws
/// UnsupportedProblem.
JuryProgram adapted_jury(ForeignJury jury, const Location& where);
/// Undoes `adapted_jury` where that wrapped the program.
std::optional<ForeignJury> original_jury(const Program& program);

/// A file of hydro/adapters/.
std::string hydro_adapter(std::string_view name);

}  // namespace gavel
