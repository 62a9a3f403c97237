#include "judge/toolchain/compiler.hpp"

#include <algorithm>
#include <iterator>

#include "judge/base/hash.hpp"
#include "judge/base/json_codec.hpp"
#include "judge/base/text.hpp"
#include "judge/toolchain/command.hpp"
#include "judge/toolchain/detect.hpp"

namespace gavel {
namespace {

// Beside the sources in the compiler's working folder.
const std::string kOutFolder = ".gavel-out";
const std::string kLibraryFolder = ".gavel-include";

constexpr Bytes kKeptLog = 32 * kKiB;
/// The clock only stops a compiler that hangs; waiting for a core must not make a CE.
constexpr Duration kBusyMachineGrace = std::chrono::seconds(5);

RunLimits compiler_limits(const CompileLimits& limits) {
  return {.cpu = limits.time,
          .wall = 2 * limits.time + kBusyMachineGrace,
          .memory = limits.memory,
          .output = 4 * kMiB,
          .disk = limits.size,
          .tasks = 256,
          .processes = 128};
}

/// A static program starts in half the time, and gold links one in half the time.
std::vector<std::string> usual_link_flags(const InstalledLanguage& installed) {
  if (!installed.link_flags.empty()) return installed.link_flags;
  if (fs::exists("/usr/bin/ld.gold")) return {"-static", "-s", "-fuse-ld=gold"};
  return {"-static", "-s"};
}

/// For over 2 GiB of global arrays, which a static program cannot address. Such a program should
/// be judged by the memory that it uses, like any other.
std::vector<std::string> large_link_flags() { return {"-mcmodel=large", "-fno-pie", "-no-pie"}; }

bool needs_large_model(const RunResult& run) {
  if (run.succeeded()) return false;
  const std::string said = run.error_output.read(kKeptLog);
  return said.find("relocation overflow") != std::string::npos ||
         said.find("relocation truncated") != std::string::npos;
}

std::string log_of(const RunResult& run, const RunLimits& limits) {
  std::string log = run.error_output.read(kKeptLog + 1) + run.output.read(kKeptLog + 1);
  if (log.size() > kKeptLog) log = shortened(log, kKeptLog) + "\n[the rest of the log is cut]\n";
  if (run.ending != Ending::Exited) {
    log += "The compiler was stopped: " + describe_ending(run, limits) + ".\n";
  } else if (run.code != 0 && log.find("File size limit exceeded") != std::string::npos) {
    // A compiler's driver outlives the assembler or linker that the kernel stopped.
    log += "The compiler may write no more than " + format_bytes(limits.disk) + ".\n";
  }
  return log;
}

const std::string& library_hash() {
  static const std::string value = [] {
    Hash hash;
    for (const EmbeddedFile& file : library_headers()) hash.field(file.name).field(file.content);
    return hash.finish();
  }();
  return value;
}

}  // namespace

struct Compiler::Job {
  const InstalledLanguage& installed;
  const Sources& sources;
  bool with_library;
  RunLimits limits;
  std::string result_folder = kOutFolder;

  bool is_script() const { return installed.language.id == script_language().id; }

