#include "checkers/compare.hpp"

#include "checkers/modes.hpp"
#include "checkers/prompts.hpp"
#include "checkers/trimmed_lines.hpp"

namespace gavel::check {
namespace {

constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";

/// Whether a file starts with the byte-order mark of UTF-16 or UTF-32.
bool is_wide(std::string_view start) {
  return start.starts_with("\xff\xfe") || start.starts_with("\xfe\xff") ||
         start.starts_with(std::string_view("\0\0\xfe\xff", 4));
}

std::string rest_of(Window& window) {
  std::string text;
  for (std::string_view part; !(part = window.ahead()).empty(); window.skip(part.size())) {
    text += part;
  }
  return text;
}

std::optional<Difference> compare_in_mode(Window& answer, Window& output, const Options& options) {
  switch (options.mode) {
    case Mode::AnyOrder:
      return compare_any_order(answer, output, options.case_sensitive);
    case Mode::Prompts:
      return compare_without_prompts(rest_of(answer), rest_of(output), options);
    case Mode::AnySpacing:
      return PieceComparison(options).first_difference(pieces_of(rest_of(answer)),
                                                       pieces_of(rest_of(output)));
    default:
      return compare_in_order(answer, output, options);
  }
}

}  // namespace

std::optional<Difference> compare_windows(Window& answer, Window& output, const Options& options) {
  const bool wide_answer = is_wide(answer.ahead());
  const bool wide_output = is_wide(output.ahead());
  if (wide_answer && !wide_output) {
    throw AnswerEncodingError("the answer is in UTF-16 or UTF-32, not UTF-8");
  }
  if (answer.drop(kByteOrderMark)) output.drop(kByteOrderMark);
  const bool marked_output = output.ahead().starts_with(kByteOrderMark);

  std::optional<Difference> difference = compare_in_mode(answer, output, options);
  if (difference && marked_output) {
    difference->message += " (the output starts with a byte-order mark)";
  } else if (difference && wide_output && !wide_answer) {
    difference->message += " (the output seems to be in UTF-16)";
  }
  return difference;
}

std::optional<Difference> compare(const Reader& answer, const Reader& output,
                                  const Options& options) {
  const bool trims = options.mode == Mode::Exact && options.trims_lines;
  const Reader trimmed_answer = trims ? with_trimmed_lines(answer) : Reader();
  const Reader trimmed_output = trims ? with_trimmed_lines(output) : Reader();
  Window answer_window(trims ? trimmed_answer : answer, fastest_scanner());
  Window output_window(trims ? trimmed_output : output, fastest_scanner());
  return compare_windows(answer_window, output_window, options);
}

}  // namespace gavel::check
