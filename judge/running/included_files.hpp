#pragma once

#include "judge/model/problem.hpp"
#include "judge/toolchain/language.hpp"

namespace gavel {

/// The solution with the problem's included files over it. If they hold a driver, the program
/// starts there, and a solution of one file gets the name under which the driver imports it. A
/// driver that Gavel generated is joined by `with_function_driver` instead.
Program with_included_files(const Problem& problem, Program solution, const Language& language);

}  // namespace gavel
