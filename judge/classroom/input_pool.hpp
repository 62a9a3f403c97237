#pragma once

#include <mutex>
#include <vector>

#include "judge/grading/grader.hpp"

namespace gavel {

struct PoolInput {
  Test test;  ///< With its input and answer. It has a name only if it is one of the problem's.
  bool format_inferred = false;
};

/// The tiny inputs on which a class's wrong programs are compared: the problem's smallest tests
/// and, if it has a reference, new inputs from its spec, its generators or an inferred format. They
/// depend on the problem alone. Safe to share between threads. The grader must outlive it.
class InputPool {
 public:
  explicit InputPool(const PreparedGrader& grader) : grader_(grader) {}

  /// The shortest first. The first call makes them, or takes them from the cache.
  const std::vector<PoolInput>& inputs() const;

 private:
  const PreparedGrader& grader_;
  mutable std::once_flag made_;
  mutable std::vector<PoolInput> inputs_;
};

}  // namespace gavel
