#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <vector>

#include "judge/authoring/harden/context.hpp"

namespace gavel {

/// A solution that ought to pass, and how it does on the problem's tests.
struct MeasuredSolution {
  struct Failure {
    Test test;
    Verdict verdict = Verdict::WA;
  };

  const Program* program = nullptr;
  Executable executable;

  const Test* slowest_test = nullptr;  ///< Null until a test has been run.
  Duration most_time{};
  const Test* hungriest_test = nullptr;
  Bytes most_memory = 0;
  Duration total_time{};
  std::optional<Failure> failed_test;
  std::optional<Failure> failed_input;  ///< The smallest new input that it fails.
};

/// The accepted solutions, or the one solution whose worst case is wanted. Safe to share between
/// threads.
class SolutionSet {
 public:
  /// Compiles the problem's accepted solutions, or else its reference.
  explicit SolutionSet(HardenContext& context);
  SolutionSet(HardenContext& context, const Program& program, Executable executable);

  const std::vector<MeasuredSolution>& all() const { return solutions_; }
  /// Takes away the solutions that compile to this executable.
  void remove(const Executable& executable);

  /// Runs each solution on the problem's tests, the largest first.
  void measure(Deadline deadline);
  /// Runs a solution on a test with an answer, once however often it is asked.
  TestResult result_on(std::size_t solution, const Test& test);
  /// The least time that a solution has taken on the test, or a guess from its size.
  Duration usual_time(const Test& test);

  /// Whether every solution passes a new input with a margin. A solution's failure is ignored if
  /// the solution already fails in that way on the problem's tests.
  bool pass_safely(const Test& test);
  /// Records that the reference fails on a valid input, if it is one of these solutions.
  void blame_reference(Test test);

 private:
  /// Runs the solution again, since the machine may have caused its failure. AC if it passes now.
  Verdict confirmed_verdict(std::size_t solution, const Test& test);
  void record_failure(std::size_t solution, const Test& test, Verdict verdict);

  HardenContext& context_;
  std::vector<MeasuredSolution> solutions_;
  std::mutex mutex_;
  std::map<std::pair<std::string, std::string>, TestResult> results_;  ///< By test and executable.
};

}  // namespace gavel
