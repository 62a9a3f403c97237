#pragma once

#include "judge/grading/engine.hpp"
#include "tests/support/paths.hpp"

namespace gavel::testing {

/// The real sandbox and compilers, shared by the tests of one program.
inline Engine& shared_engine() {
  static Engine engine(SandboxOptions::from_environment(), shared_cache());
  return engine;
}

/// A program of one file.
inline Program source(const std::string& name, const std::string& text) {
  return {.name = name, .files = {{name, Blob::of_text(text)}}};
}

}  // namespace gavel::testing
