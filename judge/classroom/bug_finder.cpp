#include "judge/classroom/bug_finder.hpp"

#include <algorithm>
#include <cctype>
#include <map>

#include "judge/base/text.hpp"
#include "judge/model/spacing.hpp"

namespace gavel {
namespace {

constexpr std::size_t kBugTextLimit = 1000;

bool is_ascii_digit(char byte) { return byte >= '0' && byte <= '9'; }

/// The first error without the place, the numbers and the quoted names that are the student's own.
std::string kind_of_compile_error(const std::string& log) {
  std::string line = lowercase(first_compile_error(log));
  const std::size_t label = line.find("error:");
  if (label != std::string::npos) line.erase(0, label);
  for (const char* quote : {"‘", "’", "`", "\""}) line = replaced(line, quote, "'");
  std::vector<std::string> parts = split(line, '\'');
  for (std::size_t i = 1; i < parts.size(); i += 2) {
    const auto is_letter = [](unsigned char byte) { return std::isalpha(byte) != 0; };
    if (std::ranges::any_of(parts[i], is_letter)) parts[i].clear();
  }
  std::string kind = joined(parts, "'");
  std::erase_if(kind, is_ascii_digit);
  return kind;
}

/// "killed by SIGSEGV" or "exit code": the first words, without a file's name or a number.
std::string kind_of_crash(const std::string& message) {
  constexpr std::size_t kWords = 3;
  std::vector<std::string> words = split_words(message.substr(0, message.find('\n')));
  std::erase_if(words, [](const std::string& word) {
    return word.find_first_of(".0123456789") != std::string::npos;
  });
  words.resize(std::min(words.size(), kWords));
  return joined(words, " ");
}

bool is_right_among_prompts(const PrintedOutput& printed) {
  return printed.verdict == Verdict::WA && std::ranges::count(printed.accepted_by, "prompts") > 0 &&
         std::ranges::count(printed.accepted_by, "any_spacing") == 0;
}

/// The part of a wrong output that tells bugs apart. Spacing counts only if nothing else is wrong,
/// and prompts do not count if the comparison ignores them. To print prompts around the right
/// results is one bug, whatever their words.
std::string wrong_output_key(const Test& test, const PrintedOutput& printed) {
  if (is_right_among_prompts(printed)) return "\n(prompts)";
  if (!printed.whole_hash.empty()) return printed.whole_hash;
  const std::string answer = test.answer.value().read(kKeptOutputLimit);
  if (differs_only_in_spacing(answer, printed.output)) return printed.output;
  if (std::ranges::count(test.checker_args, "prompts") == 0) {
    return joined(split_words(printed.output), " ");
  }
  std::string output = printed.output;
  std::ranges::replace_if(output, [](char byte) { return byte == ':' || byte == '='; }, ' ');
  std::vector<std::string> words = split_words(output);
  const std::vector<std::string> expected = split_words(answer);
  std::erase_if(words, [&](const std::string& word) {
    return std::ranges::none_of(word, is_ascii_digit) && std::ranges::count(expected, word) == 0;
  });
  return joined(words, " ");
}

/// Collects the failures of one program into its bug.
class BugBuilder {
 public:
  BugBuilder(const Problem& problem, const Result& result, ProgramOutputs& outputs)
      : problem_(problem), result_(result), outputs_(outputs) {
    id_.field(problem.id);
    for (const TestResult& test : result.tests) graded_[test.name] = &test;
  }

  Bug build(const InputPool& pool) {
    if (result_.verdict == Verdict::CE) {
      id_.field(kind_of_compile_error(result_.compile_log));
    } else {
      if (has_plain_outputs(problem_)) try_pool(pool);
      if (!bug_.example) add_failed_tests();
    }
    bug_.id = "bug-" + id_.finish().substr(0, 8);
    return std::move(bug_);
  }

 private:
  void try_pool(const InputPool& pool) {
    for (const PoolInput& input : pool.inputs()) {
      // A program that never ends would take the whole time limit on each further input.
      if (is_overrun(try_input(input))) return;
    }
  }

  void add_failed_tests() {
    const Test* smallest = nullptr;
    for (const Test& test : problem_.tests) {
      const auto found = graded_.find(test.name);
      if (found == graded_.end() || !is_programs_failure(*found->second)) continue;
      id_.field(test.name).field(code_of(found->second->verdict));
      if (!has_plain_outputs(problem_)) continue;
      if (smallest == nullptr || test.input->size() < smallest->input->size()) smallest = &test;
    }
    if (smallest != nullptr) try_input({*smallest});
  }

  /// A test is run again only if its output is needed.
  PrintedOutput printed_on(const Test& test) {
    const auto found = graded_.find(test.name);
    if (found == graded_.end()) return outputs_.on(test);
    const TestResult& known = *found->second;
    if (known.verdict == Verdict::AC || is_overrun(known.verdict)) {
      return {known.verdict, known.message};
    }
    return outputs_.on(test);
  }

  Verdict try_input(const PoolInput& input) {
    const Test& test = input.test;
    const PrintedOutput printed = printed_on(test);
    const Verdict verdict = printed.verdict;
    if (verdict == Verdict::AC || verdict == Verdict::JE) return verdict;
    id_.field(test.input->hash()).field(test.args).field(code_of(verdict));
    if (verdict == Verdict::WA) id_.field(wrong_output_key(test, printed));
    if (verdict == Verdict::RTE) id_.field(kind_of_crash(printed.message));
    // A wrong result tells the teacher more than the prompts that the program prints as well.
    const bool tells_more = bug_.right_among_prompts && !is_right_among_prompts(printed);
    if (bug_.example && !tells_more) return verdict;
    // One byte more than the report shows tells it that the text is cut.
    bug_.example = {.verdict = verdict,
                    .input = test.input->read(kBugTextLimit + 1),
                    .answer = test.answer->read(kBugTextLimit + 1),
                    .output = printed.output.substr(0, kBugTextLimit + 1),
                    .message = shortened(printed.message, kBugTextLimit),
                    .format_inferred = input.format_inferred};
    bug_.example_test = test.name;
    bug_.right_among_prompts = is_right_among_prompts(printed);
    return verdict;
  }

  const Problem& problem_;
  const Result& result_;
  ProgramOutputs& outputs_;
  std::map<std::string_view, const TestResult*> graded_;
  Hash id_;
  Bug bug_;
};

}  // namespace

std::optional<Bug> find_bug(const Problem& problem, const Result& result, const InputPool& pool,
                            ProgramOutputs& outputs) {
  if (result.verdict != Verdict::CE && std::ranges::none_of(result.tests, is_programs_failure)) {
    return std::nullopt;
  }
  return BugBuilder(problem, result, outputs).build(pool);
}

}  // namespace gavel
