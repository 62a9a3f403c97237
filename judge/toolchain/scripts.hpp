#pragma once

#include "judge/toolchain/sources.hpp"

namespace gavel {

/// The files of a program with `build` and `run` scripts, or of a single shell script, with the
/// scripts made fit for the kernel to execute. `units` names `build` if there is one.
Sources arrange_scripts(const std::vector<NamedBlob>& files);

/// Whether `run` seems to look for its files in the working folder, not beside itself.
bool runs_in_own_folder(const NamedBlob& run);

}  // namespace gavel
