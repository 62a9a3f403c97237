// `gavel grade` on many small tests and on large ones, and compiling.

#include <fmt/format.h>

#include "judge/base/hash.hpp"
#include "tests/benchmarks/bare.hpp"
#include "tests/benchmarks/harness.hpp"
#include "tests/support/folder.hpp"
#include "tests/support/process.hpp"

namespace gavel::bench {
namespace {

testing::Process start_grading(const fs::path& problem, const std::string& program) {
  return testing::Process(
      {testing::gavel_program(), "grade", problem, program, "--time-limit", "20"});
}

void grade_ready(const fs::path& problem, const std::string& program) {
  const testing::Finished run = start_grading(problem, program).wait();
  if (run.exit_code != 0) throw std::runtime_error(run.out + run.err);
}

/// In a run of its own, since watching takes time.
void report_judges_memory(const fs::path& problem, const std::string& program) {
  testing::Process judge = start_grading(problem, program);
  report_figure("the judge's peak memory", peak_mib_until_end(judge.pid()), "MiB", Target::AtMost,
                50);
  judge.wait();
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
    const std::vector<double> seconds =
        interleaved(5, {[&] {
                          for (const fs::path& input : inputs) spawn_and_wait({program}, input);
                        },
                        [&] { grade_ready(folder / "tests", program); }});
    report_ratio(fmt::format("grade, {} tests", count), seconds[1], "serial posix_spawn loop",
                 seconds[0], 1);
    report_judges_memory(folder / "tests", program);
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
    const std::vector<double> seconds = interleaved(
        3,
        {[&] { spawn_and_wait({"sh", "-c", unconfined, program, folder / "copy/data/secret/1"}); },
         [&] { grade_ready(folder / "copy", program); }});
    report_ratio(fmt::format("grade, {} MB in and out", megabytes), seconds[1], "run and cmp",
                 seconds[0]);
    report_judges_memory(folder / "copy", program);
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
