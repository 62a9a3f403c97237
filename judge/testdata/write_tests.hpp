#pragma once

#include "judge/model/problem.hpp"

namespace gavel {

/// Counts of files.
struct WrittenTests {
  std::size_t written = 0;
  std::size_t unchanged = 0;
  std::size_t removed = 0;
};

/// Writes each test as NAME.in and NAME.ans below `folder`, and removes those that it wrote earlier
/// and that are tests no longer. The list in `folder/.generated` says which files are its own; if
/// any other is in the way, it throws UserError and changes nothing. Call `make_tests` first.
WrittenTests write_tests(const Problem& problem, const fs::path& folder);

/// Likewise for the starter code of the problem's function. Returns how many files that has.
std::size_t write_starter_files(const Problem& problem, const fs::path& folder);

}  // namespace gavel
