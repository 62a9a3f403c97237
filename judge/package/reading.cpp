#include "judge/package/reading.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "judge/base/text.hpp"
#include "judge/package/input_yaml.hpp"

namespace gavel {

void read_input_yaml(const PackageFiles& files, Problem& problem) {
  if (!files.has("input.yaml")) return;
  problem.input_spec = read_input_spec(files.yaml("input.yaml", DuplicateKeys::Refuse));
  problem.input_spec_source = files.blob("input.yaml");
}

Duration read_time_limit(const std::string& text, Duration unit, const std::string& what,
                         const Location& location) {
  const double seconds = parse_real(trimmed(text)).value_or(0) * to_seconds(unit);
  if (seconds < 0.001 || seconds > 3600) {
    throw UserError(location, fmt::format("{} cannot be '{}'", what, shortened(trimmed(text), 40)),
                    unit == std::chrono::seconds(1)
                        ? "Write a number of seconds from 0.001 to 3600, such as 1.5."
                        : "Write a number of milliseconds from 1 to 3600000, such as 1500.");
  }
  return from_seconds(seconds);
}

Bytes read_size_limit(const std::string& text, Bytes unit, const std::string& what,
                      const Location& location) {
  constexpr Bytes kLargest = 1024 * kGiB;
  const Bytes smallest = unit == 1 ? kMiB : unit;
  const double bytes = parse_real(trimmed(text)).value_or(0) * static_cast<double>(unit);
  if (bytes < static_cast<double>(smallest) || bytes > static_cast<double>(kLargest)) {
    const char* name = unit == 1 ? "bytes" : unit == kKiB ? "KiB" : "MiB";
    throw UserError(location, fmt::format("{} cannot be '{}'", what, shortened(trimmed(text), 40)),
                    fmt::format("Write a plain number of {} from {} to {}.", name, smallest / unit,
                                kLargest / unit));
  }
  return static_cast<Bytes>(bytes);
}

std::string read_stream_name(const std::string& text, const Location& location) {
  if (text.empty() || text == "stdin" || text == "stdout") return {};
  if (text.find_first_of(std::string_view("/\0", 2)) != std::string::npos || text == "." ||
      text == ".." || text.size() > 255) {
    throw UserError(location, fmt::format("'{}' is not the name of a file", shortened(text, 60)),
                    "Write a name without a folder, such as input.txt.");
  }
  return text;
}

void fit_output_limit(Problem& problem) {
  Bytes& limit = problem.limits.output;
  limit = 64 * kMiB;
  for (const Test& test : problem.tests) {
    if (test.answer) limit = std::max(limit, (2 * test.answer->size() / kMiB + 1) * kMiB);
  }
}

void add_warning(Problem& problem, Location location, std::string message, std::string remedy) {
  problem.findings.push_back(
      {std::move(location), std::move(message), std::move(remedy), Severity::Warning});
}

void add_skipped(Problem& problem, Location location, std::string message, std::string remedy) {
  problem.skipped.push_back(
      {std::move(location), std::move(message), std::move(remedy), Severity::Warning});
}

}  // namespace gavel
