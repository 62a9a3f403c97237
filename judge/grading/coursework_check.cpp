#include "judge/grading/coursework_check.hpp"

#include <algorithm>

#include "judge/base/text.hpp"
#include "judge/running/sanitizers/sanitizers.hpp"
#include "judge/running/solution.hpp"
#include "judge/running/unit_tests/runner.hpp"

namespace gavel {
namespace {

[[noreturn]] void refuse_setting(const Problem& problem, std::string message, std::string remedy) {
  throw UserError({(problem.root / "gavel.yaml").string()}, std::move(message), std::move(remedy));
}

/// One list of flags may be meant for C or for C++, so it is enough that one language takes it.
void check_flags(Toolchain& toolchain, const Problem& problem) {
  std::string objection;
  for (const Language& language : toolchain.languages()) {
    if (!problem.coursework.compiler_flags.contains(language.id) ||
        !language.is_among(problem.languages) || !toolchain.installed(language)) {
      continue;
    }
    const std::string said = objection_to_flags(toolchain, problem, language);
    if (said.empty()) return;
    if (objection.empty()) objection = said;
  }
  if (!objection.empty()) refuse_setting(problem, objection, "Mend compiler_flags.");
}

void check_sanitizers(Toolchain& toolchain, const Problem& problem) {
  const Language* c = toolchain.language_of_file("hello.c");
  if (c == nullptr || !toolchain.installed(*c)) return;
  const Compilation hello =
      toolchain.compile({.files = {{"hello.c", Blob::of_text(c->hello)}}}, Role::Contestant, {},
                        sanitizer_settings(Checks::WithLeaks, problem.limits.memory));
  std::string fault = hello.log;
  if (hello.executable) {
    RunRequest request = toolchain.request(*hello.executable, {.cpu = std::chrono::seconds(10)});
    hand_limits_to_hooks(request);
    const RunResult run = toolchain.run(*hello.executable, request);
    if (run.succeeded()) return;
    fault = describe_failure(run, request.limits);
  }
  refuse_setting(problem,
                 "memory_check needs GCC's sanitizers, which do not work here: " +
                     shortened(trimmed(fault), kKiB),
                 "Install libasan and libubsan, and lift any `ulimit -v`.");
}

}  // namespace

void check_coursework_tools(Toolchain& toolchain, const Problem& problem) {
  const Coursework& coursework = problem.coursework;
  if (coursework.make && !fs::exists("/usr/bin/make") && !fs::exists("/usr/local/bin/make")) {
    refuse_setting(problem, "Makefiles need make, which is missing", "On Debian: apt install make");
  }
  check_flags(toolchain, problem);
  if (coursework.memory_check) check_sanitizers(toolchain, problem);
  if (coursework.unit_tests) {
    list_unit_tests(toolchain, problem, compile_unit_tests(toolchain, problem));
  }
}

}  // namespace gavel
