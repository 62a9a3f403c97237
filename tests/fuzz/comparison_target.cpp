#include "checkers/compare.hpp"
#include "judge/base/text.hpp"
#include "tests/fuzz/targets.hpp"

namespace gavel::fuzz {
namespace {

/// A line of arguments, the answer and, after a '~', the output.
void fuzz_comparison(std::string_view bytes) {
  const auto [arguments, files] = cut_at(bytes, '\n');
  const auto [answer, output] = cut_at(files, '~');
  check::Options options;
  try {
    options = check::parse_options(split_words(arguments));
  } catch (const std::invalid_argument&) {
    return;
  }
  const auto differ = [&](std::string_view one, std::string_view other, std::size_t piece) {
    return check::compare(in_pieces(one, piece), in_pieces(other, piece), options).has_value();
  };
  try {
    require(differ(answer, output, bytes.size()) == differ(answer, output, 1),
            "the size of reads changes no verdict");
    require(answer.starts_with("\xEF\xBB\xBF") || !differ(answer, answer, 7),
            "the answer itself is accepted");
  } catch (const check::AnswerEncodingError&) {
    return;
  }
}

const Target kComparisonTarget("comparison", fuzz_comparison);

}  // namespace
}  // namespace gavel::fuzz
