#include "judge/running/testlib_report.hpp"

#include <algorithm>
#include <vector>

#include "judge/base/text.hpp"

// write/adapters/checker.sh follows the same rules in exported packages.
namespace gavel {
namespace {

constexpr int kTestlibPoints = 7;
constexpr std::string_view kTestlibPartial = "partially correct (";

/// The number that follows the last `words` in the text.
std::optional<double> number_after(std::string_view text, std::string_view words) {
  const std::size_t at = text.rfind(words);
  if (at == text.npos) return std::nullopt;
  const std::string_view rest = text.substr(at + words.size());
  return parse_real(rest.substr(0, rest.find_first_of(") \r\n")));
}

/// How the line starts that testlib prints with this exit code, unless `_pc` chose the code.
std::string_view usual_words(int exit_code) {
  return exit_code == 0                ? "ok"
         : exit_code == 3              ? "FAIL"
         : exit_code == kTestlibPoints ? "points "
         : exit_code == 8              ? "unexpected eof"
                                       : "wrong ";
}

/// The n of `_pc(n)`, if that is the verdict. A message may quote the contestant's output, so the
/// words alone prove nothing. A log without a last line feed may stand in front of them.
std::optional<double> partial_percent(int exit_code, const std::vector<std::string>& lines) {
  const auto is_usual = [&](const std::string& line) {
    return line.starts_with(usual_words(exit_code));
  };
  const auto last = std::find_if(lines.rbegin(), lines.rend(), [&](const std::string& line) {
    return is_usual(line) || number_after(line, kTestlibPartial);
  });
  if (last == lines.rend()) return std::nullopt;
  const std::optional<double> percent = number_after(*last, kTestlibPartial);
  if (percent == exit_code && (exit_code == 0 || !is_usual(*last))) return percent;
  // A build of testlib may add a base to the exit code.
  const bool stands_alone =
      last->starts_with(kTestlibPartial) && std::ranges::none_of(lines, is_usual);
  return stands_alone ? percent : std::nullopt;
}

}  // namespace

std::optional<TestlibReport> read_testlib_report(int exit_code, std::string_view error_output) {
  using enum TestlibReport::Kind;
  const std::vector<std::string> lines = split(error_output, '\n');
  if (const auto percent = partial_percent(exit_code, lines))
    return TestlibReport{Percent, *percent};
  if (exit_code == kTestlibPoints) {
    auto points = number_after("\n" + std::string(error_output), "\npoints ");
    if (!points) points = number_after(error_output, "points ");
    return points ? std::optional(TestlibReport{Points, *points}) : std::nullopt;
  }
  if (exit_code == 0) return TestlibReport{Accepted};
  const bool rejects = exit_code == 1 || exit_code == 2 || exit_code == 4 || exit_code == 8;
  return rejects ? std::optional(TestlibReport{Rejected}) : std::nullopt;
}

}  // namespace gavel
