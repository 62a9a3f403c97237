#pragma once

#include <cstdlib>

#include <fmt/format.h>

#include "tests/end_to_end/formats/judging.hpp"
#include "tests/support/judging.hpp"
#include "tests/support/paths.hpp"

namespace gavel::testing {

/// The outcome, as in `Outcomes`, of a Python program that has read `n` and then runs `code`.
inline std::string outcome_of(const fs::path& problem, const std::string& code) {
  ::setenv("GAVEL_CACHE_DIR", shared_cache().c_str(), 1);
  const Result result = grade(load_problem(problem), source("a.py", "n = int(input())\n" + code));
  return std::string(code_of(result.verdict.value())) +
         (result.score ? fmt::format(" {:.6g}", *result.score) : "");
}

/// Code for `outcome_of` that prints twice `n`, except for these inputs.
inline std::string wrong_on(const std::string& inputs) {
  return "print(0 if n in [" + inputs + "] else 2 * n)";
}

/// The message with which loading fails.
inline std::string refusal_of(const fs::path& problem) {
  try {
    load_problem(problem);
  } catch (const UserError& error) {
    return to_string(error.diagnostic());
  }
  return "it loads";
}

}  // namespace gavel::testing
