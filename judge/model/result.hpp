#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "judge/base/blob.hpp"
#include "judge/model/verdict.hpp"

namespace gavel {

/// One submission on one test. Of a secret test a contestant may see `verdict`, the times,
/// `memory` and `team_message`, and nothing else.
struct TestResult {
  std::string name;
  Verdict verdict = Verdict::JE;
  Duration cpu{};
  Duration wall{};
  Bytes memory = 0;
  std::optional<double> score;
  /// Its time was so near the limit that it was run again; the best run counts.
  bool borderline = false;
  /// Why: "line 2, token 5: expected 300., got 200.", "killed by SIGSEGV". Arbitrary bytes.
  std::string message;
  std::string team_message;
  /// Of a failed test only: the start of the program's stderr, and a few lines of the answer and
  /// of the output, both from line `excerpt_line` on, around the first difference.
  std::string error_output;
  std::string answer_excerpt;
  std::string output_excerpt;
  std::size_t excerpt_line = 1;
  /// All that the program printed, if `RunOptions::keep_output` asked for it.
  std::optional<Blob> output;
  /// Of an interactive problem, if `RunOptions::keep_dialogue` asked for it: the lines that were
  /// exchanged, the interactor's after '<' and the program's after '>'.
  std::string dialogue;
  /// As `Test::sample` and `Test::full_feedback`: the contestant may see all of this result.
  bool sample = false;
  bool full_feedback = false;
  /// Of a failed test with full feedback: the first lines of its input.
  std::string input_excerpt;
};

struct GroupResult {
  std::string name;
  std::optional<Verdict> verdict;  ///< Absent if it was not run, for want of a prerequisite.
  double score = 0;
  std::optional<double> max_score;
};

enum class Status { Graded, Missing, Unreadable, Ambiguous };

/// One submission on one problem.
struct Result {
  std::string problem;
  std::string submission;
  std::string language;
  Status status = Status::Graded;
  std::optional<Verdict> verdict;  ///< Present exactly when graded.
  std::optional<double> score;     ///< Present for a scored problem.
  std::optional<double> max_score;
  std::vector<GroupResult> groups;  ///< All but the root, a parent before its subgroups.
  std::string compile_log;
  /// Why it was not graded, or the cause of a JE. For the jury's eyes.
  std::string message;
  std::vector<TestResult> tests;  ///< In judging order; those not run are left out.
  std::size_t test_count = 0;     ///< How many there are, run or not.
  Duration time_limit{};          ///< With the language's factor.
  Bytes memory_limit = 0;
};

/// Null if no test failed.
inline const TestResult* first_failure(const Result& result) {
  const auto found = std::ranges::find_if(
      result.tests, [](const TestResult& test) { return test.verdict != Verdict::AC; });
  return found == result.tests.end() ? nullptr : &*found;
}

/// A score or a mark, as people read it: whole, but without the noise of rounding.
inline std::string format_score(double score) { return fmt::format("{:.10g}", score); }

/// A valid input on which a submission fails.
struct Counterexample {
  Verdict verdict = Verdict::WA;
  std::string input;
  std::string answer;
  std::string output;
  std::string message;  ///< As `TestResult::message`: for the jury's eyes.
  std::uint64_t seed = 0;
  bool shrunk = false;
  /// Names the cause, with FILE:LINE where that is known. The program's author may see it.
  std::string diagnosis;
  std::string dialogue;          ///< As `TestResult::dialogue`.
  bool format_inferred = false;  ///< The input follows a format that was inferred from the tests.
};

}  // namespace gavel
