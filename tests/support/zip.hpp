#pragma once

#include "judge/package/archive.hpp"
#include "tests/support/folder.hpp"

namespace gavel::testing {

/// The bytes of a zip with these files. The test must link gavel_package.
inline std::string zip_of(const Files& files) {
  std::vector<NamedBlob> members;
  for (const auto& [name, content] : files) members.push_back({name, Blob::of_text(content)});
  return make_zip(members).read();
}

}  // namespace gavel::testing
