#include "judge/worker/api_runner.hpp"

#include <algorithm>

#include "checkers/compare.hpp"
#include "judge/base/text.hpp"
#include "judge/running/test_outcome.hpp"
#include "judge/toolchain/detect.hpp"
#include "judge/toolchain/path_patterns.hpp"

namespace gavel {
namespace {

constexpr std::size_t kRecentBuildLimit = 256;
constexpr std::chrono::minutes kRecentBuildLife{5};
constexpr CompileLimits kApiCompileLimits{.time = std::chrono::seconds(30), .size = 64 * kMiB};

/// An interpreter finds the other files by itself, in the working folder.
Program with_files_to_compile(Program program, const Language& language,
                              const std::vector<NamedBlob>& files) {
  if (language.interpreted) return program;
  for (const NamedBlob& file : files) {
    if (has_extension(file.name, language.extensions) ||
        has_extension(file.name, language.companions)) {
      program.files.push_back(file);
    }
  }
  return program;
}

/// Scripts expect to lie in their working folder, so that they can import what they write there.
void start_from_working_folder(RunRequest& request) {
  for (std::string& word : request.argv) word = replaced(word, kProgramFolder, kWorkFolder);
  request.work_files.insert(request.work_files.end(), request.program_files.begin(),
                            request.program_files.end());
}

RunRequest api_run_request(const Toolchain& toolchain, const Executable& executable, const Job& job,
                           const std::set<fs::path>& script_mounts) {
  const ApiRun& run = job.api_run.value();
  RunRequest request = toolchain.request(executable, run.limits);
  request.profile = Profile::ForkingSubmission;
  // A forked interpreter's children would share pages with a process outside the run.
  request.may_fork = false;
  request.input = job.input.value_or(Blob());
  request.work_files = run.files;
  if (executable.runtime->language.interpreted) {
    start_from_working_folder(request);
    std::erase_if(request.mounts, [&](const fs::path& own) { return script_mounts.contains(own); });
    request.mounts.insert(request.mounts.end(), script_mounts.begin(), script_mounts.end());
  }
  std::vector<std::string>& argv = request.argv;
  argv.insert(argv.begin() + 1, run.runtime_options.begin(), run.runtime_options.end());
  argv.insert(argv.end(), run.arguments.begin(), run.arguments.end());
  // The shell passes its arguments on without reading them.
  if (run.merges_streams) argv.insert(argv.begin(), {"/bin/sh", "-c", R"(exec "$@" 2>&1)", "sh"});
  return request;
}

Verdict api_run_verdict(const ApiRun& run, const RunResult& result) {
  if (!result.succeeded()) return verdict_of_failure(result.ending);
  if (!run.answer) return Verdict::AC;
  try {
    const check::Options options = check::parse_options({"trim_lines"});
    return check::compare(run.answer->reader(), result.output.reader(), options) ? Verdict::WA
                                                                                 : Verdict::AC;
  } catch (const check::AnswerEncodingError&) {
    return run.answer->hash() == result.output.hash() ? Verdict::AC : Verdict::WA;
  }
}

}  // namespace

ApiRunner::ApiRunner(Toolchain& toolchain) : toolchain_(toolchain) {
  for (const Language& language : toolchain.languages()) {
    std::ranges::move(mounts_of(language), std::inserter(all_mounts_, all_mounts_.end()));
  }
}

std::shared_ptr<const ApiRunner::RecentBuild> ApiRunner::build(const Job& job) {
  const ApiRun& run = job.api_run.value();
  const Language& language = toolchain_.language_of(job.program, Role::Contestant);
  const Program program = with_files_to_compile(job.program, language, run.files);
  Hash hash;
  hash.field(language.id).field(program.entry_point).field(run.compiler_options);
  const std::string key = add_files(hash, program.files).finish();

  std::shared_ptr<RecentBuild> entry;
  {
    const std::lock_guard lock(mutex_);
    const auto now = std::chrono::steady_clock::now();
    while (!builds_.empty() &&
           (builds_.size() > kRecentBuildLimit || builds_.back()->expiry < now)) {
      builds_.pop_back();
    }
    const auto found = std::ranges::find(builds_, key, &RecentBuild::key);
    if (found != builds_.end()) {
      entry = *found;
    } else {
      entry = builds_.emplace_front(std::make_shared<RecentBuild>());
      entry->key = key;
      entry->expiry = now + kRecentBuildLife;
    }
  }
  const std::lock_guard lock(entry->compiling);
  if (!entry->compilation) {
    entry->compilation = toolchain_.compile(program, Role::Contestant, kApiCompileLimits,
                                            {.flags = run.compiler_options});
  }
  return entry;
}

Outcome ApiRunner::run(const Job& job, const std::stop_token& stop) try {
  const ApiRun& run = job.api_run.value();
  const std::shared_ptr<const RecentBuild> built = build(job);
  const Compilation& compilation = built->compilation.value();
  Outcome outcome{.result = {.verdict = Verdict::CE, .compile_log = compilation.log}};
  if (!compilation.executable) return outcome;

  const RunRequest request = api_run_request(toolchain_, *compilation.executable, job, all_mounts_);
  RunResult last;
  RunUsage sum;
  int count = 0;
  do {
    last = toolchain_.run(*compilation.executable, request, stop);
    outcome.result.verdict = api_run_verdict(run, last);
    sum.cpu += last.cpu;
    sum.wall += last.wall;
    sum.memory += last.memory;
  } while (++count < run.repeats && outcome.result.verdict == Verdict::AC);
  outcome.api_run = {.usage = {.ending = last.ending,
                               .code = last.code,
                               .cpu = sum.cpu / count,
                               .wall = sum.wall / count,
                               .memory = sum.memory / count},
                     .output = last.output.read(run.limits.output),
                     .error_output = last.error_output.read(run.limits.output)};
  return outcome;
} catch (const HostError&) {
  // A program's files may have gone from the cache; the next try compiles it again.
  const std::lock_guard lock(mutex_);
  builds_.clear();
  throw;
}

}  // namespace gavel
