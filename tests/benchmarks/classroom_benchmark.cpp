#include <stdexcept>

#include <fmt/format.h>

#include "judge/base/parallel.hpp"
#include "judge/base/text.hpp"
#include "tests/benchmarks/harness.hpp"
#include "tests/support/engine.hpp"
#include "tests/support/folder.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/process.hpp"
#include "tests/support/zip.hpp"

namespace gavel::bench {
namespace {

constexpr int kClassTests = 20;

/// What a teacher would write by hand: no sandbox, no limits, no report.
constexpr const char* kClassLoop = R"(
  grade() {
    g++ -O2 -o "$1.exe" "$1" || exit 255
    for input in sorted/*.in; do "$1.exe" < "$input" | cmp -s - "${input%.in}.ans" || exit 255; done
  }
  export -f grade
  printf '%s\n' class/*.cpp | xargs -P "$1" -n 1 bash -c 'grade "$1"' grade
)";

/// The same for Python, whose interpreter is $2.
constexpr const char* kPythonClassLoop = R"(
  printf '%s\n' sample/*.py | xargs -P "$1" -n 1 bash -c '
    for input in sorted/*.in; do "$0" "$1" < "$input" | cmp -s - "${input%.in}.ans" || exit 255; done
  ' "$2"
)";

void write_sorting_problem(const testing::Folder& folder) {
  for (int test = 1; test <= kClassTests; ++test) {
    folder.write(fmt::format("sorted/{}.in", test), fmt::format("3\n{} 0 -{}\n", test, test));
    folder.write(fmt::format("sorted/{}.ans", test), fmt::format("-{}\n0\n{}\n", test, test));
  }
}

/// Each differs in its machine code too, so that no cache can take one for another.
std::string sorting_program(std::size_t student) {
  return fmt::format(R"(#include <bits/stdc++.h>
using namespace std;
int main() {{
  int n;
  cin >> n;
  if (n == -{}) return 1;
  vector<int> numbers(n);
  for (int& number : numbers) cin >> number;
  sort(numbers.begin(), numbers.end());
  for (int number : numbers) cout << number << "\n";
}}
)",
                     student + 1);
}

/// Starts with an empty cache of its own, so that the precompiled header is paid for.
testing::Process start_batch(const testing::Folder& folder, const std::string& students) {
  return testing::Process(
      {testing::gavel_program(), "batch", "sorted", students, "--out", "out", "--junit"},
      {.environment = {"GAVEL_CACHE_DIR=" + (folder / "cache").string()}, .folder = folder.path()});
}

void expect_summary(const testing::Finished& run, const std::string& words) {
  if (run.exit_code != 0 || run.out.find(words) == std::string::npos) {
    throw std::runtime_error("the class was not graded as expected: " + run.out + run.err);
  }
}

void class_speed() {
  const std::size_t students = sized(300);
  const testing::Folder folder;
  write_sorting_problem(folder);
  for (std::size_t i = 0; i < students; ++i) {
    folder.write(fmt::format("class/s{}.cpp", i), sorting_program(i));
  }
  const Work batch = [&] { expect_summary(start_batch(folder, "class").wait(), "Mean 100,"); };
  const double first = seconds_of(batch);
  const double again = seconds_of(batch);
  const double loop = seconds_of([&] {
    expect_summary(
        testing::run_process({"bash", "-c", kClassLoop, "", std::to_string(core_count())},
                             {.folder = folder.path()}),
        "");
  });
  const std::string what = fmt::format("batch, {} in C++", counted(students, "submission"));
  report_ratio(what + ", empty cache", first, "xargs, g++ -O2, cmp", loop, 0.5);
  report_ratio(what + ", unchanged", again, "xargs, g++ -O2, cmp", loop);
}

/// The loop takes minutes for the whole class and the same time for each student, so it is given a
/// tenth of them.
void class_python() {
  const std::size_t students = sized(300);
  const std::size_t sample = sized(30);
  const testing::Folder folder;
  write_sorting_problem(folder);
  for (std::size_t i = 0; i < students; ++i) {
    const std::string program = fmt::format(
        "assert int(input()) != -{}\nprint(*sorted(map(int, input().split())), sep='\\n')\n", i);
    folder.write(fmt::format("class/s{}.py", i), program);
    if (i < sample) folder.write(fmt::format("sample/s{}.py", i), program);
  }
  Toolchain& toolchain = testing::shared_engine().toolchain;
  const fs::path python = toolchain.require(testing::source("a.py", ""), Role::Contestant)->tool;
  const double batch =
      seconds_of([&] { expect_summary(start_batch(folder, "class").wait(), "Mean 100,"); });
  const double loop = seconds_of([&] {
    expect_summary(testing::run_process(
                       {"bash", "-c", kPythonClassLoop, "", std::to_string(core_count()), python},
                       {.folder = folder.path()}),
                   "");
  });
  report_ratio(fmt::format("batch, {} in Python", counted(students, "submission")), batch,
               fmt::format("xargs, python3, cmp, scaled up from {}", sample),
               loop * static_cast<double>(students) / static_cast<double>(sample));
}

/// All are wrong and talkative, which makes results large, and each is a zip within the zip.
void class_memory() {
  const std::size_t students = sized(3000);
  const testing::Folder folder;
  write_sorting_problem(folder);
  testing::Files files;
  for (std::size_t i = 0; i < students; ++i) {
    const std::string program = fmt::format(
        "#include <stdio.h>\nint main(void) {{ for (int i = 0; i < 500; ++i) {{"
        " printf(\"%0100d\\n\", {0}); fprintf(stderr, \"debug %d\\n\", i); }} }}\n",
        i + 100);
    files[fmt::format("Student {0}_{0}_assignsubmission_file/work.zip", i)] =
        testing::zip_of({{"main.c", program}});
  }
  folder.write("class.zip", testing::zip_of(files));
  testing::Process batch = start_batch(folder, "class.zip");
  const double peak = peak_mib_until_end(batch.pid());
  expect_summary(batch.wait(), fmt::format("{} marked", students));
  report_figure(fmt::format("batch, peak memory for {}", counted(students, "submission")), peak,
                "MiB", Target::AtMost, 200);
}

const Benchmark kClassSpeed("class-speed", class_speed);
const Benchmark kClassPython("class-python", class_python);
const Benchmark kClassMemory("class-memory", class_memory);

}  // namespace
}  // namespace gavel::bench
