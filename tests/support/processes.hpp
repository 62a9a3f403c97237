#pragma once

#include <fstream>
#include <string>
#include <vector>

#include "judge/base/files.hpp"
#include "judge/base/text.hpp"

namespace gavel::testing {

/// The living processes that have `marker` as an argument.
inline std::vector<pid_t> processes_marked(const std::string& marker) {
  std::vector<pid_t> found;
  for (const fs::directory_entry& entry : fs::directory_iterator("/proc")) {
    const auto pid = parse_integer(entry.path().filename().native());
    std::ifstream arguments(entry.path() / "cmdline");
    for (std::string word; pid && std::getline(arguments, word, '\0');) {
      if (word == marker) found.push_back(static_cast<pid_t>(*pid));
    }
  }
  return found;
}

}  // namespace gavel::testing
