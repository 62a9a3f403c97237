#include "judge/worker/profile.hpp"

#include <algorithm>
#include <ctime>

#include "judge/base/hash.hpp"
#include "judge/base/text.hpp"

namespace gavel {
namespace {

Duration thread_cpu_time() {
  timespec now{};
  ::clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return std::chrono::seconds(now.tv_sec) + Duration(now.tv_nsec / 1000);
}

/// Dependent arithmetic and scattered memory accesses, as in a typical solution. Workers are
/// compared by it, so it must never change. The best of a few rounds ignores a busy moment.
Duration calibrate() {
  constexpr int kRounds = 3;
  constexpr int kSteps = 1 << 20;
  constexpr int kTableBits = 16;
  std::vector<std::uint64_t> table(1 << kTableBits);
  volatile std::uint64_t* const cells = table.data();
  Duration best = Duration::max();
  for (int round = 0; round < kRounds; ++round) {
    const Duration start = thread_cpu_time();
    std::uint64_t state = 1;
    for (int step = 0; step < kSteps; ++step) {
      const std::uint64_t cell = state >> (64 - kTableBits);
      state = (state ^ cells[cell]) * 6364136223846793005U + 1442695040888963407U;
      cells[cell] = state;
    }
    best = std::min(best, thread_cpu_time() - start);
  }
  return best;
}

std::vector<std::string> installed_language_ids(Toolchain& toolchain) {
  std::vector<std::string> ids;
  for (const Language& language : toolchain.languages()) {
    if (toolchain.installed(language)) ids.push_back(language.id);
  }
  std::ranges::sort(ids);
  return ids;
}

}  // namespace

WorkerProfile make_profile(Engine& engine, std::string name, int slots) {
  return {.id = random_hex(8),
          .name = name.empty() ? host_name() : std::move(name),
          .slots = std::min(slots, engine.sandbox.jobs()),
          .languages = installed_language_ids(engine.toolchain),
          .protections = to_string(engine.sandbox.protections()),
          .calibration = calibrate()};
}

}  // namespace gavel
