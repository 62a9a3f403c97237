#include "judge/toolchain/command.hpp"

#include <algorithm>

namespace gavel {
namespace {

/// What a runtime such as the JVM takes beside its heap.
constexpr Bytes kRuntimeOverhead = 48 * kMiB;
/// The most that the JVM accepts.
constexpr Bytes kLargestStack = kGiB;

/// In one pass, so that a value that looks like a placeholder stays as it is.
std::string expanded_word(std::string_view word, const Placeholders& values) {
  std::string text;
  while (!word.empty()) {
    const std::size_t end = word[0] == '{' ? word.find('}') : std::string_view::npos;
    const auto value = end == std::string_view::npos
                           ? values.end()
                           : values.find(std::string(word.substr(1, end - 1)));
    if (value == values.end()) {
      text += word[0];
      word.remove_prefix(1);
    } else {
      if (!value->second.empty()) text += value->second.front();
      word.remove_prefix(end + 1);
    }
  }
  return text;
}

void append_expanded(std::vector<std::string>& words, const std::vector<std::string>& command,
                     const Placeholders& values) {
  for (const std::string& word : command) {
    const bool braced = word.starts_with('{') && word.ends_with('}');
    const auto whole = braced ? values.find(word.substr(1, word.size() - 2)) : values.end();
    if (whole == values.end()) {
      words.push_back(expanded_word(word, values));
    } else {
      words.insert(words.end(), whole->second.begin(), whole->second.end());
    }
  }
}

void add_common_values(Placeholders& values, const InstalledLanguage& installed,
                       const RunLimits& limits) {
  const Bytes heap = std::max(
      {limits.memory - std::min(limits.memory, kRuntimeOverhead), limits.memory / 3, 8 * kMiB});
  values.insert({{"tool", {installed.tool}},
                 {"home", {installed.home}},
                 {"runtime", {installed.runtime_home}},
                 {"program", {kProgramFolder}},
                 {"work", {kWorkFolder}},
                 {"memory_mib", {std::to_string(limits.memory / kMiB)}},
                 {"heap_mib", {std::to_string(heap / kMiB)}},
                 {"stack_kib", {std::to_string(std::min(limits.memory, kLargestStack) / kKiB)}}});
}

}  // namespace

RunRequest language_request(const InstalledLanguage& installed,
                            const std::vector<std::string>& command, Placeholders values,
                            const RunLimits& limits) {
  add_common_values(values, installed, limits);
  RunRequest request{.mounts = installed.mounts,
                     .environment = {"PATH=/usr/bin:/bin:/usr/local/bin", "LANG=C.UTF-8",
                                     "HOME=" + kWorkFolder, "TMPDIR=" + kWorkFolder},
                     .limits = limits};
  append_expanded(request.argv, command, values);
  append_expanded(request.environment, installed.language.environment, values);
  return request;
}

RunRequest with_low_memory_settings(const InstalledLanguage& installed, RunRequest request) {
  Placeholders values;
  add_common_values(values, installed, request.limits);
  for (const std::string& word : installed.language.low_memory) {
    const std::string setting = expanded_word(word, values);
    if (setting.starts_with('-')) {
      // A runtime's own options end where it is told about the program, and the last one wins.
      const auto program = std::find_if(
          request.argv.rbegin(), request.argv.rend() - 1,
          [](const std::string& given) { return given.find(kProgramFolder) != std::string::npos; });
      if (program != request.argv.rend() - 1) request.argv.insert(program.base() - 1, setting);
    } else {
      const std::string name = setting.substr(0, setting.find('=') + 1);
      std::erase_if(request.environment,
                    [&](const std::string& given) { return given.starts_with(name); });
      request.environment.push_back(setting);
    }
  }
  return request;
}

}  // namespace gavel
