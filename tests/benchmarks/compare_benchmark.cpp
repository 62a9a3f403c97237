// `gavel compare` on 100 MB of reals, start-up included, beside `cmp` on identical files.

#include <iterator>
#include <stdexcept>

#include <fmt/format.h>

#include "generators/random.hpp"
#include "tests/benchmarks/harness.hpp"
#include "tests/support/folder.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/process.hpp"

namespace gavel::bench {
namespace {

/// Lines of eight reals, the same ones each time, with `error` added to the last decimal of each.
fs::path write_reals(const fs::path& path, std::string_view space, std::string_view line_end,
                     int error) {
  constexpr std::size_t kLineBytes = 111;
  write_file(path, [&](int fd) {
    gen::Random random(1);
    std::string text;
    for (std::size_t lines = sized(100'000'000 / kLineBytes); lines > 0; --lines) {
      for (int column = 1; column <= 8; ++column) {
        const std::uint64_t whole = random.below(1000);
        const std::uint64_t billionths = random.below(999'999'000) + error;
        fmt::format_to(std::back_inserter(text), "{}.{:09}{}", whole, billionths,
                       column == 8 ? line_end : space);
      }
      if (lines % 1000 == 1) write_all(fd, std::exchange(text, {}));
    }
  });
  return path;
}

Work finding_no_difference(const std::vector<std::string>& argv) {
  return [argv] {
    const testing::Finished finished = testing::run_process(argv);
    if (finished.exit_code != 0) throw std::runtime_error(finished.out + finished.err);
  };
}

void measure_comparisons() {
  const testing::Folder folder;
  const std::string gavel = testing::gavel_program();
  const std::string answer = write_reals(folder / "answer", " ", "\n", 0);
  const std::string same = write_reals(folder / "same", " ", "\n", 0);
  const std::string spaced = write_reals(folder / "spaced", "  ", " \r\n", 0);
  const std::string close = write_reals(folder / "close", " ", "\n", 123);
  const std::vector<double> seconds = interleaved(
      9, {finding_no_difference({"cmp", answer, same}),
          finding_no_difference({gavel, "compare", answer, same}),
          finding_no_difference({gavel, "compare", answer, spaced}),
          finding_no_difference({gavel, "compare", answer, close, "float_tolerance", "1e-6"})});
  const std::string what =
      fmt::format("compare, {} MB, ", (fs::file_size(answer) + 500'000) / 1'000'000);
  report_ratio(what + "identical", seconds[1], "cmp", seconds[0], 1.3);
  report_ratio(what + "all whitespace differs", seconds[2], "cmp", seconds[0], 5);
  report_ratio(what + "every float differs", seconds[3], "cmp", seconds[0], 8);
}

const Benchmark kCompareBenchmark("compare", measure_comparisons);

}  // namespace
}  // namespace gavel::bench
