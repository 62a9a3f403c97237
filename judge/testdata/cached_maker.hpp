#pragma once

#include <vector>

#include "judge/testdata/test_maker.hpp"

namespace gavel {

/// Makes what tests lack, and remembers it under keys that hold all that it depends on.
class CachedMaker {
 public:
  CachedMaker(Toolchain& toolchain, const Problem& problem)
      : cache_(toolchain.cache()), maker_(toolchain, problem) {}

  TestMaker& maker() { return maker_; }

  /// Compiles the programs that the tests need side by side, not each when its first test comes.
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
