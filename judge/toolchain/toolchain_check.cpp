#include "judge/toolchain/toolchain_check.hpp"

#include <algorithm>
#include <array>
#include <cctype>

#include "judge/base/hash.hpp"
#include "judge/base/text.hpp"

namespace gavel {
namespace {

constexpr std::chrono::minutes kTrustedFor{1};

/// Blank lines of random lengths, which mean nothing in any language and make a source new.
std::string random_blank_lines() {
  std::string lines = "\n";
  for (const char digit : random_hex(8)) lines += std::string(digit % 16, ' ') + '\n';
  return lines;
}

/// As in `a.c:3`, `a.pas(3` and `"a.py", line 3`.
bool names_a_line_of(const std::string& file, const std::string& log) {
  for (const char* separator : {":", "(", "\", line "}) {
    const std::string start = file + separator;
    for (auto at = log.find(start); at != std::string::npos; at = log.find(start, at + 1)) {
      if (std::isdigit(static_cast<unsigned char>(log[at + start.size()])) != 0) return true;
    }
  }
  return false;
}

/// The hello that is being tried may fail too, and must not start another check.
thread_local bool is_trying_hello = false;

struct TryingHello {
  TryingHello() { is_trying_hello = true; }
  TryingHello(const TryingHello&) = delete;
  ~TryingHello() { is_trying_hello = false; }
};

}  // namespace

std::string try_hello(Toolchain& toolchain, const Language& language, bool compile_anew) {
  const TryingHello trying;
  const std::string text = language.hello + (compile_anew ? random_blank_lines() : "");
  const Compilation compilation = toolchain.compile(
      {.name = language.id, .files = {{"hello", Blob::of_text(text)}}, .language = language.id},
      Role::Contestant);
  if (!compilation.executable) {
    return "compiling failed: " + shortened(trimmed(compilation.log), kKiB);
  }
  const RunLimits limits{.cpu = from_seconds(10), .wall = from_seconds(20)};
  const RunResult run =
      toolchain.run(*compilation.executable, toolchain.request(*compilation.executable, limits));
  if (run.succeeded() && run.output.read() == "hello\n") return "";
  return "running failed: " + describe_ending(run, limits) + ": " +
         std::string(trimmed(run.error_output.read(kKiB) + run.output.read(kKiB)));
}

std::string broken_toolchain_remedy(const InstalledLanguage& installed) {
  return "Install it again. If " + installed.tool.string() +
         " needs files outside its own folder, list them under 'mounts' in languages.yaml.";
}

void ToolchainCheck::after_compile_error(const InstalledLanguage& installed,
                                         const std::vector<std::string>& units,
                                         const std::string& log) {
  auto mentions = [&](const std::string& text) { return log.find(text) != std::string::npos; };
  // A compiler that points at a line of the source works, unless that line needs a missing part.
  const bool points_at_source = std::ranges::any_of(
      units, [&](const std::string& unit) { return names_a_line_of(unit, log); });
  const bool misses_a_part =
      std::ranges::any_of(std::array<std::string, 4>{"No such file", "an't find",
                                                     "annot find package", "not in GOROOT"},
                          mentions);
  if (!points_at_source || misses_a_part) check(installed, true);
}

void ToolchainCheck::after_run(const Executable& executable, const RunResult& run) {
  if (run.succeeded() || (run.ending != Ending::Exited && run.ending != Ending::Signalled)) return;
  // A runtime that cannot start exits with 1. The jury's other codes are verdicts.
  if (executable.role == Role::Jury && run.code != 1) return;
  const std::vector<std::string>& command = executable.runtime->language.run;
  if (!command.front().starts_with("{program}")) check(*executable.runtime, false);
}

void ToolchainCheck::check(const InstalledLanguage& installed, bool compile_anew) {
  const Language& language = installed.language;
  if (is_trying_hello || language.hello.empty()) return;
  std::unique_lock all(mutex_);
  Trust& trust = trust_[{language.id, compile_anew}];
  all.unlock();
  const std::lock_guard lock(trust.mutex);
  if (std::chrono::steady_clock::now() < trust.until) return;
  if (const std::string fault = try_hello(toolchain_, language, compile_anew); !fault.empty()) {
    throw HostError(language.name +
                    " does not work on this machine, even for a program that only " +
                    "prints hello: " + fault + "\n  " + broken_toolchain_remedy(installed));
  }
  trust.until = std::chrono::steady_clock::now() + kTrustedFor;
}

}  // namespace gavel
