// `gavel grade` on many small tests and on large ones, and compiling.

#include <fmt/core.h>

#include "judge/base/hash.hpp"
#include "tests/benchmarks/bare.hpp"
#include "tests/benchmarks/harness.hpp"
#include "tests/support/folder.hpp"

namespace gavel::bench {
namespace {

/// Returns the judge's peak memory in MiB, which no submission's is part of here: theirs is less.
double grade_ready(const fs::path& problem, const std::string& program) {
  const rusage used =
      spawn_and_wait({"env", "GAVEL_CACHE_DIR=" + testing::shared_cache().native(),
                      testing::gavel_program(), "grade", problem, program, "--time-limit", "20"});
  return static_cast<double>(used.ru_maxrss) / 1024;
}

void measure_many_tests() {
  for (const std::size_t count : {sized(1000), sized(10'000)}) {
    const testing::Folder folder;
    const std::string program = saved(compiled("add.c", kAddInC), folder / "add");
    std::vector<fs::path> inputs;
    for (std::size_t i = 0; i < count; ++i) {
      inputs.push_back(folder.write(fmt::format("tests/{}.in", i), fmt::format("{} 1\n", i)));
      folder.write(fmt::format("tests/{}.ans", i), fmt::format("{}\n", i + 1));
    }
    double memory = 0;
    const std::vector<double> seconds =
        interleaved(5, {[&] {
                          for (const fs::path& input : inputs) spawn_and_wait({program}, input);
                        },
                        [&] { memory = grade_ready(folder / "tests", program); }});
    report_ratio(fmt::format("grade, {} tests", count), seconds[1], "serial posix_spawn loop",
                 seconds[0], 1);
    report_figure("the judge's peak memory", memory, "MiB", Target::AtMost, 50);
  }
}

void measure_large_tests() {
  const Executable copy =
      compiled("copy.c",
               "#include <unistd.h>\nchar b[65536];\nint main(void) {"
               "for (long n; (n = read(0, b, sizeof b)) > 0;) write(1, b, n); }");
  std::string megabyte;
  while (megabyte.size() < 1'000'000) megabyte += "123456789\n";
  for (const std::size_t megabytes : {sized(100), sized(1000)}) {
    const testing::Folder folder(
        testing::Files{{"copy/problem.yaml", "name: Copy\nlimits: {output: 1024}\n"}});
    const std::string program = saved(copy, folder / "program");
    for (const char* name : {"copy/data/secret/1.in", "copy/data/secret/1.ans"}) {
      write_file(folder / name, [&](int file) {
        for (std::size_t i = 0; i < megabytes; ++i) write_all(file, megabyte);
      });
    }
    const std::string unconfined =
        R"("$0" <"$1.in" >"$1.out" && cmp "$1.out" "$1.ans" && rm "$1.out")";
    double memory = 0;
    const std::vector<double> seconds = interleaved(
        3,
        {[&] { spawn_and_wait({"sh", "-c", unconfined, program, folder / "copy/data/secret/1"}); },
         [&] { memory = grade_ready(folder / "copy", program); }});
    report_ratio(fmt::format("grade, {} MB in and out", megabytes), seconds[1], "run and cmp",
                 seconds[0]);
    report_figure("the judge's peak memory", memory, "MiB", Target::AtMost, 50);
  }
}

void measure_compiling() {
  const std::string text = R"(#include <bits/stdc++.h>
using namespace std;
int main() {
  int n;
  cin >> n;
  vector<string> maze(n);
  for (string& row : maze) cin >> row;
  vector<vector<int>> steps(n, vector<int>(n, -1));
  queue<pair<int, int>> open;
  open.push({0, 0});
  for (steps[0][0] = 0; !open.empty(); open.pop()) {
    auto [r, c] = open.front();
    for (auto [y, x] : {pair{r + 1, c}, pair{r - 1, c}, pair{r, c + 1}, pair{r, c - 1}}) {
      if (min(y, x) < 0 || max(y, x) >= n || maze[y][x] == '#' || steps[y][x] >= 0) continue;
      steps[y][x] = steps[r][c] + 1;
      open.push({y, x});
    }
  }
  cout << steps[n - 1][n - 1] << '\n';
}
// )";
  const testing::Folder folder;
  const std::string file = folder.write("maze.cpp", text);
  const Work sandboxed = [&] { compiled("maze.cpp", text + random_hex(8)); };
  testing::shared_engine().toolchain.expect_many_compilations();
  sandboxed();
  const std::vector<double> seconds = interleaved(
      sized(7),
      {[&] { spawn_and_wait({"g++", "-std=gnu++20", "-O2", file, "-o", folder / "maze"}); },
       sandboxed});
  report_ratio("compile and link, warm header cache", seconds[1], "g++ -O2", seconds[0], 1 / 2.5);
}

const Benchmark kManyTestsBenchmark("grade", measure_many_tests);
const Benchmark kLargeTestsBenchmark("large-tests", measure_large_tests);
const Benchmark kCompileBenchmark("compile", measure_compiling);

}  // namespace
}  // namespace gavel::bench
