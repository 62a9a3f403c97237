#pragma once

#include <vector>

#include "judge/testdata/test_maker.hpp"

namespace gavel {

/// Makes tests' missing inputs and answers, and caches them under keys that hold all that they
/// depend on.
class CachedMaker {
 public:
  CachedMaker(Toolchain& toolchain, const Problem& problem)
      : cache_(toolchain.cache()), maker_(toolchain, problem) {}

  TestMaker& maker() { return maker_; }

  /// Compiles in parallel all programs that these tests need, so that no test waits for a compiler.
  void compile_for(const std::vector<Test*>& tests, int jobs);
  /// Gives the test a valid input and an answer. Throws UserError.
  void complete(Test& test);
  /// Stores a test that was made, validated and answered elsewhere, for `complete` to find.
  void remember(const Test& test);

 private:
  void make_input(Test& test);
  void validate(const Test& test);
  void make_answer(Test& test);

  Cache& cache_;
  TestMaker maker_;
};

}  // namespace gavel
