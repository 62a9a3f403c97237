#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/testdata/test_maker.hpp"

namespace gavel {

/// The fault of each input file, if it has one; "-" is standard input. The files are taken for
/// tests of `group`, which is a group of input.yaml or of the problem's tests. Without one, a file
/// of the problem is taken for the test that it is, and any other keeps only the general bounds.
/// Throws UserError if the problem has no validator, or for a file that cannot be read.
std::vector<std::optional<InputFault>> validate_inputs(Toolchain& toolchain, const Problem& problem,
                                                       const std::vector<std::string>& paths,
                                                       const std::string& group);

}  // namespace gavel
