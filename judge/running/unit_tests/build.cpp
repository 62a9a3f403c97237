// Builds a solution together with the teacher's unit tests and a runner.

#include <algorithm>

#include "judge/base/text.hpp"
#include "judge/package/package_files.hpp"
#include "judge/running/solution.hpp"
#include "judge/running/unit_tests/runner.hpp"

namespace gavel {

std::span<const EmbeddedFile> unit_test_runners();

namespace {

NamedBlob runner_file(std::string_view name) {
  const std::span<const EmbeddedFile> runners = unit_test_runners();
  const std::string_view text = std::ranges::find(runners, name, &EmbeddedFile::name)->content;
  return {std::string(name), Blob::of_text(std::string(text))};
}

[[noreturn]] void fail_for_missing(const Problem& problem, const std::string& framework,
                                   const std::string& remedy) {
  throw UserError({problem.root.string()},
                  "the unit tests need " + framework + ", which is missing", remedy);
}

std::vector<fs::path> junit_jars(const Problem& problem) {
  std::vector<fs::path> jars;
  if (const auto own = environment_value("GAVEL_JUNIT")) {
    jars.push_back(fs::absolute(*own));
  } else {
    for (const char* part : {"junit-platform-launcher", "junit-platform-engine",
                             "junit-platform-commons", "junit-jupiter-engine", "junit-jupiter-api",
                             "junit-jupiter-params", "opentest4j", "apiguardian-api"}) {
      jars.push_back(std::string("/usr/share/java/") + part + ".jar");
    }
  }
  for (const fs::path& jar : jars) {
    if (std::error_code error; fs::is_regular_file(jar, error)) continue;
    fail_for_missing(problem, "JUnit 5 (" + jar.string() + ")",
                     "On Debian: apt install junit5. Or name the jar of JUnit's standalone console "
                     "in GAVEL_JUNIT.");
  }
  return jars;
}

bool has_system_header(const char* name) {
  return fs::exists(fs::path("/usr/include") / name) ||
         fs::exists(fs::path("/usr/local/include") / name);
}

void add_googletest(const Problem& problem, BuildSettings& settings) {
  if (!has_system_header("gtest/gtest.h")) {
    fail_for_missing(problem, "GoogleTest", "On Debian: apt install libgtest-dev libgmock-dev");
  }
  settings.sources.push_back(runner_file("gavel_runner.cpp"));
  if (has_system_header("gmock/gmock.h")) settings.flags.emplace_back("-lgmock");
  // The runner takes the place of a main() that the solution or the tests may have.
  settings.flags.insert(settings.flags.end(), {"-lgtest", "-pthread", "-Wl,--wrap=main"});
  // A static link warns about GoogleTest's network code.
  if (settings.link_flags.empty()) settings.link_flags = {"-s"};
}

/// The runner learns the teacher's files from a file beside it, since a submission may have tests
/// too.
NamedBlob list_of_test_files(const UnitTests& tests) {
  std::string text;
  for (const NamedBlob& file : tests.files) {
    if (extension_of(file.name) == ".py" && last_name(file.name) != "conftest.py") {
      text += file.name + '\n';
    }
  }
  return {".gavel-test-files", Blob::of_text(text)};
}

}  // namespace

Program without_framework_files(Program solution) {
  if (solution.files.size() == 1 && solution.files[0].name != "conftest.py") return solution;
  std::erase_if(solution.files, [](const NamedBlob& file) {
    const std::string top = file.name.substr(0, file.name.find('/'));
    return last_name(file.name) == "conftest.py" || top == "gtest" || top == "gmock";
  });
  return solution;
}

void add_unit_test_runner(const Problem& problem, Program& program, BuildSettings& settings) {
  const UnitTests& tests = problem.coursework.unit_tests.value();
  const auto add_file = [&](NamedBlob file) {
    std::erase_if(program.files, [&](const NamedBlob& own) { return own.name == file.name; });
    program.entry_point = file.name;
    program.files.push_back(std::move(file));
  };
  switch (tests.framework) {
    case UnitFramework::Pytest:
      add_file(list_of_test_files(tests));
      add_file(runner_file("gavel_runner.py"));
      break;
    case UnitFramework::Junit:
      add_file(runner_file("GavelRunner.java"));
      settings.jars = junit_jars(problem);
      break;
    case UnitFramework::GoogleTest:
      // A file that the tests include must not be compiled a second time as the entry point.
      program.entry_point.clear();
      add_googletest(problem, settings);
      break;
  }
}

Executable compile_unit_tests(Toolchain& toolchain, const Problem& problem) {
  const Program& reference = problem.reference.value();
  Compilation compilation = compile_solution(toolchain, problem, reference, Role::Owner);
  if (!compilation.executable) {
    throw UserError({problem.root.string()},
                    "the unit tests do not compile with " + reference.name + ":\n" +
                        shortened(trimmed(compilation.log), 4 * kKiB),
                    "Mend the tests or that solution. Nothing is graded until then.");
  }
  return std::move(*compilation.executable);
}

}  // namespace gavel
