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

/// Lines of reals, the same ones each time, with `error` added to the last decimal of each.
fs::path write_reals(const fs::path& path, std::string_view space, std::string_view line_end,
                     int error, std::size_t columns = 8) {
  constexpr std::size_t kBytesOfEight = 111;
  write_file(path, [&](int fd) {
    gen::Random random(1);
    std::string text;
    for (std::size_t left = 8 * sized(100'000'000 / kBytesOfEight); left > 0; --left) {
      const std::uint64_t whole = random.below(1000);
      const std::uint64_t billionths = random.below(999'999'000) + error;
      fmt::format_to(std::back_inserter(text), "{}.{:09}{}", whole, billionths,
                     (left - 1) % columns == 0 ? line_end : space);
      if (left % 8000 == 1) write_all(fd, std::exchange(text, {}));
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
  const std::string wide = write_reals(folder / "wide", " ", "\n", 0, 7200);
  const std::string same_wide = write_reals(folder / "same-wide", " ", "\n", 0, 7200);
  const std::vector<double> seconds = interleaved(
      9, {finding_no_difference({"cmp", answer, same}),
          finding_no_difference({gavel, "compare", answer, same}),
          finding_no_difference({gavel, "compare", answer, spaced}),
          finding_no_difference({gavel, "compare", answer, close, "float_tolerance", "1e-6"}),
          finding_no_difference({"cmp", wide, same_wide}),
          finding_no_difference({gavel, "compare", wide, same_wide})});
  const std::string what =
      fmt::format("compare, {} MB, ", (fs::file_size(answer) + 500'000) / 1'000'000);
  report_ratio(what + "identical", seconds[1], "cmp", seconds[0], 1.1);
  report_ratio(what + "identical, in lines of 100 kB", seconds[5], "cmp", seconds[4], 1.1);
  report_ratio(what + "all whitespace differs", seconds[2], "cmp", seconds[0], 5);
  report_ratio(what + "every float differs", seconds[3], "cmp", seconds[0], 8);
}

const Benchmark kCompareBenchmark("compare", measure_comparisons);

}  // namespace
}  // namespace gavel::bench
