#include <stdexcept>

#include "tests/benchmarks/harness.hpp"
#include "tests/judge/similarity/programs.hpp"
#include "tests/support/gavel_in.hpp"

namespace gavel::bench {
namespace {

/// Debian's similarity-tester, in its fast mode. That finds one source for each passage; with -e it
/// compares all pairs, and takes minutes.
constexpr const char* kSimCommand = "sim_c -p -s -T -t20 class/*.c";

/// Each program has 100 statements, and the last is a disguised copy of the first.
void similar_speed() {
  const std::size_t students = std::max<std::size_t>(sized(1000), 2);
  const testing::Folder folder;
  for (std::size_t i = 1; i < students; ++i) {
    folder.write(fmt::format("class/s{}.c", i), testing::random_program(i, 100));
  }
  folder.write("class/copy.c", testing::disguised(testing::random_program(1, 100)));
  const Work similar = [&] {
    const testing::Finished run = testing::gavel_in(folder, {"similar", "class"});
    const std::vector<std::string> lines = split(run.out, '\n');
    if (lines.size() < 2 || lines[1].find("copy  s1") == std::string::npos) {
      throw std::runtime_error("the copy was not ranked first: " + run.out + run.err);
    }
  };
  const auto shell = [&](const char* command) {
    return testing::run_process({"bash", "-c", command}, {.folder = folder.path()}).exit_code == 0;
  };
  std::vector<Work> works = {similar};
  if (shell("command -v sim_c")) {
    works.emplace_back([&] {
      if (!shell(kSimCommand)) throw std::runtime_error("sim_c failed");
    });
  }
  const std::vector<double> seconds = interleaved(3, works);
  const std::string what = fmt::format("similar, {} in C", counted(students, "submission"));
  report_figure(what, seconds[0], "s", Target::AtMost, 10);
  if (works.size() > 1) report_ratio(what, seconds[0], "sim_c", seconds[1]);
}

const Benchmark kSimilarSpeed("similar", similar_speed);

}  // namespace
}  // namespace gavel::bench
