#include "judge/toolchain/compiler.hpp"

#include <algorithm>

#include "judge/base/hash.hpp"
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
/// Precompiling costs as much as several compilations save, so a single one does not wait for it.
constexpr std::size_t kCompilationsBeforePrecompiling = 3;

RunLimits compiler_limits(const CompileLimits& limits) {
  return {.cpu = limits.time,
          .wall = 2 * limits.time + kBusyMachineGrace,
          .memory = limits.memory,
          .output = 4 * kMiB,
          .disk = limits.size,
          .tasks = 256};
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

  bool is_script() const { return installed.language.id == script_language().id; }

  std::string key() const {
    Hash hash;
    hash.field("build 2").field(installed.identity).field(with_library ? library_hash() : "");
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

  const std::shared_ptr<const fs::path> precompiled = precompiled_header(job);
  RunResult result = run(job, usual_link_flags(installed), precompiled.get());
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
                        const fs::path* precompiled) {
  std::vector<std::string> includes = {"-I."};
  if (job.with_library) includes.push_back("-I" + kLibraryFolder);
  if (precompiled != nullptr) includes.push_back("-I" + precompiled->string());
  RunRequest request = language_request(job.installed, job.installed.language.compile,
                                        {{"sources", job.sources.units},
                                         {"main", {job.sources.main}},
                                         {"out", {kOutFolder}},
                                         {"includes", includes},
                                         {"link", link_flags}},
                                        job.limits);
  request.profile = Profile::Compiler;
  request.needs_proc = true;
  request.work_files = job.sources.files;
  request.work_files.push_back({kOutFolder + '/'});
  request.collect = job.is_script() ? "." : kOutFolder;
  if (precompiled != nullptr) request.mounts.push_back(*precompiled);
  if (job.with_library) {
    for (const EmbeddedFile& header : library_headers()) {
      request.work_files.push_back({kLibraryFolder + '/' + std::string(header.name),
                                    Blob::of_text(std::string(header.content))});
    }
  }
  return sandbox_.run(request);
}

// The compiler is only told where to find it, and takes it in place of the header that the source
// itself begins with. Nothing is forced on a source, and nothing before the header is skipped.
std::shared_ptr<const fs::path> Compiler::precompiled_header(const Job& job) {
  const std::string& header = job.installed.language.precompile;
  const bool applies =
      !header.empty() && std::ranges::any_of(job.sources.files, [&](const NamedBlob& file) {
        return file.name == job.sources.units[0] &&
               begins_by_including(file.content.read(), header);
      });
  if (!applies) return nullptr;
  const std::string key =
      Hash().field("header").field(job.installed.identity).field(header).finish();
  if (auto folder = cache_.find_folder(key)) return folder;
  const std::string tally = cache_.find_record(key).value_or("") + '|';
  if (!expect_many_ && tally.size() <= kCompilationsBeforePrecompiling) {
    cache_.put_record(key, tally);
    return nullptr;
  }
  return cache_.folder(key, [&](const fs::path& folder) {
    const Sources sources{.files = {{"all.hpp", Blob::of_text("#include <" + header + ">\n")}},
                          .units = {"all.hpp"}};
    const RunResult result =
        run({job.installed, sources, false, compiler_limits({.size = kGiB})}, {"-c"}, nullptr);
    // An empty folder does no harm, and spares a compiler that cannot do it from trying again.
    if (result.succeeded() && result.files.size() == 1) {
      result.files[0].content.save(folder / (header + ".gch"), Durability::Synced);
    }
    // A slot may be another user.
    constexpr auto kReadable = fs::perms::others_read | fs::perms::others_exec;
    fs::permissions(folder, kReadable, fs::perm_options::add);
    for (const auto& entry : fs::recursive_directory_iterator(folder)) {
      fs::permissions(entry, kReadable, fs::perm_options::add);
    }
  });
}

// A record is NUL-separated: the log's hash, then each file's name and hash.
void Compiler::remember(const std::string& key, Build& build) {
  std::vector<std::string> fields = {cache_.put_blob(Blob::of_text(build.log)).hash()};
  for (NamedBlob& file : build.files) {
    file.content = cache_.put_blob(file.content);
    fields.insert(fields.end(), {file.name, file.content.hash()});
  }
  cache_.put_record(key, joined(fields, std::string(1, '\0')));
}

std::optional<Build> Compiler::recall(const std::string& key) {
  const std::vector<std::string> fields = split(cache_.find_record(key).value_or(""), '\0');
  const std::optional<Blob> log = fields[0].empty() ? std::nullopt : cache_.find_blob(fields[0]);
  if (!log) return std::nullopt;
  Build build{true, log->read()};
  for (std::size_t i = 1; i + 1 < fields.size(); i += 2) {
    const std::optional<Blob> content = cache_.find_blob(fields[i + 1]);
    if (!content) return std::nullopt;
    build.files.push_back({fields[i], *content});
  }
  return build;
}

}  // namespace gavel
