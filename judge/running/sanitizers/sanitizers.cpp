#include "judge/running/sanitizers/sanitizers.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "judge/base/text.hpp"
#include "judge/running/solution.hpp"

namespace gavel {

std::span<const EmbeddedFile> sanitizer_hooks();

namespace {

/// Beyond the problem's memory limit: room for the sanitizers' bookkeeping, and for a runtime to
/// report a full stack or heap before the sandbox stops it.
constexpr Bytes kMemoryForChecks = 512 * kMiB;
/// Small enough that endless recursion overflows it within that room, and soon.
constexpr Bytes kCheckedStack = 256 * kMiB;
/// Beyond the time and the output that the hooks allow: room to print a stack trace.
constexpr Duration kTimeForReports = std::chrono::seconds(2);
constexpr Bytes kOutputForReports = kMiB;

std::string hook_source(std::string_view name) {
  const std::span<const EmbeddedFile> hooks = sanitizer_hooks();
  return std::string(std::ranges::find(hooks, name, &EmbeddedFile::name)->content);
}

}  // namespace

bool is_c_or_cpp(const Language& language) {
  return std::ranges::count(language.extensions, ".c") +
             std::ranges::count(language.extensions, ".cpp") >
         0;
}

BuildSettings sanitizer_settings(Checks checks, Bytes memory) {
  // -Og keeps lines exact, and unlike -O0 lets the compiler see uninitialised variables. The
  // sanitizers that are turned off find only what does no harm in a solution.
  std::string flags =
      "-Og -g1 -U_FORTIFY_SOURCE -fsanitize=address,undefined,float-cast-overflow "
      "-fno-sanitize=vptr,nonnull-attribute,object-size -Wall -Wextra -Wno-sign-compare "
      "-Wno-unused -Wunused-value -fno-diagnostics-show-caret ";
  flags += "-fno-omit-frame-pointer -fstack-clash-protection -pthread -Wl,--wrap=main ";
  if (checks == Checks::Fast) {
    flags += "-D_GLIBCXX_ASSERTIONS";
  } else if (checks == Checks::WithLeaks) {
    // An optimiser drops allocations, and pointers that the program still has.
    flags += "-D_GLIBCXX_ASSERTIONS -O0";
  } else {
    flags += fmt::format("-D_GLIBCXX_DEBUG -ftrivial-auto-var-init={}",
                         checks == Checks::Thorough ? "pattern" : "zero");
  }
  std::string hooks = hook_source("gavel_hooks.c");
  hooks = replaced(hooks, "{memory_mib}", std::to_string(memory / kMiB));
  hooks = replaced(hooks, "{fill_byte}", checks == Checks::ThoroughWithZeros ? "0" : "190");
  hooks = replaced(hooks, "{strict_release}", checks == Checks::WithLeaks ? "1" : "0");
  std::vector<NamedBlob> sources = {{"gavel_hooks.c", Blob::of_text(hooks)}};
  if (checks == Checks::WithLeaks) {
    sources.push_back({"gavel_leaks.c", Blob::of_text(hook_source("gavel_leaks.c"))});
  }
  // AddressSanitizer cannot be linked statically, and GCC 12's fails at random on a
  // position-independent program where the kernel randomises 32 bits of addresses.
  return {split_words(flags), {"-no-pie"}, sources};
}

void hand_limits_to_hooks(RunRequest& request) {
  // A program finds its line numbers in its own file, by way of /proc/self/exe.
  request.needs_proc = true;
  RunLimits& limits = request.limits;
  request.environment.insert(
      request.environment.end(),
      {fmt::format("GAVEL_CPU_MS={}", limits.cpu.count() / 1000 + 1),
       fmt::format("GAVEL_STACK_BYTES={}", std::min(limits.memory, kCheckedStack)),
       fmt::format("GAVEL_OUTPUT_BYTES={}", limits.output)});
  limits.cpu += kTimeForReports;
  limits.wall = wall_limit_for(limits.cpu);
  limits.memory += kMemoryForChecks;
  limits.output += kOutputForReports;
}

}  // namespace gavel
