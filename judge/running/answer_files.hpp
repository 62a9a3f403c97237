#pragma once

#include "judge/model/problem.hpp"
#include "judge/toolchain/executable.hpp"

// The files of an output-only task. The problem's inputs must have been made. These functions run
// nothing and change nothing but their arguments.
namespace gavel {

/// What `Result::language` says of a submission that consists of answer files.
inline constexpr std::string_view kAnswersLanguage = "answers";

inline bool is_answers(const Executable& executable) {
  return executable.language == kAnswersLanguage;
}

/// For each test, what its two files are named after: "003" for "secret/subtask2/003". The copies
/// of a test in several subtasks share one label.
std::vector<std::string> test_labels(const Problem& problem);

inline std::string answer_file_name(const std::string& label) { return "output_" + label + ".txt"; }

/// Adds each input to the attachments, as input_LABEL.txt.
void attach_inputs(Problem& problem);

/// Whether a file of this name could be an answer, as a source, a report or an input could not.
bool may_be_answer_file(const std::string& name);

/// Matches handed-in files to the tests, and renames them as `answer_file_name` says. "3.out" and
/// "Output3.txt" count for the label "003", in any folder. The log names the files that belong to
/// no test. There is no executable if no file belongs to a test, or two different ones to one test.
Compilation collect_answers(const Problem& problem, const std::vector<NamedBlob>& handed_in);

/// The files to judge so that a missing answer keeps its earlier score: `handed_in`, and those of
/// `earlier` for whose tests it has none. Pass the result as `earlier` the next time. A hand-in
/// that `collect_answers` refuses is returned as it is; skip it when looking for `earlier`.
std::vector<NamedBlob> with_earlier_answers(const Problem& problem,
                                            std::vector<NamedBlob> handed_in,
                                            const std::vector<NamedBlob>& earlier);

}  // namespace gavel
