#include "judge/toolchain/toolchain.hpp"

#include <algorithm>
#include <cstring>
#include <map>
#include <mutex>

#include <elf.h>

#include "judge/base/hash.hpp"
#include "judge/base/text.hpp"
#include "judge/toolchain/command.hpp"
#include "judge/toolchain/compiler.hpp"
#include "judge/toolchain/detect.hpp"
#include "judge/toolchain/java.hpp"
#include "judge/toolchain/scripts.hpp"
#include "judge/toolchain/toolchain_check.hpp"

namespace gavel {
namespace {

/// The largest segment of an ELF program; 0 for any other file.
Bytes static_memory_of(const Blob& program) {
  const std::string start = program.read(4 * kKiB);
  Elf64_Ehdr header{};
  if (start.size() < sizeof header || !start.starts_with(ELFMAG)) return 0;
  std::memcpy(&header, start.data(), sizeof header);
  Bytes largest = 0;
  for (std::size_t i = 0; i < header.e_phnum && header.e_phoff < start.size(); ++i) {
    Elf64_Phdr segment{};
    const std::size_t at = header.e_phoff + i * sizeof segment;
    if (at + sizeof segment > start.size()) break;
    std::memcpy(&segment, start.data() + at, sizeof segment);
    if (segment.p_type == PT_LOAD) largest = std::max<Bytes>(largest, segment.p_memsz);
  }
  return largest;
}

Sources sources_of(const Program& program, const Language& language) {
  if (&language == &script_language()) return arrange_scripts(program.files);
  if (&language == &executable_language()) {
    const std::string code = program.files[0].content.read();
    return {.files = {{"main", program.files[0].content}},
            .main = "main",
            .names_streams = code.find("/dev/std") != std::string::npos ||
                             code.find("freopen") != std::string::npos ||
                             code.find("/proc/self/fd/") != std::string::npos ||
                             code.find("$ORIGIN/") != std::string::npos};
  }
  Sources sources = arrange_sources(program, language);
  const std::string commands = joined(language.compile, " ") + joined(language.run, " ");
  if (sources.units.empty()) {
    throw LanguageError(LanguageError::Cause::Unknown,
                        {{program.name},
                         "it has no " + language.name + " source",
                         "Name the files " + joined(language.extensions, " or ") + "."});
  }
  if (sources.main.empty() && commands.find("{main}") != std::string::npos) {
    throw LanguageError(
        LanguageError::Cause::Ambiguous,
        {{program.name},
         "cannot tell which file to start: " + joined(sources.units, ", "),
         "Name that file main" + fs::path(sources.units[0]).extension().string() + "."});
  }
  return sources;
}

/// Null if the language needs no other. An earlier entry is meant, so there is no cycle.
const Language* language_to_run_on(const std::vector<Language>& languages,
                                   const Language& language) {
  const auto found = std::ranges::find(languages, language.runs_on, &Language::id);
  return found == languages.end() ? nullptr : &*found;
}

/// The toolchain with the flags that the program's extensions ask for.
std::shared_ptr<const InstalledLanguage> with_extension_flags(
    std::shared_ptr<const InstalledLanguage> runtime, const Sources& sources) {
  for (const auto& [extension, flags] : runtime->language.flags_by_extension) {
    const std::vector<std::string> wanted = {extension};
    auto has_it = [&](const std::string& unit) { return has_extension(unit, wanted); };
    if (std::ranges::any_of(sources.units, has_it)) {
      return std::make_shared<const InstalledLanguage>(
          with_settings(*runtime, {flags, runtime->link_flags}));
    }
  }
  return runtime;
}

std::string key_of(const Executable& executable) {
  Hash hash;
  hash.field(executable.runtime->identity).field(executable.entry_point);
  add_files(hash, executable.files);
  return add_files(hash, executable.resources).finish();
}

}  // namespace

struct Toolchain::State {
  /// Has a lock of its own, so that a tool that is slow to answer holds up no other language.
  struct Lookup {
    std::mutex mutex;
    bool done = false;
    std::shared_ptr<const InstalledLanguage> found;
  };

