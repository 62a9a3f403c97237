#include "judge/diagnosis/growth.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include <fmt/format.h>

#include "generators/spec/generate.hpp"
#include "judge/base/text.hpp"
#include "judge/diagnosis/growth_axes.hpp"
#include "judge/diagnosis/growth_rate.hpp"

namespace gavel {
namespace {

// Times are in seconds.
constexpr double kGrowthCpuBudget = 10;
/// A run is stopped at this time, or later for a language that is slow to start.
constexpr double kUsualCap = 0.5;
constexpr double kLongestCap = 2.5;
/// Sizes are added between two neighbours until their times are this close.
constexpr double kWidestStep = 2.5;
constexpr int kMostRefinements = 6;
constexpr std::size_t kMostAxesDescribed = 3;

/// To one digit, as befits an estimate: "40 s", "2 hours".
std::string rough_time(double seconds) {
  if (seconds > 1e6) return "weeks or more";
  const auto [unit, name] = seconds < 100    ? std::pair(1, "s")
                            : seconds < 6000 ? std::pair(60, "minutes")
                                             : std::pair(3600, "hours");
  const double step = std::pow(10, std::floor(std::log10(seconds / unit)));
  return fmt::format("{:g} {}", std::round(seconds / unit / step) * step, name);
}

std::string power_text(const std::string& name, double exponent) {
  if (exponent == 0.5) return "sqrt(" + name + ")";
  return exponent == 1 ? fmt::format("{0} or {0} log {0}", name)
                       : fmt::format("{}^{}", name, exponent);
}

/// The timings along one axis in one shape.
struct Series {
  const GrowthAxis& axis;
  const InputShape& shape;
  std::vector<Timing> timings;  ///< By size.
  double start_up = 0;

  double cap() const { return std::clamp(80 * start_up, kUsualCap, kLongestCap); }
};

class GrowthStudy {
 public:
  explicit GrowthStudy(const GrowthSetup& setup) : setup_(setup) {}

  std::string describe() {
    const std::optional<std::string> largest = make_input(largest_sizes(setup_.spec));
    if (!largest) return "";
    const std::vector<GrowthAxis> axes = growth_axes(setup_.spec, setup_.group, *largest);
    if (axes.empty()) return "";
    const std::vector<InputShape> shapes = input_shapes(setup_.spec);
    std::string text = describe_axes(axes, shapes.front(), true);
    // A program that is slow on the smallest input suffers from large values, whatever the shape.
    for (std::size_t i = 1; i < shapes.size() && text.empty() && !slow_when_smallest_; ++i) {
      if (is_slow_at_limit(axes.front(), shapes[i])) text = describe_axes(axes, shapes[i], true);
    }
    return text.empty() ? describe_axes(axes, shapes.front(), false) : text;
  }

 private:
  bool is_over() const { return spent_ > kGrowthCpuBudget || setup_.should_stop(); }

  std::optional<std::string> make_input(const InputSettings& settings) const {
    if (is_over()) return std::nullopt;
    try {
      std::string input = spec::generate(setup_.spec, {1, setup_.group, settings});
      if (setup_.is_valid(input)) return input;
    } catch (const spec::SpecError&) {
      // Not every combination of settings has an input.
      return std::nullopt;
    }
    return std::nullopt;
  }

  std::optional<std::string> input_at(const Series& series, std::int64_t size) const {
    return make_input(settings_at(setup_.spec, series.axis, series.shape, size));
  }

  std::optional<double> time_on(const std::string& input, double cap) {
    const std::optional<Duration> cpu = setup_.submission(input, from_seconds(cap));
    if (cpu) spent_ += to_seconds(*cpu);
    return cpu ? std::optional(to_seconds(*cpu)) : std::nullopt;
  }

  bool is_slow_at_limit(const GrowthAxis& axis, const InputShape& shape) {
    const std::optional<std::string> input = input_at({axis, shape}, axis.largest());
    const double cap = std::min(kUsualCap, to_seconds(setup_.time_limit) / 2);
    return input && time_on(*input, cap).value_or(0) >= cap;
  }

  /// Adds a timing to the series. A time that matters is taken twice, to learn its noise.
  std::optional<Timing> measure(Series& series, std::int64_t size) {
    const std::optional<std::string> input = input_at(series, size);
    const std::optional<double> first = input ? time_on(*input, series.cap()) : std::nullopt;
    if (!first) return std::nullopt;
    Timing timing{size, *first, *first, *first >= series.cap()};
    if (!timing.stopped && *first >= least_telling_time(series.start_up)) {
      const double second = time_on(*input, series.cap()).value_or(*first);
      timing = {size, std::min(*first, second), std::max(*first, second)};
    }
    if (series.timings.empty() || timing.least < series.start_up) series.start_up = timing.least;
    series.timings.insert(std::ranges::upper_bound(series.timings, size, {}, &Timing::size),
                          timing);
    return timing;
  }

  /// The size in the middle of the widest gap between telling times; 0 if all gaps are narrow.
  static std::int64_t size_in_widest_gap(const Series& series) {
    double widest = kWidestStep;
    std::int64_t middle = 0;
    for (std::size_t i = 1; i < series.timings.size() && !series.timings[i - 1].stopped; ++i) {
      const Timing& below = series.timings[i - 1];
      const Timing& above = series.timings[i];
      const double step = above.least / std::max(below.least, least_telling_time(series.start_up));
      const std::int64_t size = std::llround(
          std::sqrt(static_cast<double>(below.size) * static_cast<double>(above.size)));
      if (step > widest && size > below.size && size < above.size) {
        std::tie(widest, middle) = std::pair(step, size);
      }
    }
    return middle;
  }

