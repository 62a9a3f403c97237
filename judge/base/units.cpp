#include "judge/base/units.hpp"

#include <cmath>

#include <fmt/format.h>

namespace gavel {

Duration from_seconds(double seconds) { return Duration(std::llround(seconds * 1e6)); }

double to_seconds(Duration duration) { return static_cast<double>(duration.count()) / 1e6; }

double to_milliseconds(Duration duration) { return static_cast<double>(duration.count()) / 1e3; }

Duration scaled(Duration duration, double factor) {
  return from_seconds(to_seconds(duration) * factor);
}

std::string format_duration(Duration duration) {
  const double milliseconds = to_milliseconds(duration);
  if (milliseconds < 9.95) return fmt::format("{:.1f} ms", milliseconds);
  if (milliseconds < 999.5) return fmt::format("{:.0f} ms", milliseconds);
  return fmt::format("{:g} s", std::round(milliseconds / 10) / 100);
}

std::string format_bytes(Bytes bytes) {
  if (bytes < kKiB) return fmt::format("{} B", bytes);
  const bool mebibytes = bytes >= kMiB;
  const double count = static_cast<double>(bytes) / static_cast<double>(mebibytes ? kMiB : kKiB);
  return fmt::format("{:.10g} {}", std::round(count * 10) / 10, mebibytes ? "MiB" : "KiB");
}

}  // namespace gavel
