// What a setter waits for: `generate`, `verify` and `stress`, start-up included.

#include <boost/json/parse.hpp>

#include "judge/base/hash.hpp"
#include "tests/benchmarks/bare.hpp"
#include "tests/benchmarks/harness.hpp"
#include "tests/support/process.hpp"
#include "tests/support/sum_problem.hpp"

namespace gavel::bench {
namespace {

/// Small random tests, four solutions, and a statement in the only format that all peers read.
testing::Files small_problem() {
  return testing::sum_problem(
      {{"tests.yaml",
        "tests: {small: {random: {n: 5..20}, count: " + std::to_string(sized(200)) + "}}\n"},
       {"statement/problem.en.md", "-"},
       {"statement/problem.en.tex", "\\problemname{Sum}\nAdd the numbers.\n"},
       {"submissions/wrong_answer/first_twice.c", testing::sum_solution("sum += a[0];")},
       {"submissions/wrong_answer/negated.c", testing::sum_solution("sum = -sum;")}});
}

/// Returns what it prints. The cache is the folder's own, and starts empty.
std::string gavel_in(const testing::Folder& folder, const std::vector<std::string>& args) {
  const testing::Finished run =
      testing::run_gavel(args, {.environment = {"GAVEL_CACHE_DIR=" + (folder / ".cache").string()},
                                .folder = folder.path()});
  if (run.exit_code != 0) throw std::runtime_error(run.out + run.err);
  return run.out;
}

void measure_generating() {
  std::vector<double> generating;
  std::vector<double> compiling;
  for (int round = 0; round < 7; ++round) {
    const testing::Folder folder(small_problem());
    compiling.push_back(seconds_of([&] {
      spawn_and_wait({"gcc", "-O2", folder / "submissions/accepted/first.c", "-o", folder / "a"});
    }));
    generating.push_back(seconds_of([&] { gavel_in(folder, {"generate", "."}); }));
  }
  const std::string what = "generate " + counted(sized(200), "test") + ", empty cache";
  report_ratio(what, median(generating), "gcc -O2 on the reference", median(compiling));
  report_figure("beyond compiling", median(generating) - median(compiling), "s", Target::AtMost,
                0.5);
}

void measure_verifying() {
  const testing::Folder folder(small_problem());
  const Work verify = [&] { gavel_in(folder, {"verify", "."}); };
  const Work verify_after_edit = [&] {
    folder.write("submissions/accepted/second.c",
                 testing::sum_solution("if (n == -0x" + random_hex(3) + "1) return 1;"));
    verify();
  };
  const double cold = seconds_of(verify);
  const std::vector<double> seconds = interleaved(9, {verify, verify_after_edit});
  report_ratio("verify, one solution edited", seconds[1], "empty cache", cold);
  report_figure("verify, nothing changed", seconds[0], "s", Target::AtMost, 0.1);

  const auto peer = [&](const std::string& name, const std::string& format,
                        const std::string& command) {
    if (!on_path(name)) return;
    const testing::Folder exported;
    gavel_in(folder, {"export", ".", "--format", format, "--out", exported / "sum.zip"});
    spawn_and_wait({"unzip", "-q", exported / "sum.zip", "-d", exported.path()});
    const fs::path copy = exported / "sum";
    const Work run = [&] {
      const testing::Finished done = testing::run_process({"sh", "-c", command}, {.folder = copy});
      if (done.exit_code != 0) throw std::runtime_error(command + ": " + done.out + done.err);
    };
    run();
    const std::vector<double> warm = interleaved(3, {verify, run});
    report_ratio(command + ", nothing changed", warm[1], "gavel verify", warm[0]);
  };
  peer("bt", "icpc", "bt run --no-bar");
  peer("verifyproblem", "legacy", "verifyproblem . -p config data validators submissions");
}

void report_stressing(const std::string& what, const testing::Files& problem,
                      const std::string& submission, double target) {
  const testing::Folder folder(problem);
  const auto cases_in = [&](const std::string& budget) {
    const std::string report = gavel_in(
        folder, {"stress", ".", submission, "--max-size", "8", "--budget", budget, "--json"});
    return boost::json::parse(report).at("cases").to_number<double>();
  };
  cases_in("0.1");
  double cases = 0;
  const double seconds = seconds_of([&] { cases = cases_in("3"); });
  report_figure(what, cases / seconds, "cases/s", Target::AtLeast, target);
}

void measure_stressing() {
  report_stressing("stress, tiny cases", small_problem(), "submissions/accepted/second.c", 500);
  const testing::Files in_python = testing::sum_problem(
      {{"submissions/accepted/first.c", "-"},
       {"submissions/accepted/second.c", "-"},
       {"submissions/accepted/first.py", "input()\nprint(sum(map(int, input().split())))\n"},
       {"mine.py", "input()\nprint(sum(int(word) for word in input().split()))\n"}});
  report_stressing("stress, Python on both sides", in_python, "mine.py", 200);
}

const Benchmark kGenerateBenchmark("generate", measure_generating);
const Benchmark kVerifyBenchmark("verify", measure_verifying);
const Benchmark kStressBenchmark("stress", measure_stressing);

}  // namespace
}  // namespace gavel::bench
