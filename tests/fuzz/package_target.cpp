#include "judge/base/diagnostics.hpp"
#include "judge/package/load.hpp"
#include "tests/fuzz/targets.hpp"

namespace gavel::fuzz {
namespace {

/// A line with the name of a file of settings, and its content. The name decides the format.
void fuzz_package(std::string_view bytes) {
  const auto [name, content] = cut_at(bytes, '\n');
  const std::map<std::string_view, std::vector<const char*>> beside = {
      {"problem.xml", {}},
      {"testdata/config.yaml", {"problem.yaml", "testdata/1.in", "testdata/1.out"}},
      {"task.yaml", {"input/input0.txt", "output/output0.txt"}},
      {"info.toml", {"gen/random.cpp", "sol/correct.cpp", "checker.cpp", "verifier.cpp"}},
      {"gavel.yaml", {"1.in", "1.out"}}};
  if (!beside.contains(name)) return;
  const TempFolder folder;
  write_file(folder.path() / name, content);
  for (const char* file : beside.at(name)) write_file(folder.path() / file, "title: A\n");
  try {
    const fs::path path = name == "problem.xml" ? folder.path() / name : folder.path();
    require(!load_problems(path).empty(), "a package that is not refused holds a problem");
  } catch (const UserError&) {
    return;
  }
}

const Target kPackageTarget("package", fuzz_package);

}  // namespace
}  // namespace gavel::fuzz
