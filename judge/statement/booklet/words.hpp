#pragma once

#include <string_view>

namespace gavel::statement {

/// The words that a booklet adds to the authors' texts.
struct BookletWords {
  std::string_view language;
  std::string_view problems, problem, time_limit, memory_limit, input_file, output_file;
  std::string_view interactive, sample_input, sample_output, judge_says, program_says;
  std::string_view constraints, subtask, points, prerequisites;
};

/// "zh" for "zh-TW" and "zh_CN".
std::string_view base_language(std::string_view language);

/// English for a language that has no words here.
const BookletWords& booklet_words(std::string_view language);

}  // namespace gavel::statement
