#include "judge/diagnosis/checked_program.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "judge/base/text.hpp"
#include "judge/diagnosis/reports.hpp"
#include "judge/running/solution.hpp"

namespace gavel {

std::span<const EmbeddedFile> diagnosis_hooks();

namespace {

/// The JVM takes five times its stack's size to report an overflow.
constexpr Bytes kCheckedJavaStack = 64 * kMiB;

const std::string kPythonHookFolder = ".gavel-hooks";

/// Going by the extension covers each standard of a language, and entries that users add.
bool takes_extension(const Language& language, const std::string& extension) {
  return std::ranges::count(language.extensions, extension) > 0;
}

BuildSettings checked_settings(const Language& language, Checks checks, Bytes memory) {
  if (is_c_or_cpp(language)) return sanitizer_settings(checks, memory);
  if (takes_extension(language, ".rs")) return {.flags = {"-Coverflow-checks=on"}};
  if (takes_extension(language, ".cs")) return {.flags = {"-debug", "-optimize-"}};
  if (takes_extension(language, ".pas")) {
    // The stack is nearly the largest that Free Pascal can check.
    return {.flags = split_words("-O- -Xs- -gl -Cr -Co -Ct -Cs67000000")};
  }
  return {};
}

}  // namespace

const Finding* CheckedRun::undefined_behaviour() const {
  const auto found = std::ranges::find(findings, Finding::Kind::UndefinedBehaviour, &Finding::kind);
  return found == findings.end() ? nullptr : &*found;
}

CheckedProgram::CheckedProgram(const Grader& grader, const Program& program, Role role,
                               Checks checks)
    : grader_(grader), sources_(program, grader.engine().toolchain.language_of(program, role)) {
  Toolchain& toolchain = grader.engine().toolchain;
  const Language& language = toolchain.language_of(program, role);
  has_sanitizers_ = is_c_or_cpp(language);
  const auto compile = [&](Checks level) {
    return compile_solution(toolchain, grader.problem(), program, role,
                            checked_settings(language, level, grader.problem().limits.memory));
  };
  Compilation compilation = compile(checks);
  // Some valid programs do not compile in libstdc++'s debug mode.
  if (!compilation.executable && has_sanitizers_ && checks != Checks::Fast) {
    compilation = compile(Checks::Fast);
  }
  executable_ = std::move(compilation.executable);
  if (has_sanitizers_) warnings_ = read_warnings(compilation.log, sources_);
}

CheckedRun CheckedProgram::run(const Test& test, Duration cpu, const std::stop_token& stop) const {
  if (!executable_) return {};
  Toolchain& toolchain = grader_.engine().toolchain;
  RunRequest request =
      solution_request(toolchain, grader_.problem(), *executable_, test, test.input.value(), cpu);
  hand_limits_to_hooks(request);
  for (std::string& word : request.argv) {
    if (word.starts_with("-Xss")) word = fmt::format("-Xss{}", kCheckedJavaStack);
  }
  const Language& language = executable_->runtime->language;
  if (takes_extension(language, ".py")) {
    request.work_files.push_back({kPythonHookFolder + "/sitecustomize.py",
                                  Blob::of_text(std::string(diagnosis_hooks().front().content))});
    request.environment.push_back("PYTHONPATH=" + kWorkFolder + '/' + kPythonHookFolder);
  }
  if (takes_extension(language, ".cs")) {
    // A method that is inlined has no frame, so its caller's line would be blamed.
    request.environment.emplace_back("MONO_ENV_OPTIONS=--debug -O=-inline");
  }
  const RunResult result = toolchain.run(*executable_, request, stop);

  const Blob* output = solution_output(grader_.problem(), result);
  CheckedRun checked{.ended_well = result.succeeded(), .output = output ? *output : Blob()};
  const std::string report = result.error_output.read();
  if (has_sanitizers_) {
    checked.findings = read_sanitizer_reports(report, sources_);
  } else if (std::optional<Finding> finding = read_traceback(report, sources_)) {
    checked.findings = {std::move(*finding)};
  }
  return checked;
}

}  // namespace gavel
