#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "judge/grading/grader.hpp"

namespace gavel {

/// What happened at one block or one comparison of a program. The hooks write these records to
/// stderr as they lie in memory, and end with one whose place is 0 and whose count is the stack's
/// depth in bytes.
struct TracePoint {
  enum Outcome : std::uint8_t {
    Less = 1,
    Equal = 2,
    Greater = 4,
    JustLess = 8,  ///< By 1, or for reals by a millionth.
    JustGreater = 16,
    LargeTie = 32,  ///< Equal, and above a million.
  };

  std::uint64_t place = 0;
  std::uint64_t count = 0;
  std::uint64_t outcomes = 0;  ///< Bits of `Outcome`; 0 for a block.
  std::uint64_t ties = 0;
  std::uint64_t largest = 0;  ///< The largest magnitude that both operands had.
  std::uint64_t gap = 0;      ///< The smallest difference other than 0; 0 if there was none.
};

/// One run of a traced program.
struct Trace {
  bool ended_well = false;
  bool out_of_time = false;
  Blob output;
  Duration cpu{};
  /// Those in the program's own functions. The standard library's say little about an input.
  std::vector<TracePoint> points;
  /// All blocks and comparisons that ran, the library's too: a measure of time without noise. It is
  /// 0 if the run was not traced.
  std::uint64_t steps = 0;
  Bytes stack = 0;
};

/// A solution that is built to count what it does. It runs in the sandbox like any submission, and
/// never gives a verdict. Safe to share between threads. The grader must outlive it.
class TracedProgram {
 public:
  enum class Method {
    Compiled,   ///< C and C++, with -fsanitize-coverage.
    Rewritten,  ///< Python's main file, on inputs that are small enough to afford it.
    None,       ///< Other languages run as usual, and their traces hold only the output.
  };

  static Method method_for(const Language& language);

  /// Compiles, or takes the build from the cache. Throws LanguageError.
  TracedProgram(const Grader& grader, const Program& program, Role role);

  /// False if it does not compile. It must not be run then.
  bool built() const { return executable_.has_value(); }
  Method method() const { return method_; }

  /// Runs on `test.input` for at most `cpu`. Tracing makes a program several times slower.
  Trace run(const Test& test, Duration cpu) const;

 private:
  void read_points(const std::string& error_output, Trace& trace) const;

  const Grader& grader_;
  Method method_;
  std::optional<Executable> executable_;
  std::map<std::uint64_t, std::uint64_t> library_functions_;  ///< Each one's start, by its end.
};

}  // namespace gavel
