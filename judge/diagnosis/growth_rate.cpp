#include "judge/diagnosis/growth_rate.hpp"

#include <algorithm>
#include <cmath>
#include <span>

namespace gavel {
namespace {

/// The factor by which a CPU time may be off even when repeated runs agree, since a neighbour on
/// the same core or cache slows them all alike.
constexpr double kTimingNoise = 1.2;
constexpr std::size_t kLeastTimings = 3;

/// The bounds on the time that depends on the size. The start-up time is itself uncertain.
double least_work(const Timing& timing, double start_up) {
  return (timing.least - 1.5 * start_up) / kTimingNoise;
}
double most_work(const Timing& timing, double start_up) {
  return (timing.most - 0.5 * start_up) * kTimingNoise;
}

GrowthRate rate_between(const Timing& small, const Timing& large, double start_up) {
  const double steps = std::log(static_cast<double>(large.size) / static_cast<double>(small.size));
  return {std::log(least_work(large, start_up) / most_work(small, start_up)) / steps,
          std::log(most_work(large, start_up) / least_work(small, start_up)) / steps};
}

/// One power law passes through all the timings exactly if its exponent suits each pair of them.
GrowthRate rate_of_all_pairs(std::span<const Timing> timings, double start_up) {
  GrowthRate rate{-HUGE_VAL, HUGE_VAL};
  for (std::size_t large = 1; large < timings.size(); ++large) {
    for (const Timing& small : timings.first(large)) {
      const GrowthRate pair = rate_between(small, timings[large], start_up);
      rate = {std::max(rate.least, pair.least), std::min(rate.most, pair.most)};
    }
  }
  return rate;
}

}  // namespace

std::optional<double> GrowthRate::exponent() const {
  std::vector<double> fitting = {0.5, 1, 1.5, 2, 3, 4};
  std::erase_if(fitting, [&](double candidate) { return candidate < least || candidate > most; });
  return fitting.size() == 1 ? std::optional(fitting[0]) : std::nullopt;
}

double least_telling_time(double start_up) { return std::max(0.008, 3 * start_up); }

std::optional<GrowthRate> fit_growth_rate(const std::vector<Timing>& timings, double start_up) {
  std::vector<Timing> telling = timings;
  std::erase_if(telling, [&](const Timing& timing) {
    return timing.stopped || timing.least < least_telling_time(start_up);
  });
  // Terms of lower order, such as reading the input, bend the curve at its small end.
  for (std::span rest(telling); rest.size() >= kLeastTimings; rest = rest.subspan(1)) {
    const GrowthRate rate = rate_of_all_pairs(rest, start_up);
    if (rate.least > rate.most) continue;
    // Pairs that only just agree would narrow the range by chance. The two ends alone decide it.
    const GrowthRate ends = rate_between(rest.front(), rest.back(), start_up);
    return ends.least > 0 && ends.most - ends.least < 1.5 ? std::optional(ends) : std::nullopt;
  }
  return std::nullopt;
}

bool grows_explosively(const std::vector<Timing>& timings, double start_up) {
  const auto first = std::ranges::find_if(timings, [&](const Timing& timing) {
    return !timing.stopped && timing.least >= least_telling_time(start_up);
  });
  if (first == timings.end()) return false;
  return std::any_of(first + 1, timings.end(), [&](const Timing& later) {
    return later.size <= 100 && least_work(later, start_up) > 4 * most_work(*first, start_up) &&
           rate_between(*first, later, start_up).least > 5;
  });
}

}  // namespace gavel
