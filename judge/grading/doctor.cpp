#include "judge/grading/doctor.hpp"

#include <mutex>

#include <sys/resource.h>

#include "judge/base/text.hpp"
#include "judge/toolchain/command.hpp"
#include "judge/toolchain/toolchain_check.hpp"

namespace gavel {
namespace {

using CheckupState = Checkup::State;

/// The probes are Bash, so that they need no compiler. Each ends by itself within seconds.
RunResult run_probe(Sandbox& sandbox, const std::string& script, const RunLimits& limits = {}) {
  return sandbox.run({.argv = {"/bin/bash", "--norc", "-c", script}, .limits = limits});
}

Checkup probed(std::string name, bool held, std::string detail) {
  if (held) return {std::move(name), CheckupState::Works, std::move(detail)};
  return {std::move(name), CheckupState::Broken, "a probe got past it",
          "Judge only programs that you trust on this machine."};
}

std::vector<Checkup> probe_limits(Sandbox& sandbox) {
  auto ends_as = [&](Ending ending, const std::string& script, const RunLimits& limits) {
    return run_probe(sandbox, script, limits).ending == ending;
  };
  const std::string spin = "while ((SECONDS < 5)); do :; done";
  return {probed("CPU time", ends_as(Ending::CpuLimit, spin, {.cpu = from_seconds(0.02)}),
                 "a spinning program was stopped"),
          probed("wall time",
                 ends_as(Ending::WallLimit, "exec /bin/sleep 5", {.wall = from_seconds(0.05)}),
                 "a sleeping program was stopped"),
          probed("memory",
                 ends_as(Ending::MemoryLimit, "x=x; for i in {1..26}; do x=$x$x; done",
                         {.cpu = from_seconds(5), .memory = 16 * kMiB}),
                 "a growing program was stopped"),
          probed("output", ends_as(Ending::OutputLimit, "printf %9000s", {.output = kKiB}),
                 "a flooding program was stopped")};
}

std::vector<Checkup> probe_isolation(Sandbox& sandbox) {
  const TempFolder outside;
  const fs::path secret = outside.path() / "secret";
  write_file(secret, "secret\n");
  fs::permissions(outside.path(), fs::perms::all);
  auto is_refused = [&](const std::string& attempt) {
    return run_probe(sandbox, "if " + attempt + "; then echo did; else echo refused; fi")
               .output.read() == "refused\n";
  };
  // Bash retries a refused fork only for EAGAIN; for EPERM it gives up the whole script.
  const RunResult forked = run_probe(sandbox, "echo start; (echo child); :");
  return {
      probed("reading files", is_refused("read -r < " + shell_word(secret.native())),
             "a file of yours was out of reach"),
      probed("writing files", is_refused("echo > " + shell_word((outside.path() / "new").native())),
             "nothing could be written outside the working folder"),
      // A datagram socket connects without sending anything, or needing a listener.
      probed("network", is_refused("true 3<>/dev/udp/127.0.0.1/9"), "no socket could be opened"),
      probed("signals", is_refused("kill -0 " + std::to_string(::getpid())) || ::getpid() <= 2,
             "the judge was out of reach"),
      probed("processes", forked.output.read() == "start\n", "a second process was refused")};
}

Checkup check_language(Toolchain& toolchain, const Language& language) {
  const auto installed = toolchain.installed(language);
  if (!installed) {
    const Language& missing = toolchain.missing_for(language);
    return {language.id, CheckupState::Missing, "no " + missing.tools.front() + " on the PATH",
            missing.install.empty() ? "" : "On Debian: " + missing.install};
  }
  const RunLimits limits{.cpu = from_seconds(10), .wall = from_seconds(20)};
  RunRequest request = language_request(*installed, language.version, {}, limits);
  request.profile = Profile::Compiler;
  request.needs_proc = true;
  const RunResult asked = toolchain.sandbox().run(request);
  const std::string version =
      split(asked.output.read(kKiB) + asked.error_output.read(kKiB), '\n')[0];
  if (language.hello.empty()) {
    return {language.id, CheckupState::Works, version + "; not tried, for want of a 'hello'"};
  }

  const std::string fault = try_hello(toolchain, language, true);
  if (fault.empty()) return {language.id, CheckupState::Works, version};
  return {language.id, CheckupState::Broken, fault, broken_toolchain_remedy(*installed)};
}

}  // namespace

std::optional<Diagnostic> stack_limit_warning(Bytes memory) {
  rlimit stack{};
  if (::getrlimit(RLIMIT_STACK, &stack) != 0 || stack.rlim_max >= memory) return std::nullopt;
  return Diagnostic{{},
                    "this shell's hard limit keeps stacks under " + format_bytes(stack.rlim_max) +
                        ", so deep recursion may crash",
                    "Start a new shell without 'ulimit -s', or raise the limit in limits.conf.",
                    Severity::Warning};
}

std::vector<Checkup> check_protections(Engine& engine) {
  Protections protections;
  try {
    protections = engine.sandbox.protections();
  } catch (const HostError& error) {
    return {{"sandbox", CheckupState::Broken, error.what()}};
  }
  std::vector<Checkup> all = {{"sandbox", CheckupState::Works, to_string(protections)}};
  if (protections.isolation != Isolation::Namespaces) {
    all.push_back({"namespaces", CheckupState::Missing, protections.why_no_namespaces,
                   "Allow user namespaces: on Ubuntu 24.04 with an AppArmor profile for gavel, in "
                   "Docker with --privileged. See docs/sandbox.md."});
  }
  if (protections.cgroup_version == 0) {
    all.push_back({"cgroups", CheckupState::Missing, protections.why_no_cgroups,
                   "Verdicts are the same without. To bound the kernel's memory too: "
                   "systemd-run --user --scope -p Delegate=yes gavel ..."});
  }
  if (const auto warning = stack_limit_warning(2 * kGiB)) {
    all.push_back({"stack", CheckupState::Missing, warning->message, warning->remedy});
  }
  std::ranges::move(probe_limits(engine.sandbox), std::back_inserter(all));
  std::ranges::move(probe_isolation(engine.sandbox), std::back_inserter(all));
  return all;
}

std::vector<Checkup> check_languages(Engine& engine, const Progress& progress) {
  const std::vector<Language>& languages = engine.toolchain.languages();
  std::vector<Checkup> all(languages.size());
  std::mutex mutex;
  std::size_t done = 0;
  parallel_for(languages.size(), engine.sandbox.jobs(), [&](std::size_t i) {
    try {
      all[i] = check_language(engine.toolchain, languages[i]);
    } catch (const std::runtime_error& error) {
      all[i] = {languages[i].id, CheckupState::Broken, error.what()};
    }
    const std::lock_guard lock(mutex);
    if (progress) progress("Trying languages", ++done, languages.size());
  });
  return all;
}

}  // namespace gavel
