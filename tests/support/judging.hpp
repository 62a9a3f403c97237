#pragma once

#include <ostream>

#include "judge/grading/grader.hpp"
#include "tests/support/engine.hpp"

// Problems made in memory, for tests of the grader and of what lies below it.
namespace gavel {

inline void PrintTo(Verdict verdict, std::ostream* out) { *out << code_of(verdict); }

}  // namespace gavel

namespace gavel::testing {

inline Test test_of(const std::string& name, const std::string& input, const std::string& answer) {
  return {.name = name, .input = Blob::of_text(input), .answer = Blob::of_text(answer)};
}

/// One test, and limits that no honest little program comes near.
inline Problem problem_of(const std::string& input, const std::string& answer) {
  return {.id = "test",
          .limits = {.time = from_seconds(10), .memory = 256 * kMiB},
          .tests = {test_of("secret/1", input, answer)}};
}

/// A C program whose main() holds `body`, with the usual headers.
inline Program c_program(const std::string& body, const std::string& globals = "") {
  std::string text;
  for (const char* header :
       {"assert", "pthread", "signal", "stdio", "stdlib", "string", "time", "unistd"}) {
    text += std::string("#include <") + header + ".h>\n";
  }
  return source("main.c",
                text + globals + "\nint main(int argc, char** argv) {\n" + body + "\n}\n");
}

/// A statement for `c_program` that never ends within any test's limit.
inline const std::string kSpin = "while (clock() < 30 * CLOCKS_PER_SEC) {}";

inline Result grade(const Problem& problem, const Program& submission,
                    const GradeOptions& options = {}, Engine& engine = shared_engine()) {
  return PreparedGrader(engine, prepare_problem(engine, problem)).grade(submission, options);
}

/// The verdict, followed by all that explains it: "WA line 1, token 1: ...".
inline std::string summary_of(const Result& result) {
  std::string text(code_of(result.verdict.value()));
  if (result.verdict == Verdict::AC) return text;
  if (result.tests.empty()) return text + ' ' + result.compile_log;
  return text + ' ' + result.tests.back().message + result.tests.back().error_output;
}

}  // namespace gavel::testing
