#include <algorithm>

#include <fmt/format.h>

#include "judge/base/text.hpp"
#include "judge/running/sanitizers/report_text.hpp"
#include "judge/running/sanitizers/sanitizers.hpp"

namespace gavel {
namespace {

using FindingKind = Finding::Kind;

Finding undefined(const std::string& cause) { return {FindingKind::UndefinedBehaviour, cause}; }

/// A checked build fills variables with bytes 0xfe, and new memory with 0xbe, before they are set.
bool shows_filler(std::string_view text) {
  return std::ranges::any_of(
      std::initializer_list<const char*>{"-16843010", "-72340172838076674", "fefefefe",
                                         "-1094795586", "bebebebe"},
      [&](const char* filler) { return holds(text, filler); });
}

std::string ubsan_cause(std::string_view message) {
  if (holds(message, "out of bounds for type")) {
    const std::string_view type = text_between(message, "type '", "'");
    const std::string_view size = text_between(type, "[", "]");
    const std::string_view index = text_between(message, "index ", " ");
    return parse_integer(size) ? fmt::format("index {} of an array of size {}", index, size)
                               : fmt::format("index {} is out of the array's bounds", index);
  }
  if (message.starts_with("signed integer overflow")) {
    return fmt::format("signed overflow: {} does not fit in {}",
                       text_between(message, ": ", " cannot"),
                       text_between(message, "type '", "'"));
  }
  if (holds(message, "value-returning function")) {
    return "missing return: this function reaches its end without returning a value";
  }
  if (holds(message, "is not a valid value for type 'bool'"))
    return "an uninitialised bool is read";
  return std::string(message);
}

/// From libstdc++'s debug mode. `report` is its whole text, on one line.
std::string container_cause(std::string_view report) {
  const std::string_view error = text_between(report, "Error: ", ". Objects involved");
  std::string_view container = text_between(report, "type = std::debug::", "<");
  if (container.empty()) container = "container";
  if (holds(error, "out-of-bounds index")) {
    return fmt::format("index {} of a {} of size {}", text_between(error, "index ", ","), container,
                       text_between(error, "holds ", " "));
  }
  std::string cause = replaced(error, "an empty container", fmt::format("an empty {}", container));
  cause = replaced(cause, "a singular iterator",
                   "a dangling iterator (its container has changed, or it was never set)");
  if (holds(error, "irreflexive")) cause += ": a comparison must say false for equal elements";
  return cause;
}

/// From libstdc++'s cheaper assertions, which name only a function and a condition.
std::string library_assertion_cause(std::string_view line) {
  const std::string_view condition = text_between(line, "Assertion '", "' failed");
  const char* container = holds(line, "basic_string") ? "string" : "container";
  if (holds(condition, "empty()"))
    return fmt::format("access to an element of an empty {}", container);
  if (holds(condition, "size()")) return fmt::format("index out of the bounds of a {}", container);
  return fmt::format("the standard library requires {} here", condition);
}

/// Why the program called abort(), from what it printed just before.
Finding abort_finding(std::string_view before) {
  const std::string flat = joined(split_words(before), " ");
  if (holds(flat, "Objects involved in the operation")) return undefined(container_cause(flat));
  if (holds(flat, "Assertion '") && holds(flat, "/include/c++/")) {
    return undefined(library_assertion_cause(flat));
  }
  if (holds(before, "Assertion `")) {
    return {FindingKind::Crash,
            fmt::format("assertion failed: {}", text_between(before, "Assertion `", "' failed"))};
  }
  if (holds(before, "terminate called after throwing")) {
    const std::string_view what = trimmed(text_between(before, "what():", "\n"));
    return {FindingKind::Crash,
            fmt::format("uncaught exception {}{}{}", text_between(before, "instance of '", "'\n"),
                        what.empty() ? "" : ": ", what)};
  }
  return {FindingKind::Crash, "abort() is called"};
}

/// "the array 'a'", "a block of 20 bytes": what a bad access was next to.
std::string object_in(std::string_view report) {
  const std::size_t arrow = report.find("<== Memory access");
  if (arrow != std::string_view::npos) {
    const std::string_view name = text_between(report.substr(report.rfind('\n', arrow)), "'", "'");
    if (name != "<unknown>") return fmt::format("'{}'", name);
  }
  if (holds(report, "global variable '")) {
    return fmt::format("'{}'", text_between(report, "global variable '", "'"));
  }
  // Only the size is read, since the words before it depend on the sanitizer's version.
  const std::size_t end = report.find("-byte region");
  if (end == std::string_view::npos) return "an array";
  const std::size_t start = report.rfind(' ', end) + 1;
  const std::string_view size = report.substr(start, end - start);
  return parse_integer(size) ? fmt::format("a block of {} bytes", size) : "an array";
}

/// `report` runs from AddressSanitizer's name for the error to the end of stderr.
Finding asan_finding(std::string_view report, std::string_view before) {
  const std::string_view error = report.substr(0, report.find_first_of(" :\n"));
  const char* access = holds(report, "WRITE") ? "write" : "read";
  if (error == "ABRT") return abort_finding(before);
  if (error == "FPE") return undefined("division by zero, or overflow in a division");
  if (error == "stack-overflow") return {FindingKind::StackOverflow, "stack overflow"};
  if (error == "SEGV" || error == "BUS") {
    const char* pointer = holds(report, "zero page") ? "a null or nearly null" : "an invalid";
    return undefined(fmt::format("{} through {} pointer", access, pointer));
  }
  if (holds(error, "-buffer-") || error == "container-overflow") {
    return undefined(fmt::format("{} out of the bounds of {}", access, object_in(report)));
  }
  if (error == "heap-use-after-free") {
    return undefined(fmt::format("use after free: {} of memory that was freed or moved", access));
  }
  if (error.starts_with("stack-use-after")) {
    return undefined(fmt::format("{} of a local variable that no longer exists", access));
  }
  if (error == "alloc-dealloc-mismatch") {
    return undefined(fmt::format("memory is released in the wrong way: {}",
                                 replaced(text_between(report, "(", ")"), "operator ", "")));
  }
  if (report.starts_with("attempting double-free")) return undefined("double free");
  if (report.starts_with("attempting free"))
    return undefined("free of memory that was not allocated");
  if (report.starts_with("requested allocation") || holds(error, "alloc-overflow") ||
      report.starts_with("allocator is out of memory")) {
    return {FindingKind::OutOfMemory, "it asks for more memory than the limit allows"};
  }
  return undefined(std::string(error));
}

/// The finding that starts on the first line of `rest`, if one does.
std::optional<Finding> finding_at(std::string_view line, std::string_view rest,
                                  std::string_view before) {
  if (const std::string_view message = text_after(line, ": runtime error: "); !message.empty()) {
    // An array of length 0 does no harm until it is used, and that use has a report of its own.
    if (message.ends_with("non-positive value 0")) return std::nullopt;
    Finding finding = undefined(ubsan_cause(message));
    if (shows_filler(message)) finding.cause += " (that value stands for an uninitialised one)";
    return finding;
  }
  if (holds(line, "ERROR: AddressSanitizer: ")) {
    return asan_finding(text_after(rest, "ERROR: AddressSanitizer: "), before);
  }
  if (line.starts_with("gavel: leaked ")) {
    const std::int64_t blocks = parse_integer(text_after(line, " in ")).value_or(0);
    return Finding{FindingKind::Leak,
                   fmt::format("memory leak: {} bytes in {} are never freed; {} is allocated here",
                               text_between(line, "leaked ", " "), counted(blocks, "block"),
                               blocks == 1 ? "it" : "the largest")};
  }
  if (line == "gavel: out of time") return Finding{FindingKind::OutOfTime, "still running"};
  if (line == "gavel: too much output")
    return Finding{FindingKind::TooMuchOutput, "still printing"};
  return std::nullopt;
}

/// The submission's lines in the report's own line and in the first stack trace after it.
std::vector<SourceLine> first_stack(std::string_view report, const SourceMap& sources) {
  std::vector<SourceLine> stack;
  bool in_trace = false;
  for (bool is_first = true; !report.empty(); is_first = false) {
    const std::string_view line = report.substr(0, report.find('\n'));
    report = text_after(report, "\n");
    const bool is_frame = line.starts_with("    #");
    if (in_trace && !is_frame) break;
    in_trace = is_frame;
    const std::optional<SourceLine> place =
        is_first || is_frame ? sources.find(line) : std::nullopt;
    if (place && (stack.empty() || stack.back() != *place)) stack.push_back(*place);
  }
  return stack;
}

}  // namespace

std::vector<Finding> read_sanitizer_reports(std::string_view error_output,
                                            const SourceMap& sources) {
  constexpr std::size_t kMostFindings = 20;
  constexpr std::size_t kLongestReport = 64 * kKiB;
  constexpr std::size_t kAbortMessageLength = 8 * kKiB;
  std::vector<Finding> findings;
  for (std::string_view rest = error_output; !rest.empty() && findings.size() < kMostFindings;
       rest = text_after(rest, "\n")) {
    const std::size_t at = error_output.size() - rest.size();
    const std::size_t start = at - std::min(at, kAbortMessageLength);
    const std::string_view report = rest.substr(0, kLongestReport);
    std::optional<Finding> finding = finding_at(report.substr(0, report.find('\n')), report,
                                                error_output.substr(start, at - start));
    if (!finding) continue;
    finding->stack = first_stack(report, sources);
    // UBSan goes on after an error, so AddressSanitizer may then report the same one.
    const bool repeats = !findings.empty() && !finding->stack.empty() &&
                         findings.back().kind == finding->kind && !findings.back().stack.empty() &&
                         findings.back().stack.front() == finding->stack.front();
    if (!repeats) findings.push_back(std::move(*finding));
  }
  return findings;
}

}  // namespace gavel
