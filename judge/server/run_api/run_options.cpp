#include "judge/server/run_api/run_options.hpp"

#include <algorithm>
#include <climits>
#include <regex>
#include <set>

#include <fmt/format.h>

#include "judge/base/refusal.hpp"
#include "judge/base/text.hpp"
#include "judge/package/native/native.hpp"

namespace gavel {
namespace {

constexpr std::size_t kLongestOption = 100;

bool is_safe_compiler_option(OptionSet set, const std::string& word) {
  static const std::regex pascal(
      "-O[1-3]|-M(fpc|objfpc|delphi|tp|iso)|-v[ewnh0]+|-S[2cdegh]+|-C[iort]+");
  if (set == OptionSet::Pascal)
    return word.size() <= kLongestOption && std::regex_match(word, pascal);
  return (set == OptionSet::Gcc || set == OptionSet::Java) &&
         is_safe_compiler_flag(word, set == OptionSet::Java);
}

}  // namespace

std::vector<std::string> command_words(std::string_view text) {
  if (text.find('\0') != std::string_view::npos) {
    throw Refusal(Because::BadInput, "a command cannot hold a NUL");
  }
  std::vector<std::string> words;
  bool in_word = false;
  char quote = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char each = text[at];
    if (quote == 0 && trimmed(text.substr(at, 1)).empty()) {
      in_word = false;
      continue;
    }
    if (!std::exchange(in_word, true)) words.emplace_back();
    const char next = at + 1 < text.size() ? text[at + 1] : '\0';
    const bool escapes = quote == 0 ? next != '\0' : quote == '"' && (next == '"' || next == '\\');
    if (each == '\\' && escapes) {
      words.back() += text[++at];
    } else if (each == quote) {
      quote = 0;
    } else if (quote == 0 && (each == '"' || each == '\'')) {
      quote = each;
    } else {
      words.back() += each;
    }
  }
  if (quote != 0) throw Refusal(Because::BadInput, "a quote is not closed");
  return words;
}

std::vector<std::string> safe_compiler_options(OptionSet set, const std::vector<std::string>& words,
                                               const std::vector<NamedBlob>& files) {
  std::vector<std::string> options;
  for (std::size_t at = 0; at < words.size(); ++at) {
    std::string word = words[at];
    if ((word == "-x" || word == "--release") && at + 1 < words.size()) word += '=' + words[++at];
    if (word.starts_with("--std=")) word.erase(0, 1);
    const bool changes_nothing = word == "-x=c" || word == "-x=c++" || word == "-static" ||
                                 word == "-pipe" || word == "-s" || word == "-I." ||
                                 std::ranges::count(files, word, &NamedBlob::name) > 0;
    if (changes_nothing) continue;
    if (!is_safe_compiler_option(set, word)) {
      throw Refusal(Because::BadInput,
                    fmt::format("the option '{}' is not allowed",
                                shortened(printable_line(word), kLongestOption)));
    }
    options.push_back(std::move(word));
  }
  return options;
}

void add_run_files(Job& job, const std::vector<NamedBlob>& files) {
  if (files.size() > kRunFileLimit) {
    throw Refusal(Because::BadInput, fmt::format("there are more than {} files", kRunFileLimit));
  }
  std::set<fs::path> names = {job.program.files.at(0).name};
  for (const NamedBlob& file : files) {
    if (names.insert(file.name).second) job.api_run.value().files.push_back(file);
  }
  // The sandbox would take a file that it cannot create for a fault of the machine.
  for (const fs::path& name : names) {
    bool usable = name.native().size() <= NAME_MAX && name.has_filename() &&
                  name.filename() != "." && name.filename() != "..";
    for (fs::path folder = name.parent_path(); usable && !folder.empty();
         folder = folder.parent_path()) {
      usable = !names.contains(folder);
    }
    if (usable) continue;
    throw Refusal(Because::BadInput,
                  fmt::format("no file can be named '{}'",
                              shortened(printable_line(name.native()), kLongestOption)));
  }
}

void allow_processes(RunLimits& limits, int count) {
  limits.processes = count;
  limits.tasks = RunLimits().tasks + count;
}

std::optional<double> lenient_number(const boost::json::value& value) {
  if (value.is_string()) return parse_real(trimmed(value.get_string()));
  if (value.is_number()) return value.to_number<double>();
  return std::nullopt;
}

}  // namespace gavel
