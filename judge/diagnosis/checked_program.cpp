#include "judge/diagnosis/checked_program.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "judge/base/text.hpp"
#include "judge/diagnosis/reports.hpp"
#include "judge/running/solution.hpp"

namespace gavel {

std::span<const EmbeddedFile> diagnosis_hooks();

namespace {

/// Beyond the problem's memory limit: room for the sanitizers' bookkeeping, and for a runtime to
/// report a full stack or heap before the sandbox stops it.
constexpr Bytes kMemoryForChecks = 512 * kMiB;
/// Small enough that endless recursion overflows it within that room, and soon.
constexpr Bytes kCheckedStack = 256 * kMiB;
/// The JVM takes five times its stack's size to report an overflow.
constexpr Bytes kCheckedJavaStack = 64 * kMiB;
/// Beyond the time and the output that the hooks allow: room to print a stack trace.
constexpr Duration kTimeForReports = std::chrono::seconds(2);
constexpr Bytes kOutputForReports = kMiB;

const std::string kPythonHookFolder = ".gavel-hooks";

std::string hook_source(std::string_view name) {
  const std::span<const EmbeddedFile> hooks = diagnosis_hooks();
  return std::string(std::ranges::find(hooks, name, &EmbeddedFile::name)->content);
}

/// Going by the extension covers each standard of a language, and entries that users add.
bool takes_extension(const Language& language, const std::string& extension) {
  return std::ranges::count(language.extensions, extension) > 0;
}

bool is_c_or_cpp(const Language& language) {
  return takes_extension(language, ".c") || takes_extension(language, ".cpp");
}

BuildSettings sanitizers(Checks checks, Bytes memory) {
  // -Og keeps lines exact, and unlike -O0 lets the compiler see uninitialised variables. The
  // sanitizers that are turned off find only what does no harm in a solution.
  std::string flags =
      "-Og -g1 -U_FORTIFY_SOURCE -fsanitize=address,undefined,float-cast-overflow "
      "-fno-sanitize=vptr,nonnull-attribute,object-size -Wall -Wextra -Wno-sign-compare "
      "-Wno-unused -Wunused-value -fno-diagnostics-show-caret ";
  flags += "-fno-omit-frame-pointer -fstack-clash-protection -pthread -Wl,--wrap=main ";
  if (checks == Checks::Fast) {
    flags += "-D_GLIBCXX_ASSERTIONS";
  } else {
    flags += fmt::format("-D_GLIBCXX_DEBUG -ftrivial-auto-var-init={}",
                         checks == Checks::Thorough ? "pattern" : "zero");
  }
  std::string hooks = hook_source("gavel_hooks.c");
  hooks = replaced(hooks, "{memory_mib}", std::to_string(memory / kMiB));
  hooks = replaced(hooks, "{fill_byte}", checks == Checks::ThoroughWithZeros ? "0" : "190");
  // AddressSanitizer cannot be linked statically, and GCC 12's fails at random on a
  // position-independent program where the kernel randomises 32 bits of addresses.
  return {split_words(flags), {"-no-pie"}, {{"gavel_hooks.c", Blob::of_text(hooks)}}};
}

BuildSettings checked_settings(const Language& language, Checks checks, Bytes memory) {
  if (is_c_or_cpp(language)) return sanitizers(checks, memory);
  if (takes_extension(language, ".rs")) return {.flags = {"-Coverflow-checks=on"}};
  if (takes_extension(language, ".cs")) return {.flags = {"-debug", "-optimize-"}};
  if (takes_extension(language, ".pas")) {
    // The stack is nearly the largest that Free Pascal can check.
    return {.flags = split_words("-O- -Xs- -gl -Cr -Co -Ct -Cs67000000")};
  }
  return {};
}

/// Tells the hooks the request's limits, and raises the sandbox's beyond them.
void hand_limits_to_hooks(RunRequest& request) {
  RunLimits& limits = request.limits;
  request.environment.insert(
      request.environment.end(),
      {fmt::format("GAVEL_CPU_MS={}", limits.cpu.count() / 1000 + 1),
       fmt::format("GAVEL_STACK_BYTES={}", std::min(limits.memory, kCheckedStack)),
       fmt::format("GAVEL_OUTPUT_BYTES={}", limits.output)});
  for (std::string& word : request.argv) {
    if (word.starts_with("-Xss")) word = fmt::format("-Xss{}", kCheckedJavaStack);
  }
  limits.cpu += kTimeForReports;
  limits.wall = wall_limit_for(limits.cpu);
  limits.memory += kMemoryForChecks;
  limits.output += kOutputForReports;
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
  // A program finds its line numbers in its own file, by way of /proc/self/exe.
  request.needs_proc = true;
  hand_limits_to_hooks(request);
  const Language& language = executable_->runtime->language;
  if (takes_extension(language, ".py")) {
    request.work_files.push_back(
        {kPythonHookFolder + "/sitecustomize.py", Blob::of_text(hook_source("sitecustomize.py"))});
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