  Series measure_series(const GrowthAxis& axis, const InputShape& shape) {
    Series series{axis, shape};
    for (std::int64_t size = 1; !is_over();) {
      const std::optional<Timing> timing = measure(series, size);
      if ((timing && timing->stopped) || size == axis.largest()) break;
      const bool is_telling = timing && timing->least >= least_telling_time(series.start_up);
      size = std::min(size * (is_telling ? 2 : 4), axis.largest());
    }
    for (int added = 0; added < kMostRefinements; ++added) {
      const std::int64_t size = size_in_widest_gap(series);
      if (size == 0 || !measure(series, size)) break;
    }
    return series;
  }

  std::string describe_axes(const std::vector<GrowthAxis>& axes, const InputShape& shape,
                            bool of_sizes) {
    std::vector<std::string> lines;
    for (const GrowthAxis& axis : axes) {
      if (axis.is_size != of_sizes || lines.size() == kMostAxesDescribed) continue;
      if (!is_slow_at_limit(axis, shape)) continue;
      const Series series = measure_series(axis, shape);
      if (&axis == &axes.front()) slow_when_smallest_ = series.start_up >= kUsualCap;
      std::string line = describe_series(series);
      if (!line.empty()) lines.push_back(std::move(line));
    }
    return joined(lines, "\n");
  }

  /// Empty unless the series shows why the time limit is passed.
  std::string describe_series(const Series& series) const {
    const std::string name = name_of(setup_.spec, series.axis.members.front());
    std::string where = series.axis.is_size ? " on " + series.shape.name : "";
    for (const GrowthAxis::Member& member : std::span(series.axis.members).subspan(1)) {
      where += fmt::format(", with {} growing too", name_of(setup_.spec, member));
    }
    if (grows_explosively(series.timings, series.start_up)) {
      return fmt::format("Its time grows faster than {}^4{}, probably exponentially.{}", name,
                         where, evidence(series, name));
    }
    const std::optional<GrowthRate> rate = fit_growth_rate(series.timings, series.start_up);
    if (!rate) return describe_without_power(series, name, where);
    const Timing& last = *std::find_if(series.timings.rbegin(), series.timings.rend(),
                                       [](const Timing& timing) { return !timing.stopped; });
    const auto time_at_limit = [&](double exponent) {
      const double factor =
          static_cast<double>(series.axis.largest()) / static_cast<double>(last.size);
      return series.start_up + (last.least - series.start_up) * std::pow(factor, exponent);
    };
    const std::optional<double> exponent = rate->exponent();
    if (time_at_limit(exponent.value_or(rate->most)) < to_seconds(setup_.time_limit) / 2) return "";
    const std::string claim =
        exponent ? fmt::format("about as {}{}: about {}", power_text(name, *exponent), where,
                               rough_time(time_at_limit(*exponent)))
                 : fmt::format("as {0}^{1:.1f} to {0}^{2:.1f}{3}: at least {4}", name,
                               std::floor(rate->least * 10) / 10, std::ceil(rate->most * 10) / 10,
                               where, rough_time(time_at_limit(rate->least)));
    return fmt::format("Its time grows {} at the limit.{}", claim, evidence(series, name));
  }

  /// Timings that rise steadily to the cap are worth showing even if they fit no power.
  std::string describe_without_power(const Series& series, const std::string& name,
                                     const std::string& where) const {
    const auto telling = std::ranges::count_if(series.timings, [&](const Timing& timing) {
      return !timing.stopped && timing.least >= least_telling_time(series.start_up);
    });
    const auto stopped = std::ranges::find(series.timings, true, &Timing::stopped);
    if (telling < 2 || stopped == series.timings.end() ||
        stopped->size > series.axis.largest() / 2) {
      return "";
    }
    return fmt::format("Its time grows with {}{}, and passes {} well before the limit.{}", name,
                       where, format_duration(from_seconds(stopped->least)),
                       evidence(series, name));
  }

  /// The last timings, and the reference's time at the limit.
  std::string evidence(const Series& series, const std::string& name) const {
    constexpr std::size_t kShownTimings = 3;
    std::vector<std::string> shown;
    for (const Timing& timing : series.timings) {
      if (timing.stopped || !setup_.may_show_sizes) break;
      shown.push_back(fmt::format("{} at {} = {}", format_duration(from_seconds(timing.least)),
                                  name, timing.size));
      if (shown.size() > kShownTimings) shown.erase(shown.begin());
    }
    std::string text = shown.empty() ? "" : "\n  Measured: " + joined(shown, ", ") + '.';
    const std::optional<std::string> input = input_at(series, series.axis.largest());
    const std::optional<Duration> cpu =
        input ? setup_.reference(*input, setup_.time_limit) : std::nullopt;
    if (!cpu || *cpu >= setup_.time_limit) return text;
    return text +
           fmt::format(
               "\n  The reference solution takes {} at the limit{}.", format_duration(*cpu),
               setup_.may_show_sizes ? fmt::format(", {} = {}", name, series.axis.largest()) : "");
  }

  const GrowthSetup& setup_;
  double spent_ = 0;
  bool slow_when_smallest_ = false;
};

}  // namespace

std::string describe_growth(const GrowthSetup& setup) { return GrowthStudy(setup).describe(); }

}  // namespace gavel
