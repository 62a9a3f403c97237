#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace gavel {

/// The CPU time, in seconds, of the runs on one input.
struct Timing {
  std::int64_t size = 0;
  double least = 0;
  double most = 0;
  bool stopped = false;  ///< It had not ended by then.
};

/// The exponents k for which time = c * size^k agrees with all timings, given their noise.
struct GrowthRate {
  double least = 0;
  double most = 0;

  /// The one of 0.5, 1, 1.5, 2, 3 and 4 that is in the range; nothing if none or several are.
  std::optional<double> exponent() const;
};

/// The shortest timing that is long enough to measure growth by. `start_up` is the program's time
/// on the smallest input.
double least_telling_time(double start_up);

/// `timings` rise in size. Nothing if there are too few, if they follow no power law, or if they
/// are too noisy to say much.
std::optional<GrowthRate> fit_growth_rate(const std::vector<Timing>& timings, double start_up);

/// Whether time grows faster than size^4 among sizes up to 100, as an exhaustive search does.
bool grows_explosively(const std::vector<Timing>& timings, double start_up);

}  // namespace gavel
