#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "judge/grading/prepare.hpp"
#include "judge/model/result.hpp"

namespace gavel {

struct RunOptions {
  /// Replaces the problem's time limit. The language's factor still applies.
  std::optional<Duration> time_limit;
  /// Lets the program run on to this multiple of the limit, to learn how slow it is. It is still
  /// TLE past the limit.
  double overtime = 1;
  /// Runs again a program that ends just past the limit.
  bool rerun_borderline = true;
  bool keep_output = false;
  /// Fills in `TestResult::dialogue`. That slows each exchange, so it is not for official verdicts.
  bool keep_dialogue = false;
  bool try_other_comparisons = false;  ///< Fills in `TestResult::accepted_by`.
  /// Takes the result from the cache if program, test, limits and checker are unchanged.
  bool reuse_results = false;
  /// Ends the work early; the result then means nothing.
  std::stop_token stop;
};

struct GradeOptions {
  Role role = Role::Contestant;
  /// Runs also the tests that the verdict and the score no longer depend on.
  bool all_tests = false;
  /// Runs only the tests or folders of tests with these names, and gives no score.
  std::vector<std::string> only;
  /// Spreads the tests over the cores. Turn it off when grading many submissions at once.
  bool parallel = true;
  RunOptions run;
  /// Called on the calling thread, in judging order, for each test that enters the result.
  std::function<void(const TestResult&)> on_test;
};

/// The tests that `GradeOptions::only` chooses; all of them for no names. Throws UserError if a
/// name matches none.
std::vector<const Test*> chosen_tests(const Problem& problem,
                                      const std::vector<std::string>& names);

/// Judges programs on single tests by the rules of one problem, whatever its type. Safe to share
/// between threads. The problem must outlive it. A checker that fails gives JE; a fault of the host
/// is a HostError.
class Grader {
 public:
  /// Compiles the checkers. Throws UserError if they or their arguments are unusable.
  Grader(Engine& engine, const Problem& problem);
  ~Grader();

  Engine& engine() const;
  const Problem& problem() const;

  /// Compiles with the problem's included files. Breaking its rules on size or language is a
  /// compile error. Throws LanguageError.
  Compilation compile(const Program& submission, Role role) const;

  /// One test, which needs an input and an answer but need not be one of the problem's.
  TestResult run_test(const Executable& executable, const Test& test,
                      const RunOptions& options = {}) const;

  /// Runs on `test.input` and checks nothing: AC means that the program ended well. Keeps the
  /// output and stderr. For an interactive problem the input is simply its stdin.
  TestResult run_unchecked(const Executable& executable, const Test& test,
                           const RunOptions& options = {}) const;

  /// Checks an output as if a program had printed it. Not for interactive problems.
  TestResult check_output(const Test& test, const Blob& output) const;

 private:
  friend class PreparedGrader;
  struct State;
  std::unique_ptr<State> state_;
};

/// The grader of a prepared problem, which can also judge a submission on all the problem's tests.
class PreparedGrader : public Grader {
 public:
  PreparedGrader(Engine& engine, const PreparedProblem& prepared)
      : Grader(engine, prepared.problem()), prepared_(prepared) {}

  const PreparedProblem& prepared() const { return prepared_; }

  /// The result that running the tests in order would give. Throws LanguageError.
  Result grade(const Program& submission, const GradeOptions& options = {}) const;

  /// A hash of all that a result depends on, apart from the submission.
  std::string fingerprint() const;

 private:
  const PreparedProblem& prepared_;
};

}  // namespace gavel
