// What one sandboxed run costs, how evenly it is timed, and how soon it is stopped.

#include <cmath>
#include <numeric>

#include <fmt/format.h>

#include "tests/benchmarks/bare.hpp"
#include "tests/benchmarks/harness.hpp"
#include "tests/support/folder.hpp"
#include "tests/support/process.hpp"

namespace gavel::bench {
namespace {

void measure_one_run() {
  const testing::Folder folder;
  const Executable add = compiled("add.c", kAddInC);
  const std::string program = saved(add, folder / "add");
  const fs::path input = folder.write("input", "1 2\n");
  RunRequest request = testing::shared_engine().toolchain.request(add, {});
  request.input = Blob::of_file(input);

  Sandbox plain({.cgroups = false});
  Sandbox with_cgroups({.cgroups = true});
  auto in = [&](Sandbox& sandbox) -> Work {
    return [&] {
      if (sandbox.run(request).output.read() != "3\n") throw std::runtime_error("a wrong sum");
    };
  };
  const Work bare = [&] { spawn_and_wait({program}, input); };
  const std::vector<double> own = interleaved(sized(2000), {bare, in(plain), in(with_cgroups)});
  report_ratio("one run, " + to_string(plain.protections()), own[1], "posix_spawn", own[0], 1.25);
  report_ratio("one run, " + to_string(with_cgroups.protections()), own[2], "posix_spawn", own[0],
               1.6);

  auto peer = [&](const std::string& name, const std::vector<std::string>& words) {
    const std::vector<double> seconds =
        interleaved(sized(200), {bare, [&] { spawn_and_wait(words, input); }});
    report_ratio("one run, " + name, seconds[1], "posix_spawn", seconds[0]);
  };
  if (on_path("bwrap")) {
    peer("bubblewrap", {"bwrap", "--unshare-all", "--ro-bind", program, "/add", "/add"});
  }
  if (on_path("isolate")) {
    const std::string box(trimmed(testing::run_process({"isolate", "--init"}).out));
    saved(add, box + "/box/add");
    peer("isolate --run", {"isolate", "--silent", "--run", "add"});
    spawn_and_wait({"isolate", "--cleanup"});
  }
}

Executable counting_to(std::int64_t end) {
  return compiled("count.c", fmt::format("int main(void) {{ volatile unsigned x = 1; "
                                         "for (long i = 0; i < {}; ++i) x = x * 33 + 7; }}",
                                         end));
}

double cpu_seconds(const rusage& used) {
  return used.ru_utime.tv_sec + used.ru_stime.tv_sec +
         (used.ru_utime.tv_usec + used.ru_stime.tv_usec) / 1e6;
}

void report_spread(const std::string& what, const std::vector<double>& seconds) {
  const double mean = std::reduce(seconds.begin(), seconds.end()) / seconds.size();
  double squares = 0;
  for (const double value : seconds) squares += (value - mean) * (value - mean);
  report_figure(
      fmt::format("{}: median {:.0f} ms, standard deviation", what, 1000 * median(seconds)),
      100 * std::sqrt(squares / seconds.size()) / mean, "%");
}

void measure_spread() {
  Engine& engine = testing::shared_engine();
  const testing::Folder folder;
  constexpr std::int64_t kTrialSteps = 200'000'000;
  const double trial = cpu_seconds(spawn_and_wait({saved(counting_to(kTrialSteps), folder / "a")}));
  const Executable second = counting_to(std::llround(kTrialSteps / trial));
  const std::string program = saved(second, folder / "second");
  const RunRequest request =
      engine.toolchain.request(second, {.cpu = from_seconds(10), .wall = from_seconds(20)});

  for (const int jobs : {1, engine.sandbox.jobs()}) {
    std::vector<double> bare(sized(30));
    std::vector<double> boxed(bare.size());
    for (std::size_t first = 0; first < bare.size(); first += jobs) {
      const std::size_t count = std::min<std::size_t>(jobs, bare.size() - first);
      parallel_for(count, jobs, [&](std::size_t i) {
        bare[first + i] = cpu_seconds(spawn_and_wait({program}));
      });
      parallel_for(count, jobs, [&](std::size_t i) {
        boxed[first + i] = to_seconds(engine.sandbox.run(request).cpu);
      });
    }
    report_spread(fmt::format("CPU time, {} at once, sandboxed", jobs), boxed);
    report_spread(fmt::format("CPU time, {} at once, bare", jobs), bare);
  }
}

void measure_stopping() {
  Engine& engine = testing::shared_engine();
  const RunLimits limits{.cpu = from_seconds(0.1), .wall = from_seconds(0.2)};
  const RunRequest spinning = engine.toolchain.request(counting_to(20'000'000'000), limits);
  const RunRequest sleeping = engine.toolchain.request(
      compiled("sleep.c", "#include <unistd.h>\nint main(void) { sleep(9); }"), limits);
  Duration past_cpu{};
  Duration past_wall{};
  for (std::size_t round = 0; round < sized(20); ++round) {
    past_cpu = std::max(past_cpu, engine.sandbox.run(spinning).cpu - limits.cpu);
    past_wall = std::max(past_wall, engine.sandbox.run(sleeping).wall - limits.wall);
  }
  report_figure("past the CPU limit, at worst", to_milliseconds(past_cpu), "ms", Target::AtMost,
                20);
  report_figure("past the wall limit, at worst", to_milliseconds(past_wall), "ms", Target::AtMost,
                20);
}

const Benchmark kRunBenchmark("run", measure_one_run);
const Benchmark kSpreadBenchmark("spread", measure_spread);
const Benchmark kStoppingBenchmark("stopping", measure_stopping);

}  // namespace
}  // namespace gavel::bench
