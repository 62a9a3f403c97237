#include "judge/running/sanitizers/source_map.hpp"

#include <algorithm>
#include <charconv>

#include "judge/base/text.hpp"
#include "judge/running/sanitizers/report_text.hpp"
#include "judge/toolchain/sources.hpp"

namespace gavel {
namespace {

std::string submitted_name_of(const NamedBlob& compiled, const Program& program) {
  auto found = std::ranges::find(program.files, compiled.name, &NamedBlob::name);
  if (found == program.files.end()) {
    found = std::ranges::find_if(program.files, [&](const NamedBlob& file) {
      return program.files.size() == 1 || file.content.hash() == compiled.content.hash();
    });
  }
  return found == program.files.end() ? compiled.name : found->name;
}

/// Whether a path that starts with `folder` belongs to a library, which may have a file of the same
/// name as the submission's.
bool is_library_folder(std::string_view folder) {
  return folder.starts_with("/usr/") || folder.starts_with("../") || folder.starts_with("node:") ||
         folder.starts_with("/rustc/") || holds(folder, "/lib/python");
}

/// The line number that goes with a mention of this file; 0 if there is none.
int line_mentioned(std::string_view text, std::string_view name) {
  for (auto at = text.find(name); at != std::string_view::npos; at = text.find(name, at + 1)) {
    const std::string_view before = text.substr(0, at);
    const std::string_view folder = before.substr(before.find_last_of(" \t(\"") + 1);
    if ((!folder.empty() && !folder.ends_with('/')) || is_library_folder(folder)) continue;
    std::string_view number = text.substr(at + name.size());
    if (number.starts_with(':')) {
      number.remove_prefix(1);
    } else if (number.starts_with("\", line ")) {
      number = text_after(number, "line ");
    } else if (before.ends_with(" of " + std::string(folder))) {
      number = text_after(before, " line ");
    } else {
      continue;
    }
    int line = 0;
    std::from_chars(number.data(), number.data() + number.size(), line);
    if (line > 0) return line;
  }
  return 0;
}

}  // namespace

SourceMap::SourceMap(const Program& program, const Language& language) {
  if (language.tools.empty()) return;
  const Sources sources = arrange_sources(program, language);
  for (const NamedBlob& file : sources.files) {
    if (std::ranges::count(sources.resources, file.name, &NamedBlob::name) > 0) continue;
    files_.push_back({file.name, submitted_name_of(file, program),
                      split(plain_text(file.content.read()), '\n')});
  }
  // "lib/util.py" must be tried before "util.py", which it ends with.
  std::ranges::stable_sort(files_, std::greater(),
                           [](const File& file) { return file.compiled_name.size(); });
}

std::optional<SourceLine> SourceMap::find(std::string_view report_line) const {
  if (holds(report_line, "at java.base/")) return std::nullopt;
  // Java and Pascal leave the folder out.
  for (const bool with_folder : {true, false}) {
    for (const File& file : files_) {
      const std::string name =
          with_folder ? file.compiled_name : fs::path(file.compiled_name).filename().string();
      const int line = line_mentioned(report_line, name);
      if (line == 0 || line > std::ssize(file.lines)) continue;
      return SourceLine{file.submitted_name, line, std::string(trimmed(file.lines[line - 1]))};
    }
  }
  return std::nullopt;
}

}  // namespace gavel
