#include "tests/benchmarks/harness.hpp"

#include <algorithm>
#include <chrono>
#include <map>
#include <thread>

#include <fmt/format.h>

#include "judge/base/files.hpp"
#include "judge/base/text.hpp"

namespace gavel::bench {
namespace {

double size_scale = 1;

std::map<std::string, void (*)()>& benchmarks_by_name() {
  static std::map<std::string, void (*)()> all;
  return all;
}

std::string time_text(double seconds) {
  return seconds < 1 ? fmt::format("{:.3g} ms", seconds * 1000) : fmt::format("{:.3g} s", seconds);
}

const char* outcome(bool met) { return met ? "met" : "MISSED"; }

}  // namespace

Benchmark::Benchmark(const char* name, void (*run)()) { benchmarks_by_name()[name] = run; }

std::size_t sized(std::size_t full) {
  return std::max<std::size_t>(1, static_cast<std::size_t>(static_cast<double>(full) * size_scale));
}

double seconds_of(const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return (values.at((values.size() - 1) / 2) + values.at(values.size() / 2)) / 2;
}

std::vector<double> interleaved(std::size_t rounds, const std::vector<Work>& works) {
  std::vector<std::vector<double>> times(works.size());
  for (std::size_t round = 0; round < rounds; ++round) {
    for (std::size_t i = 0; i < works.size(); ++i) times[i].push_back(seconds_of(works[i]));
  }
  std::vector<double> medians;
  for (const auto& series : times) medians.push_back(median(series));
  return medians;
}

double peak_mib(pid_t pid) {
  const std::vector<std::string> words =
      split_words(read_file(fmt::format("/proc/{}/status", pid)));
  const auto label = std::ranges::find(words, "VmHWM:");
  return label == words.end() ? 0 : std::stod(label[1]) / 1024;
}

double peak_mib_until_end(pid_t pid) {
  double peak = 0;
  while (const double now = peak_mib(pid)) {
    peak = now;
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
  return peak;
}

void report_ratio(const std::string& what, double seconds, const std::string& baseline,
                  double baseline_seconds, double most) {
  const double ratio = seconds / baseline_seconds;
  fmt::print("  {}: {}; {}: {}; ratio {:.2f}", what, time_text(seconds), baseline,
             time_text(baseline_seconds), ratio);
  if (most > 0) fmt::print(" (at most {:.3g}: {})", most, outcome(ratio <= most));
  fmt::print("\n");
}

void report_figure(const std::string& what, double value, const std::string& unit, Target target,
                   double bound) {
  fmt::print("  {}: {:.4g} {}", what, value, unit);
  if (target == Target::AtMost) fmt::print(" (at most {:.4g}: {})", bound, outcome(value <= bound));
  if (target == Target::AtLeast) {
    fmt::print(" (at least {:.4g}: {})", bound, outcome(value >= bound));
  }
  fmt::print("\n");
}

}  // namespace gavel::bench

int main(int argc, char** argv) {
  using namespace gavel;
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  std::vector<std::string> chosen(argv + 1, argv + argc);
  if (chosen.size() >= 2 && chosen[0] == "--scale") {
    bench::size_scale = parse_real(chosen[1]).value_or(0);
    chosen.erase(chosen.begin(), chosen.begin() + 2);
  }
  const auto& all = bench::benchmarks_by_name();
  const bool known = std::ranges::all_of(chosen, [&](auto& name) { return all.contains(name); });
  if (!known || bench::size_scale <= 0) {
    fmt::print(stderr, "usage: benchmarks [--scale FACTOR] [NAME...]\n");
    for (const auto& [name, run] : all) fmt::print(stderr, "  {}\n", name);
    return 2;
  }
  int status = 0;
  for (const auto& [name, run] : all) {
    if (!chosen.empty() && std::ranges::find(chosen, name) == chosen.end()) continue;
    fmt::print("{}\n", name);
    try {
      run();
    } catch (const std::exception& error) {
      fmt::print("  FAILED: {}\n", error.what());
      status = 1;
    }
  }
  return status;
}
