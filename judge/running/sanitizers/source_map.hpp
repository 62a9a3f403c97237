#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "judge/model/program.hpp"
#include "judge/running/sanitizers/finding.hpp"
#include "judge/toolchain/language.hpp"

namespace gavel {

/// Finds a submission's own lines in what tools print. Tools see the files under the names that the
/// toolchain gave them, and also mention library files and files that the problem adds.
class SourceMap {
 public:
  SourceMap(const Program& program, const Language& language);

  /// The submission's line that one line of a report mentions, as `FILE:LINE`, `"FILE", line LINE`
  /// or `line LINE of FILE`.
  std::optional<SourceLine> find(std::string_view report_line) const;

  struct File {
    std::string compiled_name;
    std::string submitted_name;
    std::vector<std::string> lines;
  };
  const std::vector<File>& files() const { return files_; }

 private:
  std::vector<File> files_;
};

}  // namespace gavel
