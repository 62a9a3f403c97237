#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include <sys/types.h>

// Each measurement is taken in turns with its baseline, so that both meet the same machine.
namespace gavel::bench {

using Work = std::function<void()>;

/// Registers a benchmark; define one at file scope. It throws if what it measures goes wrong.
struct Benchmark {
  Benchmark(const char* name, void (*run)());
};

/// `full`, multiplied by the --scale of the command line; at least 1.
std::size_t sized(std::size_t full);

double seconds_of(const Work& work);
double median(std::vector<double> values);
/// Runs the works in turns, `rounds` times over, and returns the median seconds of each.
std::vector<double> interleaved(std::size_t rounds, const std::vector<Work>& works);

/// The kernel's high-water mark of a running process's resident memory; 0 once it has ended. Unlike
/// `ru_maxrss`, it holds nothing of the process's parent or children.
double peak_mib(pid_t pid);
/// Watches a child until it ends, and leaves it to be reaped.
double peak_mib_until_end(pid_t pid);

/// Prints a time beside its baseline's. A `most` of 0 sets no target for the ratio.
void report_ratio(const std::string& what, double seconds, const std::string& baseline,
                  double baseline_seconds, double most = 0);

enum class Target { None, AtMost, AtLeast };
/// Prints a figure such as a rate or a size.
void report_figure(const std::string& what, double value, const std::string& unit,
                   Target target = Target::None, double bound = 0);

}  // namespace gavel::bench
