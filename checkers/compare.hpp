#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <set>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

namespace gavel::check {

/// What must agree between the answer and the output.
enum class Mode {
  Tokens,    ///< The words, wherever the lines break: the package format's default.
  Lines,     ///< The words of each line. Blank lines at the end do not count.
  Exact,     ///< Every byte.
  AnyOrder,  ///< The lines that are not blank, word by word, in any order.
  Prompts,   ///< The words and numbers, among which the output may have prompts and labels.
  /// The words and signs. Spacing counts only where it parts two words or two numbers.
  AnySpacing,
};

/// What a problem's answers together show about their words, in lower case.
struct AnswerWords {
  /// The words that every answer has. Absent if there are too few answers to tell.
  std::optional<std::set<std::string>> labels;
  std::set<std::string> results;  ///< The other words: "yes", "no", "impossible".
};

AnswerWords words_of_answers(const std::vector<std::string>& answers);

struct Options {
  Mode mode = Mode::Tokens;
  bool case_sensitive = false;
  bool space_change_sensitive = false;
  /// In `Mode::Exact`: blanks at the end of a line, and empty lines at the end, do not count.
  bool trims_lines = false;
  std::optional<double> absolute_tolerance;
  std::optional<double> relative_tolerance;
  /// `Mode::Prompts` does without these two, but judges better with them.
  std::string input;
  AnswerWords answer_words;
};

/// Reads the arguments of the package format's default output validator, and `lines`, `exact`,
/// `trim_lines`, `any_order` and `prompts`. Throws std::invalid_argument, with a message that says
/// what to write instead.
Options parse_options(const std::vector<std::string>& args);

/// Fills the start of the span and returns how many bytes it wrote; 0 at the end.
using Reader = std::function<std::size_t(std::span<char>)>;

struct Difference {
  /// "line 2, token 5: expected 300., got 200.", by the output's lines. It is short, but quotes
  /// both files' bytes as they are: escape it for showing.
  std::string message;
  /// From 1; 0 if the difference has no place in that file.
  std::size_t answer_line = 0;
  std::size_t output_line = 0;
};

/// The answer is in UTF-16 or UTF-32, so no output could match. The caller names the file.
class AnswerEncodingError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The first difference, or nothing if the output is right. `Prompts` and `AnySpacing` hold
/// both files in memory; in the other modes, memory does not depend on the files' sizes. A UTF-8
/// byte-order mark before the answer is dropped. Throws AnswerEncodingError.
std::optional<Difference> compare(const Reader& answer, const Reader& output,
                                  const Options& options);

}  // namespace gavel::check
