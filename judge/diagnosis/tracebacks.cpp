#include <algorithm>
#include <map>
#include <span>

#include "judge/base/text.hpp"
#include "judge/diagnosis/reports.hpp"
#include "judge/running/sanitizers/report_text.hpp"

namespace gavel {
namespace {

using ReportLines = std::span<const std::string>;

/// What a runtime printed when a program failed.
struct Traceback {
  std::string cause;
  ReportLines frames;
  bool innermost_last = false;
};

bool is_indented(const std::string& line) {
  return line.starts_with(' ') || line.starts_with('\t');
}

/// The lines from the last one that holds `marker`; none if no line does.
ReportLines from_last(ReportLines lines, std::string_view marker) {
  const auto found = std::find_if(lines.rbegin(), lines.rend(),
                                  [&](const std::string& line) { return holds(line, marker); });
  return found == lines.rend() ? ReportLines() : lines.last(found - lines.rbegin() + 1);
}

std::optional<Traceback> python_traceback(ReportLines lines) {
  lines = from_last(lines, "Traceback (most recent call last)");
  if (lines.empty()) return std::nullopt;
  const auto cause = std::ranges::find_if_not(lines.subspan(1), is_indented);
  if (cause == lines.end()) return std::nullopt;
  return Traceback{*cause, {lines.begin(), cause}, true};
}

/// Java, Kotlin and JavaScript print the exception, and then lines that begin with "at".
std::optional<Traceback> at_traceback(ReportLines lines) {
  const auto is_frame = [](const std::string& line) {
    return line.starts_with("\tat ") || line.starts_with("    at ");
  };
  if (const ReportLines root = from_last(lines, "Caused by: "); !root.empty()) lines = root;
  const auto frame = std::ranges::find_if(lines, is_frame);
  if (frame == lines.end() || frame == lines.begin()) return std::nullopt;
  std::string_view cause = *(frame - 1);
  if (holds(cause, "Exception in thread \"")) cause = text_after(cause, "\" ");
  if (cause.starts_with("Caused by: ")) cause = text_after(cause, ": ");
  return Traceback{std::string(cause), {frame, lines.end()}};
}

/// Mono puts an inner exception behind the outer one's message, and its frames first.
std::optional<Traceback> mono_traceback(ReportLines lines) {
  constexpr std::string_view kMarker = "FATAL UNHANDLED EXCEPTION: ";
  lines = from_last(lines, kMarker);
  if (lines.empty()) return std::nullopt;
  std::string_view cause = text_after(lines[0], kMarker);
  while (holds(cause, " ---> ")) cause = text_after(cause, " ---> ");
  return Traceback{std::string(cause), lines};
}

std::optional<Traceback> rust_traceback(ReportLines lines) {
  if (!from_last(lines, "has overflowed its stack").empty()) return Traceback{"stack overflow"};
  lines = from_last(lines, " panicked at ");
  if (lines.size() < 2) return std::nullopt;
  // Before Rust 1.73 the message stood in quotes on the same line.
  const std::string_view quoted = text_between(lines[0], "panicked at '", "', ");
  return Traceback{quoted.empty() ? lines[1] : std::string(quoted), lines};
}

std::optional<Traceback> go_traceback(ReportLines lines) {
  for (const char* marker : {"fatal error: ", "panic: "}) {
    const ReportLines report = from_last(lines, marker);
    if (report.empty() || from_last(report, "goroutine ").empty()) continue;
    return Traceback{replaced(text_after(report[0], marker), "runtime error: ", ""), report};
  }
  return std::nullopt;
}

std::optional<Traceback> pascal_traceback(ReportLines lines) {
  if (const ReportLines report = from_last(lines, "An unhandled exception occurred");
      report.size() > 1) {
    return Traceback{report[1], report};
  }
  lines = from_last(lines, "Runtime error ");
  if (lines.empty()) return std::nullopt;
  static const std::map<std::string, std::string> kMeanings = {
      {"2", "file not found"},
      {"106", "the input has no valid number here"},
      {"200", "division by zero"},
      {"201", "range check error: an index or a value is outside its type's range"},
      {"202", "stack overflow"},
      {"203", "out of memory"},
      {"207", "invalid floating-point operation"},
      {"208", "division by zero"},
      {"215", "arithmetic overflow"},
      {"216", "access through an invalid pointer"},
      {"227", "assertion failed"}};
  const std::string code(text_between(lines[0], "Runtime error ", " "));
  const auto meaning = kMeanings.find(code);
  return Traceback{meaning == kMeanings.end() ? "runtime error " + code : meaning->second, lines};
}

std::optional<Traceback> hook_traceback(ReportLines lines) {
  lines = from_last(lines, "gavel: out of time");
  return lines.empty() ? std::nullopt : std::optional(Traceback{"still running", lines});
}

Finding::Kind kind_of_cause(const std::string& cause) {
  const auto mentions = [&](std::initializer_list<const char*> signs) {
    return std::ranges::any_of(signs, [&](const char* sign) { return holds(cause, sign); });
  };
  if (cause == "still running") return Finding::Kind::OutOfTime;
  if (mentions({"stack overflow", "StackOverflow", "call stack size"})) {
    return Finding::Kind::StackOverflow;
  }
  return mentions({"MemoryError", "out of memory"}) ? Finding::Kind::OutOfMemory
                                                    : Finding::Kind::Crash;
}

}  // namespace

std::optional<Finding> read_traceback(std::string_view error_output, const SourceMap& sources) {
  const std::vector<std::string> lines = split(error_output, '\n');
  for (const auto reader : {hook_traceback, python_traceback, rust_traceback, go_traceback,
                            pascal_traceback, mono_traceback, at_traceback}) {
    const std::optional<Traceback> traceback = reader(lines);
    if (!traceback) continue;
    Finding finding{kind_of_cause(traceback->cause), traceback->cause};
    if (holds(finding.cause, "EOFError") || finding.cause.ends_with("NoSuchElementException")) {
      finding.cause += " (it may be reading past the end of the input)";
    }
    for (const std::string& frame : traceback->frames) {
      const std::optional<SourceLine> place = sources.find(frame);
      if (place && (finding.stack.empty() || finding.stack.back() != *place)) {
        finding.stack.push_back(*place);
      }
    }
    if (traceback->innermost_last) std::ranges::reverse(finding.stack);
    return finding;
  }
  return std::nullopt;
}

}  // namespace gavel