  std::string key() const {
    Hash hash;
    hash.field("build 3").field(installed.identity).field(with_library ? library_hash() : "");
    hash.field(sources.main).field(sources.units);
    hash.field(limits.cpu.count()).field(limits.memory).field(limits.disk);
    return add_files(hash, sources.files).finish();
  }
};

Build Compiler::build(const InstalledLanguage& installed, const Sources& sources, bool with_library,
                      const CompileLimits& limits) {
  const Job job{installed, sources, with_library, compiler_limits(limits)};
  const std::string key = job.key();
  if (auto known = recall(key)) return *known;
  const FileLock building = cache_.lock(key);
  if (auto known = recall(key)) return *known;

  const std::optional<PrecompiledHeader> precompiled = precompiled_header(job);
  RunResult result = run(job, usual_link_flags(installed), precompiled ? &*precompiled : nullptr);
  // Nothing says how a compiler stumbles over a damaged header, so only a plain build may fail.
  if (precompiled && !result.succeeded()) result = run(job, usual_link_flags(installed), nullptr);
  if (needs_large_model(result)) result = run(job, large_link_flags(), nullptr);
  Build build{result.succeeded(), log_of(result, job.limits)};
  // A failure is not kept: its cause may be the machine's, such as a full disk or a missing header.
  if (!build.succeeded) return build;
  build.files = std::move(result.files);
  if (!job.is_script()) {
    for (NamedBlob& file : build.files) file.name.erase(0, kOutFolder.size() + 1);
  }
  remember(key, build);
  return build;
}

RunResult Compiler::run(const Job& job, const std::vector<std::string>& link_flags,
                        const PrecompiledHeader* precompiled) {
  std::vector<std::string> includes = {"-I."};
  if (job.with_library) includes.push_back("-I" + kLibraryFolder);
  if (precompiled != nullptr) std::ranges::copy(precompiled->flags, std::back_inserter(includes));
  RunRequest request = language_request(job.installed, job.installed.language.compile,
                                        {{"sources", job.sources.units},
                                         {"main", {job.sources.main}},
                                         {"out", {kOutFolder}},
                                         {"includes", includes},
                                         {"link", link_flags}},
                                        job.limits);
  request.profile = job.sources.has_makefile ? Profile::ForkingSubmission : Profile::Compiler;
  request.needs_proc = true;
  // Each compilation gets a copy of the build cache, so none can change what another reads.
  const std::string& build_cache = job.installed.language.build_cache;
  if (!build_cache.empty() && job.result_folder != build_cache) {
    request.work_files = warm_up(job.installed, build_cache);
  }
  std::ranges::copy(job.sources.files, std::back_inserter(request.work_files));
  request.work_files.push_back({kOutFolder + '/'});
  request.collect = job.is_script() ? "." : job.result_folder;
  if (precompiled != nullptr) request.mounts.push_back(*precompiled->folder);
  if (job.with_library) {
    for (const EmbeddedFile& header : library_headers()) {
      request.work_files.push_back({kLibraryFolder + '/' + std::string(header.name),
                                    Blob::of_text(std::string(header.content))});
    }
  }
  return sandbox_.run(request);
}

std::optional<PrecompiledHeader> Compiler::precompiled_header(const Job& job) {
  return headers_.choose(job.installed, job.sources, [&](const std::string& text) {
    const Sources sources{.files = {{"all.hpp", Blob::of_text(text)}}, .units = {"all.hpp"}};
    const RunResult result =
        run({job.installed, sources, false, compiler_limits({.size = kGiB})}, {"-c"}, nullptr);
    const bool made = result.succeeded() && result.files.size() == 1;
    return made ? std::optional(result.files[0].content) : std::nullopt;
  });
}

std::vector<NamedBlob> Compiler::run_cache(const InstalledLanguage& installed) {
  if (installed.language.run_cache.empty()) return {};
  InstalledLanguage maker = installed;
  maker.language.compile = installed.language.run_cache;
  return warm_up(maker, kOutFolder);
}

std::vector<NamedBlob> Compiler::warm_up(const InstalledLanguage& installed,
                                         const std::string& folder) {
  const Language& language = installed.language;
  Hash hash;
  hash.field("warm-up 2").field(installed.identity).field(language.warm_up);
  const std::string key = hash.field(language.run_cache).field(folder).finish();
  const FileLock building = cache_.lock(key);
  if (const std::lock_guard lock(mutex_); warm_ups_.contains(key)) return warm_ups_.at(key);

  std::optional<Build> made = recall(key);
  if (!made) {
    const std::string name = "WarmUp" + (language.extensions.empty() ? "" : language.extensions[0]);
    const Sources sources{
        .files = {{name, Blob::of_text(language.warm_up)}}, .units = {name}, .main = name};
    RunResult result = run({installed, sources, false, compiler_limits({}), folder},
                           usual_link_flags(installed), nullptr);
    // Programs do without it until the next process tries again.
    made = Build{result.succeeded()};
    if (made->succeeded) {
      made->files = std::move(result.files);
      remember(key, *made);
    }
  }
  const std::lock_guard lock(mutex_);
  return warm_ups_[key] = std::move(made->files);
}

static void describe(JsonCodec& field, Build& build) {
  field("log", build.log);
  field("files", build.files);
}

void Compiler::remember(const std::string& key, Build& build) {
  for (NamedBlob& file : build.files) file.content = cache_.put_blob(file.content);
  cache_.put_record(key, JsonCodec::write(build, [](const Blob&) {}));
}

std::optional<Build> Compiler::recall(const std::string& key) {
  const std::optional<std::string> record = cache_.find_record(key);
  if (!record) return std::nullopt;
  bool is_whole = true;
  const auto fetch = [&](const std::string& hash) {
    const std::optional<Blob> content = cache_.find_blob(hash);
    is_whole = is_whole && content;
    return content.value_or(Blob());
  };
  Build build = JsonCodec::read(*record, fetch, Build{true});
  return is_whole ? std::optional(std::move(build)) : std::nullopt;
}

}  // namespace gavel
