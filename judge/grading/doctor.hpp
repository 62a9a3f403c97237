#pragma once

#include <string>
#include <vector>

#include "judge/grading/engine.hpp"
#include "judge/model/checkup.hpp"

namespace gavel {

/// Reports which protections are in force. Each is tested with a program that tries to break it.
std::vector<Checkup> check_protections(Engine& engine);
/// Compiles and runs a small program in each language.
std::vector<Checkup> check_languages(Engine& engine, const Progress& progress = {});

/// A warning if this process's hard limit keeps a stack from growing to `memory`.
std::optional<Diagnostic> stack_limit_warning(Bytes memory);

}  // namespace gavel
