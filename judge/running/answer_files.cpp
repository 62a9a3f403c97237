#include "judge/running/answer_files.hpp"

#include <algorithm>
#include <cctype>
#include <set>

#include <fmt/format.h>

#include "judge/base/text.hpp"
#include "judge/package/package_files.hpp"

namespace gavel {
namespace {

/// The runs of letters and of digits in a name, in lower case and without leading zeros.
std::vector<std::string> name_parts(const std::string& name) {
  std::string spaced;
  bool was_digit = false;
  for (const unsigned char letter : lowercase(name)) {
    const bool is_digit = std::isdigit(letter) != 0;
    if (std::exchange(was_digit, is_digit) != is_digit) spaced += ' ';
    spaced += letter >= 0x80 || std::isalnum(letter) != 0 ? static_cast<char>(letter) : ' ';
  }
  std::vector<std::string> parts = split_words(spaced);
  for (std::string& part : parts) {
    part.erase(0, std::min(part.find_first_not_of('0'), part.size() - 1));
  }
  return parts;
}

/// What is left of a label or of a file's name without the words that say "output".
std::vector<std::string> telling_parts(const std::string& name) {
  static const std::set<std::string> common = {"output", "out", "answer", "ans", "txt"};
  std::vector<std::string> parts = name_parts(name);
  std::erase_if(parts, [](const std::string& part) { return common.contains(part); });
  return parts;
}

/// The label that a file is meant for, unless that is none or several.
std::optional<std::string> label_meant_by(const std::string& path,
                                          const std::set<std::string>& labels) {
  const std::string name = last_name(path);
  const std::vector<std::string> parts = telling_parts(name);
  std::vector<std::string> fitting;
  for (const std::string& label : labels) {
    if (name == answer_file_name(label)) return label;
    if (may_be_answer_file(name) && parts == telling_parts(label)) fitting.push_back(label);
  }
  return fitting.size() == 1 ? std::optional(fitting[0]) : std::nullopt;
}

}  // namespace

std::vector<std::string> test_labels(const Problem& problem) {
  std::map<std::string, std::set<std::string>> inputs_by_name;
  for (const Test& test : problem.tests) {
    inputs_by_name[last_name(test.name)].insert(test.input.value().hash());
  }
  std::vector<std::string> labels;
  for (const Test& test : problem.tests) {
    const std::string name = last_name(test.name);
    const bool is_enough = inputs_by_name[name].size() == 1;
    labels.push_back(is_enough ? name : replaced(replaced(test.name, "secret/", ""), "/", "-"));
  }
  return labels;
}

void attach_inputs(Problem& problem) {
  const std::vector<std::string> labels = test_labels(problem);
  for (std::size_t i = 0; i < labels.size(); ++i) {
    const std::string name = "input_" + labels[i] + ".txt";
    std::erase_if(problem.attachments, [&](const NamedBlob& file) { return file.name == name; });
    problem.attachments.push_back({name, problem.tests[i].input.value()});
  }
}

bool may_be_answer_file(const std::string& name) {
  const std::string extension = extension_of(name);
  const std::vector<std::string> parts = name_parts(last_name(name));
  return (extension.empty() || extension == ".txt" || extension == ".out" || extension == ".ans") &&
         std::ranges::none_of(parts, [](auto& part) { return part == "in" || part == "input"; });
}

Compilation collect_answers(const Problem& problem, const std::vector<NamedBlob>& handed_in) {
  const std::vector<std::string> all = test_labels(problem);
  const std::set<std::string> labels(all.begin(), all.end());
  Compilation compilation{.language = std::string(kAnswersLanguage)};
  std::map<std::string, const NamedBlob*> by_label;
  std::vector<std::string> strays;
  for (const NamedBlob& file : handed_in) {
    const std::optional<std::string> label = label_meant_by(file.name, labels);
    if (!label) {
      strays.push_back(file.name);
      continue;
    }
    const NamedBlob& first = *by_label.emplace(*label, &file).first->second;
    if (first.content.hash() == file.content.hash()) continue;
    compilation.log = fmt::format("{} and {} are different answers to one test. Hand in one.\n",
                                  first.name, file.name);
    return compilation;
  }
  if (!all.empty() && (by_label.empty() || !strays.empty())) {
    compilation.log = fmt::format("This task takes answer files with names such as {}.\n",
                                  answer_file_name(all.back()));
  }
  if (!strays.empty()) {
    compilation.log += "These belong to no test: " + shortened(joined(strays, ", "), kKiB) + "\n";
  }
  if (by_label.empty()) return compilation;

  Executable answers{.language = compilation.language};
  for (const auto& [label, file] : by_label) {
    answers.files.push_back({answer_file_name(label), file->content});
  }
  Hash hash;
  answers.key = add_files(hash.field(kAnswersLanguage), answers.files).finish();
  compilation.executable = std::move(answers);
  return compilation;
}

std::vector<NamedBlob> with_earlier_answers(const Problem& problem,
                                            std::vector<NamedBlob> handed_in,
                                            const std::vector<NamedBlob>& earlier) {
  const std::optional<Executable> now = collect_answers(problem, handed_in).executable;
  const std::optional<Executable> before = collect_answers(problem, earlier).executable;
  if (!now || !before) return handed_in;
  for (const NamedBlob& file : before->files) {
    if (std::ranges::count(now->files, file.name, &NamedBlob::name) == 0) handed_in.push_back(file);
  }
  return handed_in;
}

}  // namespace gavel
