#pragma once

#include <chrono>
#include <cstdint>
#include <string>

namespace gavel {

using Duration = std::chrono::microseconds;
using Bytes = std::uint64_t;

inline constexpr Bytes kKiB = 1024;
inline constexpr Bytes kMiB = 1024 * kKiB;
inline constexpr Bytes kGiB = 1024 * kMiB;

/// Rounds to the nearest microsecond.
Duration from_seconds(double seconds);
double to_seconds(Duration duration);
double to_milliseconds(Duration duration);
Duration scaled(Duration duration, double factor);

/// For people: "0.8 ms", "412 ms", "1.25 s".
std::string format_duration(Duration duration);
/// For people: "512 B", "3.1 MiB", "256 MiB".
std::string format_bytes(Bytes bytes);

}  // namespace gavel
