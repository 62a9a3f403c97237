#pragma once

#include "judge/model/problem.hpp"
#include "judge/package/function/signature.hpp"

namespace gavel {

/// Makes the problem's tests fit for the function's drivers, so that no fault in a test is charged
/// to a student. It mends the white space of stored inputs, and chooses a comparison that suits the
/// result where the problem names none. Throws UserError for a test that no function could pass.
void fit_tests_to_function(const Signature& signature, Problem& problem);

}  // namespace gavel
