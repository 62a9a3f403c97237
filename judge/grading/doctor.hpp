#pragma once

#include <string>
#include <vector>

#include "judge/grading/engine.hpp"
#include "judge/model/checkup.hpp"

namespace gavel {

/// Which protections are in force, and whether a program that tries to pass each is held back.
std::vector<Checkup> check_protections(Engine& engine);
/// Compiles and runs a small program in each language.
std::vector<Checkup> check_languages(Engine& engine, const Progress& progress = {});

/// Says so if this process's hard limit keeps a stack from growing to `memory`.
std::optional<Diagnostic> stack_limit_warning(Bytes memory);

}  // namespace gavel
