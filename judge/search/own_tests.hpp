#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/search/stress.hpp"

namespace gavel {

/// One of the problem's own tests, with its input and answer, and how a submission fails it.
struct FailedTest {
  Test test;
  TestResult result;
};

/// Runs a submission on the problem's own tests of `options.group`, the smallest first, up to the
/// first that it fails. The arguments must outlive it.
class OwnTests {
 public:
  /// `jury_reference` makes the answers that tests lack. Without it, the grader's reference does so
  /// within the time limit, since it may be a brute force.
  OwnTests(const Grader& grader, const std::optional<Program>& jury_reference,
           const Executable& submission, const StressOptions& options);

  /// Tries the tests that are files.
  std::optional<FailedTest> try_stored();
  /// Makes the other tests, which may take long, and tries them.
  std::optional<FailedTest> try_generated();

  std::size_t tried() const { return tried_; }
  /// What kept tests from being tried, one sentence each.
  const std::vector<std::string>& notes() const { return notes_; }

 private:
  std::optional<FailedTest> first_failed(std::vector<Test> tests);
  std::vector<Test> in_group(std::vector<Test> tests) const;
  Problem as_the_jury_has_it() const;
  void complete_with_given_reference(std::vector<Test>& tests);

  const Grader& grader_;
  const std::optional<Program>& jury_reference_;
  const Executable& submission_;
  const StressOptions& options_;
  std::optional<Duration> time_limit_;
  std::size_t tried_ = 0;
  std::vector<std::string> notes_;
};

}  // namespace gavel
