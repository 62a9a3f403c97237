// Includes run one way, as docs/architecture.md draws it.

#include <algorithm>
#include <map>
#include <set>

#include <gtest/gtest.h>

#include "judge/base/text.hpp"
#include "tests/support/paths.hpp"

namespace gavel::testing {
namespace {

/// Each folder may include these, and whatever they may.
const std::map<std::string, std::vector<std::string>> kFoldersBelow = {
    {"cli", {"server", "authoring"}},
    {"server", {"worker", "store", "classroom", "report", "web"}},
    {"worker", {"client", "queue", "search"}},
    {"client", {"package"}},
    {"authoring", {"coverage"}},
    {"coverage", {"search"}},
    {"classroom", {"search"}},
    {"search", {"diagnosis"}},
    {"diagnosis", {"grading"}},
    {"grading", {"testdata"}},
    {"testdata", {"running"}},
    {"running", {"package", "toolchain", "checkers"}},
    {"toolchain", {"sandbox", "model"}},
    {"store", {"contest"}},
    {"package", {"statement"}},
    {"statement", {"model"}},
    {"contest", {"model"}},
    {"report", {"similarity"}},
    {"similarity", {"toolchain"}},
    {"model", {"base", "generators"}},
    {"sandbox", {"base"}},
    {"queue", {"base"}},
    {"web", {"base"}},
    {"base", {}},
    {"generators", {}},
    {"checkers", {}},
    {"reference", {}},
};

/// "sandbox" for "judge/sandbox/slot/main.cpp".
std::string folder_of(const std::string& path) {
  const std::vector<std::string> parts = split(path, '/');
  return parts[0] == "judge" ? parts.at(1) : parts[0];
}

bool may_include(const std::string& from, const std::string& to) {
  return from == to || std::ranges::any_of(kFoldersBelow.at(from),
                                           [&](auto& below) { return may_include(below, to); });
}

TEST(Includes, RunOneWay) {
  // The files of these folders become parts of problems, not of Gavel.
  const std::set<fs::path> skipped = {"template", "adapters", "node_modules"};
  std::size_t checked = 0;
  for (const char* top : {"judge", "generators", "checkers", "reference"}) {
    for (fs::recursive_directory_iterator entry(source_path(top)), end; entry != end; ++entry) {
      if (skipped.contains(entry->path().filename())) entry.disable_recursion_pending();
      if (entry->path().extension() != ".cpp" && entry->path().extension() != ".hpp") continue;
      const std::string name = entry->path().lexically_relative(source_path(""));
      for (const std::string& line : split(read_file(*entry), '\n')) {
        if (!line.starts_with("#include \"")) continue;
        EXPECT_TRUE(may_include(folder_of(name), folder_of(split(line, '"')[1])))
            << name << ": " << line;
        ++checked;
      }
    }
  }
  EXPECT_GT(checked, 0);
}

TEST(Includes, HttpKnowsNothingOfContests) {
  for (const auto& entry : fs::directory_iterator(source_path("judge/server/http"))) {
    EXPECT_EQ(read_file(entry).find("judge/contest/"), std::string::npos) << entry;
  }
}

}  // namespace
}  // namespace gavel::testing
