#pragma once

#include <map>
#include <string>

#include "judge/base/files.hpp"

namespace gavel::testing {

/// Contents by relative path.
using Files = std::map<std::string, std::string>;

/// A temporary folder with the given files.
class Folder : public TempFolder {
 public:
  explicit Folder(const Files& files = {}) {
    for (const auto& [name, content] : files) write(name, content);
  }

  fs::path operator/(const fs::path& name) const { return path() / name; }

  /// Returns the file's whole path.
  fs::path write(const std::string& name, const std::string& content) const {
    write_file(path() / name, content);
    return path() / name;
  }
  std::string read(const std::string& name) const { return read_file(path() / name); }
};

}  // namespace gavel::testing
