#include "judge/authoring/harden/context.hpp"

#include <algorithm>

namespace gavel {

HardenContext::HardenContext(const PreparedGrader& grader, const HardenOptions& options)
    : options_(options), end_(options.budget), referee_(grader), maker_(referee_) {}

Deadline HardenContext::turn_before(Deadline end, std::size_t waiting) const {
  const auto turns = static_cast<std::int64_t>((waiting + jobs() - 1) / jobs());
  return Deadline(end.left() / std::max<std::int64_t>(turns, 1));
}

void HardenContext::in_parallel(const char* stage, std::size_t count,
                                const std::function<void(std::size_t)>& work) {
  std::size_t done = 0;
  parallel_for(count, jobs(), [&](std::size_t index) {
    work(index);
    const std::lock_guard lock(mutex_);
    if (options_.progress) options_.progress(stage, ++done, count);
  });
}

std::optional<Executable> HardenContext::compile(const Program& program, Role role) {
  try {
    std::optional<Executable> executable = grader().compile(program, role).executable;
    if (!executable) note("Left out " + program.name + ": it does not compile.");
    return executable;
  } catch (const LanguageError& error) {
    note("Left out " + program.name + ": " + error.diagnostic().message + ".");
    return std::nullopt;
  }
}

void HardenContext::note(std::string text) {
  const std::lock_guard lock(mutex_);
  if (std::ranges::count(notes_, text) == 0) notes_.push_back(std::move(text));
}

Hardening HardenContext::begin_report() {
  Hardening report{
      .problem = problem().id,
      .seed = options_.seed,
      .elapsed = std::chrono::duration_cast<Duration>(std::chrono::steady_clock::now() - start_),
      .time_limit = referee_.time_limit(),
      .memory_limit = problem().limits.memory,
      .notes = notes_};
  std::ranges::sort(report.notes);
  for (const Test& test : problem().tests) report.tests.push_back(test.name);
  return report;
}

std::string identity_of(const Test& test) {
  Hash hash;
  hash.field(test.group).field(test.input.value().hash()).field(test.args).field(test.checker_args);
  return add_files(hash, test.files).finish();
}

}  // namespace gavel
