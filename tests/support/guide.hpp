#pragma once

#include <cstdlib>
#include <string>

#include "judge/base/text.hpp"
#include "tests/support/folder.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/process.hpp"

namespace gavel::testing {

/// Runs all ```sh blocks of a page, such as "docs/teacher.md", as one script in `folder`, with this
/// build's `gavel` on the PATH. The script stops at the first command that fails.
inline Finished run_guide(const std::string& page, const Folder& folder) {
  std::string script;
  bool in_block = false;
  for (const std::string& line : split(read_file(source_path(page)), '\n')) {
    if (line.starts_with("```")) {
      in_block = line == "```sh";
    } else if (in_block) {
      script += line + "\n";
    }
  }
  const std::string path = gavel_program().parent_path().string() + ":" + std::getenv("PATH");
  return run_process({"bash", "-euo", "pipefail", "-c", script},
                     {.environment = {"PATH=" + path}, .folder = folder.path()});
}

}  // namespace gavel::testing