  explicit State(Toolchain& toolchain)
      : compiler(toolchain.sandbox(), toolchain.cache()), check(toolchain) {}

  Compiler compiler;
  ToolchainCheck check;
  std::mutex mutex;
  std::map<std::string, Lookup> installations;
};

Toolchain::Toolchain(Sandbox& sandbox, Cache& cache, std::vector<Language> languages)
    : sandbox_(sandbox),
      cache_(cache),
      languages_(std::move(languages)),
      state_(std::make_unique<State>(*this)) {}

Toolchain::~Toolchain() = default;

const Language* Toolchain::language_of_file(const std::string& name) const {
  return language_by_extension(languages_, name);
}

const Language& Toolchain::language_of(const Program& program, Role role) const {
  return detect_language(languages_, program, role);
}

std::shared_ptr<const InstalledLanguage> Toolchain::installed(const Language& language) {
  std::shared_ptr<const InstalledLanguage> runtime;
  if (const Language* base = language_to_run_on(languages_, language)) {
    runtime = installed(*base);
    if (!runtime) return nullptr;
  }
  std::unique_lock all(state_->mutex);
  State::Lookup& lookup = state_->installations[language.id];
  all.unlock();
  const std::lock_guard lock(lookup.mutex);
  if (!lookup.done) {
    const std::optional<InstalledLanguage> found =
        language.tools.empty() ? InstalledLanguage{.language = language, .identity = language.id}
                               : find_installation(language, runtime.get());
    if (found) lookup.found = std::make_shared<const InstalledLanguage>(*found);
    lookup.done = true;
  }
  return lookup.found;
}

const Language& Toolchain::missing_for(const Language& language) {
  const Language* base = language_to_run_on(languages_, language);
  return base != nullptr && !installed(*base) ? *base : language;
}

std::shared_ptr<const InstalledLanguage> Toolchain::require(const Program& program, Role role) {
  const Language& language = language_of(program, role);
  std::shared_ptr<const InstalledLanguage> runtime = installed(language);
  if (!runtime) {
    const Language& missing = missing_for(language);
    throw LanguageError(
        LanguageError::Cause::NotInstalled,
        {{program.name},
         missing.name + " is not installed: there is no " + missing.tools.front() + " on the PATH",
         missing.install.empty() ? "Install it." : "On Debian: " + missing.install});
  }
  return runtime;
}

Compilation Toolchain::compile(const Program& program, Role role, const CompileLimits& limits,
                               const BuildSettings& settings) {
  std::shared_ptr<const InstalledLanguage> runtime = require(program, role);
  if (!settings.empty()) {
    runtime = std::make_shared<const InstalledLanguage>(with_settings(*runtime, settings));
  }
  const Language& language = language_of(program, role);
  Sources sources = sources_of(program, language);
  runtime = with_extension_flags(std::move(runtime), sources);
  add_sources(sources, settings);
  const bool is_script = &language == &script_language();
  Executable executable{
      .language = language.id,
      .role = role,
      .time_factor = language.time_factor,
      .runtime = runtime,
      .entry_point = language.interpreted || language.java_classes || is_script ? sources.main : "",
      .files = sources.files,
      .resources = sources.resources,
      .needs_proc = language.needs_proc || sources.names_streams};
  Compilation compilation{.language = language.id, .log = sources.notes};
  if (!language.compile.empty() && !sources.units.empty()) {
    const bool with_library = role != Role::Contestant && sources.includes_library;
    Build build = state_->compiler.build(*runtime, sources, with_library, limits);
    compilation.log += build.log;
    if (!build.succeeded) {
      state_->check.after_compile_error(*runtime, sources.units, build.log);
      return compilation;
    }
    if (!language.interpreted) executable.files = std::move(build.files);
  }
  if (is_script) executable.files = arrange_scripts(executable.files).files;
  if (std::ranges::count(language.run, "{main_class}") > 0) {
    executable.entry_point = find_main_class(executable.files, program.entry_point);
    if (executable.entry_point.empty()) {
      compilation.log += "The program has no main function.\n";
      return compilation;
    }
  }

  const auto start =
      std::ranges::find(executable.files, is_script ? "run" : "main", &NamedBlob::name);
  if (start != executable.files.end()) {
    executable.static_memory = static_memory_of(start->content);
    if (is_script && runs_in_own_folder(*start)) executable.resources = executable.files;
  } else if (is_script || (!language.run.empty() && language.run[0] == "{program}/main")) {
    compilation.log += "The build made no program to run.\n";
    return compilation;
  }
  if (const auto made = state_->compiler.run_cache(*runtime); made.size() == 1) {
    executable.run_cache = made[0];
  }
  executable.key = key_of(executable);
  compilation.executable = std::move(executable);
  return compilation;
}

Executable Toolchain::compile_jury(const Program& program) {
  Compilation compilation = compile(program, Role::Jury);
  if (!compilation.executable) {
    throw UserError({program.name},
                    "it does not compile:\n" + shortened(trimmed(compilation.log), 4 * kKiB),
                    "The problem cannot be used until this is mended.");
  }
  return std::move(*compilation.executable);
}

void Toolchain::expect_many_compilations() { state_->compiler.expect_many(); }

RunRequest Toolchain::request(const Executable& executable, const RunLimits& limits) const {
  const Language& language = executable.runtime->language;
  std::vector<std::string> command = language.run;
  Placeholders values = {{"main", {executable.entry_point}},
                         {"main_class", {executable.entry_point}}};
  if (executable.run_cache) {
    const std::vector<std::string>& options = language.run_cache_options;
    command.insert(command.begin() + 1, options.begin(), options.end());
    values["run_cache"] = {kProgramFolder + '/' + executable.run_cache->name};
  }
  RunRequest request = language_request(*executable.runtime, command, std::move(values), limits);
  request.profile = executable.role == Role::Jury ? Profile::Jury : Profile::Submission;
  request.needs_proc = executable.needs_proc;
  request.may_fork = language.forks;
  request.program_key = executable.key;
  request.program_files = executable.files;
  if (executable.run_cache) request.program_files.push_back(*executable.run_cache);
  request.work_files = executable.resources;
  return request;
}

RunResult Toolchain::run(const Executable& executable, const RunRequest& request,
                         const std::stop_token& stop) const {
  RunResult result = sandbox_.run(request, stop);
  recognise_memory_failure(executable, result);
  if (const std::optional<RunRequest> again = low_memory_request(executable, request, result)) {
    RunResult second = sandbox_.run(*again, stop);
    if (second.succeeded()) return second;
  }
  state_->check.after_run(executable, result);
  return result;
}

std::optional<RunRequest> low_memory_request(const Executable& executable,
                                             const RunRequest& request, const RunResult& result) {
  if (result.ending != Ending::MemoryLimit || executable.runtime->language.low_memory.empty()) {
    return std::nullopt;
  }
  return with_low_memory_settings(*executable.runtime, request);
}

void recognise_memory_failure(const Executable& executable, RunResult& result) {
  if (result.succeeded() ||
      (result.ending != Ending::Exited && result.ending != Ending::Signalled)) {
    return;
  }
  const std::string& sign = executable.runtime->language.out_of_memory;
  if (!sign.empty() && result.error_output.read(kMiB).find(sign) != std::string::npos) {
    result.ending = Ending::MemoryLimit;
  }
  // The kernel kills a program whose global arrays it cannot promise, before it starts.
  if (executable.static_memory > machine_memory()) {
    result.ending = Ending::MemoryLimit;
    result.refused_memory = executable.static_memory;
  }
}

}  // namespace gavel
