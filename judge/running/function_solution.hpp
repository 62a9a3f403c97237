#pragma once

#include <vector>

#include "judge/package/function/function.hpp"
#include "judge/toolchain/language.hpp"

namespace gavel {

/// The solution joined to a driver that Gavel generated. Its files keep their names, and their code
/// keeps its line numbers. If it lacks the function, the result does not compile and says why.
Program with_function_driver(Program solution, std::vector<NamedBlob> driver,
                             const FunctionNote& function, const Language& language);

}  // namespace gavel
