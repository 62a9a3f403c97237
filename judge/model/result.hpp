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
/// `memory`, `spacing_credit` and `team_message`, and nothing else.
struct TestResult {
  std::string name;
  Verdict verdict = Verdict::JE;
  Duration cpu{};
  Duration wall{};
  Bytes memory = 0;
  std::optional<double> score;
  /// Its time was so near the limit that it was run again; the best run counts.
  bool borderline = false;
  bool stopped = false;  ///< It was ended for its time, so its real time is unknown.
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
  /// Present if the problem counts spacing, and the output is right apart from it: the share of the
  /// test's worth that it earns. The verdict is AC if that is 1, and otherwise WA.
  std::optional<double> spacing_credit;
  /// If `RunOptions::try_other_comparisons` asked for it: those of "exact", "words", "any_spacing"
  /// and "prompts" that accept the output. Absent if the built-in comparison did not decide.
  std::optional<std::vector<std::string>> accepted_by;
};

/// A record's one list of fields. The workers' JSON, the cache's records and the database's columns
/// all follow from it, so a name never changes. A new column also needs a migration.
void describe(auto& field, TestResult& test) {
  field("name", test.name);
  field("verdict", test.verdict);
  field("cpu_us", test.cpu);
  field("wall_us", test.wall);
  field("memory", test.memory);
  field("score", test.score);
  field("borderline", test.borderline);
  field("stopped", test.stopped);
  field("message", test.message);
  field("team_message", test.team_message);
  field("error_output", test.error_output);
  field("answer_excerpt", test.answer_excerpt);
  field("output_excerpt", test.output_excerpt);
  field("excerpt_line", test.excerpt_line);
  field("output", test.output);
  field("dialogue", test.dialogue);
  field("sample", test.sample);
  field("full_feedback", test.full_feedback);
  field("input_excerpt", test.input_excerpt);
  field("spacing_credit", test.spacing_credit);
  field("accepted_by", test.accepted_by);
}

/// The verdict in words, or "right apart from spacing".
inline std::string_view outcome_of(const TestResult& test) {
  return test.spacing_credit ? "right apart from spacing" : name_of(test.verdict);
}

struct GroupResult {
  std::string name;
  std::optional<Verdict> verdict;  ///< Absent if it was not run, for want of a prerequisite.
  double score = 0;
  std::optional<double> max_score;
};

void describe(auto& field, GroupResult& group) {
  field("name", group.name);
  field("verdict", group.verdict);
  field("score", group.score);
  field("max_score", group.max_score);
}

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
  /// Why the submission was not graded, or the cause of a JE. Only the jury may see it.
  std::string message;
  std::vector<TestResult> tests;  ///< In judging order; those not run are left out.
  std::size_t test_count = 0;     ///< How many there are, run or not.
  Duration time_limit{};          ///< With the language's factor.
  Bytes memory_limit = 0;
};

void describe(auto& field, Result& result) {
  field("problem", result.problem);
  field("submission", result.submission);
  field("language", result.language);
  field("verdict", result.verdict);
  field("score", result.score);
  field("max_score", result.max_score);
  field("groups", result.groups);
  field("compile_log", result.compile_log);
  field("message", result.message);
  field("tests", result.tests);
  field("test_count", result.test_count);
  field("time_limit_us", result.time_limit);
  field("memory_limit", result.memory_limit);
}

/// Null if no test failed.
inline const TestResult* first_failure(const Result& result) {
  const auto found = std::ranges::find_if(
      result.tests, [](const TestResult& test) { return test.verdict != Verdict::AC; });
  return found == result.tests.end() ? nullptr : &*found;
}

/// Whether spacing is all that is wrong with a submission, and something is.
inline bool fails_only_by_spacing(const Result& result) {
  return result.verdict == Verdict::WA && result.tests.size() == result.test_count &&
         std::ranges::all_of(result.tests, [](const TestResult& test) {
           return test.verdict == Verdict::AC || test.spacing_credit;
         });
}

/// Formats a score or a mark with ten significant digits, which hides floating-point errors.
inline std::string format_score(double score) { return fmt::format("{:.10g}", score); }

/// A valid input on which a submission fails.
struct Counterexample {
  Verdict verdict = Verdict::WA;
  std::string input;
  std::string answer;
  std::string output;
  std::string message;  ///< As `TestResult::message`. Only the jury may see it.
  std::uint64_t seed = 0;
  bool shrunk = false;
  /// Names the cause, with FILE:LINE where that is known. The program's author may see it.
  std::string diagnosis;
  std::string dialogue;          ///< As `TestResult::dialogue`.
  bool format_inferred = false;  ///< The input follows a format that was inferred from the tests.
};

void describe(auto& field, Counterexample& example) {
  field("verdict", example.verdict);
  field("input", example.input);
  field("answer", example.answer);
  field("output", example.output);
  field("message", example.message);
  field("seed", example.seed);
  field("shrunk", example.shrunk);
  field("diagnosis", example.diagnosis);
  field("dialogue", example.dialogue);
  field("format_inferred", example.format_inferred);
}

}  // namespace gavel
