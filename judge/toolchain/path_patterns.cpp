#include "judge/toolchain/path_patterns.hpp"

#include <algorithm>
#include <iterator>

#include <glob.h>

#include "judge/base/text.hpp"

namespace gavel {

std::vector<fs::path> matching_paths(const std::string& pattern) {
  glob_t matches{};
  ::glob(pattern.c_str(), 0, nullptr, &matches);
  std::vector<fs::path> paths(matches.gl_pathv, matches.gl_pathv + matches.gl_pathc);
  ::globfree(&matches);
  return paths;
}

std::vector<fs::path> mounts_of(const Language& language, const std::string& home) {
  std::vector<fs::path> paths;
  for (const std::string& pattern : language.mounts) {
    std::ranges::move(matching_paths(replaced(pattern, "{home}", home)), std::back_inserter(paths));
  }
  return paths;
}

}  // namespace gavel
