#pragma once

#include <string>
#include <vector>

namespace gavel {

/// A line of a submission, in a file that is named as its author named it.
struct SourceLine {
  std::string file;
  int line = 0;
  std::string text;

  bool operator==(const SourceLine& other) const = default;
};

/// One thing that a sanitizer, a runtime or a compiler says about a program.
struct Finding {
  enum class Kind {
    UndefinedBehaviour,  ///< In C or C++; the plain build may do anything instead.
    Crash,               ///< An exception, a failed assertion or a failed check of the runtime.
    Leak,
    /// The next four may be due to the checks, which take time, stack and memory of their own.
    StackOverflow,
    OutOfMemory,
    OutOfTime,
    TooMuchOutput,
    Warning,
  };

  Kind kind = Kind::Crash;
  std::string cause;  ///< "index 5 of a vector of size 5".
  /// Where it happened, then the calls that led there. It holds only the submission's own lines.
  std::vector<SourceLine> stack;
};

/// "main.cpp:12: index 5 of a vector of size 5", or the cause alone if no line is known.
inline std::string to_string(const Finding& finding) {
  if (finding.stack.empty()) return finding.cause;
  const SourceLine& place = finding.stack.front();
  return place.file + ':' + std::to_string(place.line) + ": " + finding.cause;
}

}  // namespace gavel
