#include "judge/running/problem_type.hpp"

#include <algorithm>
#include <array>

namespace gavel {

extern const ProblemType kUnitTest, kOutputOnly, kCommunicationWithChecker, kCommunication,
    kInteractiveWithChecker, kInteractive, kBatch;

const ProblemType& type_of(const Problem& problem) {
  // The first that fits is taken, and the last fits every problem.
  static constexpr std::array kTypes = {&kUnitTest,
                                        &kOutputOnly,
                                        &kCommunicationWithChecker,
                                        &kCommunication,
                                        &kInteractiveWithChecker,
                                        &kInteractive,
                                        &kBatch};
  return **std::ranges::find_if(kTypes,
                                [&](const ProblemType* type) { return type->fits(problem); });
}

}  // namespace gavel
