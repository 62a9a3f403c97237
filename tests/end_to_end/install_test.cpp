#include <gmock/gmock.h>

#include "tests/support/folder.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/process.hpp"

namespace gavel::testing {
namespace {

/// Installs this build into `prefix` of a working folder, by way of another path, since an
/// installed tree may be moved.
class Installed : public ::testing::Test {
 protected:
  void SetUp() override {
    succeed({"cmake", "--install", gavel_program().parent_path(), "--prefix", folder / "first"});
    fs::rename(folder / "first", folder / "prefix");
  }

  std::string succeed(const std::vector<std::string>& argv) const {
    const Finished run = run_process(argv, {.folder = folder.path()});
    EXPECT_EQ(run.exit_code, 0) << run.out << run.err;
    return run.out;
  }

  const Folder folder;
};

TEST_F(Installed, HasItsManualsAndAProblemToCheckAnInputAgainst) {
  for (const char* file :
       {"man/man1/gavel.1", "bash-completion/completions/gavel", "zsh/vendor-completions/_gavel",
        "fish/vendor_completions.d/gavel.fish", "doc/gavel/teacher.md"}) {
    EXPECT_THAT(folder.read(std::string("prefix/share/") + file), ::testing::HasSubstr("batch"));
  }
  const std::string problem = "prefix/share/gavel/problems/collectjewels";
  succeed({folder / "prefix/bin/gavel", "validate", problem, problem + "/data/sample/1.in"});
}

TEST_F(Installed, ItsLibrariesAreFoundByCMake) {
  folder.write("user/CMakeLists.txt", R"(
    cmake_minimum_required(VERSION 3.25)
    project(User CXX)
    find_package(Gavel 0.1 REQUIRED)
    add_executable(user user.cpp)
    target_link_libraries(user Gavel::reference Gavel::generators Gavel::checkers)
  )");
  std::string source;
  const fs::path headers = folder / "prefix/include/gavel";
  for (const fs::directory_entry& file : fs::recursive_directory_iterator(headers)) {
    if (!file.is_regular_file()) continue;
    source += "#include \"" + file.path().lexically_relative(headers).string() + "\"\n";
  }
  EXPECT_THAT(source, ::testing::HasSubstr("reference/grid.hpp"));
  folder.write("user/user.cpp", source + R"(
    int main() {
      std::printf("%s %d", gavel::gen::open_maze(1, 3)[0].c_str(),
                  gavel::check::parse_options({"case_sensitive"}).case_sensitive);
    }
  )");
  succeed({"cmake", "-G", "Ninja", "-S", "user", "-B", "user/build",
           "-DCMAKE_PREFIX_PATH=" + (folder / "prefix").string()});
  succeed({"cmake", "--build", "user/build"});
  EXPECT_EQ(succeed({folder / "user/build/user"}), "... 1");
}

}  // namespace
}  // namespace gavel::testing
