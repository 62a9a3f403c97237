#include "judge/sandbox/sandbox.hpp"

#include <algorithm>
#include <condition_variable>
#include <functional>
#include <list>
#include <mutex>
#include <set>

#include <poll.h>

#include "judge/base/text.hpp"
#include "judge/sandbox/group_run.hpp"
#include "judge/sandbox/host_limits.hpp"

namespace gavel {
namespace {

constexpr const char* kSystemPaths[] = {
    "/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/etc/alternatives", "/etc/ld.so.cache"};

/// Gavel's own problems and headers, and the places under /usr where people keep their work.
std::vector<fs::path> always_hidden() {
  std::error_code ignored;
  std::vector<fs::path> hidden = {environment_value("HOME").value_or("/root")};
  const fs::path own_prefix =
      fs::read_symlink("/proc/self/exe", ignored).parent_path().parent_path();
  for (const fs::path& prefix : {fs::path("/usr"), fs::path("/usr/local"), own_prefix}) {
    for (const char* name : {"share/gavel", "include/gavel", "src"})
      hidden.push_back(prefix / name);
  }
  std::erase_if(hidden, [&](const fs::path& path) { return !fs::exists(path, ignored); });
  return hidden;
}

/// A fork server needs a /proc and LD_PRELOAD. It cannot see modules in the run's own folders.
bool suits_fork_server(const RunRequest& request) {
  auto is_fixed = [](const std::string& folder) { return folder.starts_with('/'); };
  auto suits = [&](std::string_view setting) {
    constexpr std::string_view kPath = "PYTHONPATH=";
    if (!setting.starts_with(kPath)) return !setting.starts_with("LD_PRELOAD=");
    return std::ranges::all_of(split(setting.substr(kPath.size()), ':'), is_fixed);
  };
  return request.may_fork && request.needs_proc && std::ranges::all_of(request.environment, suits);
}

bool lies_below(const std::string& path, const std::string& folder) {
  return path.size() > folder.size() && path[folder.size()] == '/' && path.starts_with(folder);
}

/// Calls `attempt`, and once more if `is_troubled` says that its result may come from a
/// passing trouble of the machine. A failure that comes twice is the program's own.
template <typename Attempt, typename Predicate>
auto with_second_try(const Attempt& attempt, const Predicate& is_troubled) {
  auto result = attempt();
  if (!is_troubled(result)) return result;
  const std::int64_t kills = out_of_memory_kills();
  result = attempt();
  if (is_troubled(result) && out_of_memory_kills() > kills) {
    throw HostError("the machine ran out of memory, and the kernel killed a run");
  }
  return result;
}

}  // namespace

const Blob* RunResult::file(std::string_view name) const {
  const auto found = std::ranges::find(files, name, &NamedBlob::name);
  return found == files.end() ? nullptr : &found->content;
}

SandboxOptions SandboxOptions::from_environment() {
  SandboxOptions options;
  if (const auto kind = environment_value("GAVEL_SANDBOX")) {
    if (*kind != "namespaces" && *kind != "landlock") {
      throw UserError({}, "GAVEL_SANDBOX cannot be " + *kind, "Give namespaces or landlock.");
    }
    options.isolation = *kind == "landlock" ? Isolation::Landlock : Isolation::Namespaces;
  }
  options.cgroups = environment_value("GAVEL_CGROUPS") != "off";
  if (const auto abi = environment_value("GAVEL_LANDLOCK_ABI")) {
    options.landlock_abi_cap =
        static_cast<int>(std::clamp<std::int64_t>(parse_integer(*abi).value_or(1), 1, 1000));
  }
  return options;
}

class Sandbox::Pool {
 public:
  explicit Pool(SandboxOptions options)
      : jobs(std::clamp(options.jobs, 1, core_count())), options_(std::move(options)) {
    for (const fs::path& path : always_hidden()) hide(path);
    for (const fs::path& path : options_.hidden) hide(path);
  }

  ~Pool() {
    for (const auto& slot : idle_) slot->hang_up();
  }

  /// The right to keep one core busy. Granted in the order asked for.
  class Permit {
   public:
    explicit Permit(Pool& pool) : pool_(pool) {
      std::unique_lock lock(pool_.mutex_);
      const std::uint64_t ticket = pool_.tickets_taken_++;
      pool_.permit_returned_.wait(lock, [&] { return ticket < pool_.tickets_done_ + pool_.jobs; });
    }
    Permit(const Permit&) = delete;
    ~Permit() {
      const std::lock_guard lock(pool_.mutex_);
      ++pool_.tickets_done_;
      pool_.permit_returned_.notify_all();
    }

   private:
    Pool& pool_;
  };

  /// A slot for one run. It goes back to the pool unless the run broke it.
  class Lease {
   public:
    Lease(Pool& pool, const RunRequest& request) : pool_(pool), slot_(pool.take(request)) {}
    Lease(const Lease&) = delete;
    ~Lease() {
      if (slot_->idle()) pool_.put_back(std::move(slot_));
    }
    SlotClient& slot() const { return *slot_; }

   private:
    Pool& pool_;
    std::unique_ptr<SlotClient> slot_;
  };

  const Protections& protections() {
    const std::lock_guard lock(probe_mutex_);
    if (!protections_) protections_ = probe();
    return *protections_;
  }

  void hide(const fs::path& path) {
    std::error_code error;
    const fs::path real = fs::canonical(path, error);
    const std::lock_guard lock(mutex_);
    if (!error) hidden_.insert(real);
  }

  const int jobs;

 private:
  Protections probe() {
    Protections found;
    if (options_.cgroups) {
      found.cgroup_version = cgroup_support().version;
      found.why_no_cgroups = cgroup_support().why_not;
    } else {
      found.why_no_cgroups = "they are turned off";
    }
    if (found.cgroup_version > 0) {
      try {
        SlotCgroup().handles();
      } catch (const HostError& error) {
        found.cgroup_version = 0;
        found.why_no_cgroups = error.what();
      }
    }
    auto try_isolation = [&](Isolation isolation) {
      found.isolation = isolation;
      auto slot = std::make_unique<SlotClient>(
          settings_for({.profile = Profile::Compiler, .needs_proc = true}, found));
      found.landlock_abi = slot->landlock_abi();
      put_back(std::move(slot));
      return found;
    };
    if (options_.isolation) {
      found.why_no_namespaces = "another mode was asked for";
      if (options_.isolation == Isolation::Namespaces) found.why_no_namespaces.clear();
      return try_isolation(*options_.isolation);
    }
    try {
      return try_isolation(Isolation::Namespaces);
    } catch (const HostError& error) {
      found.why_no_namespaces = error.what();
    }
    try {
      try_isolation(Isolation::Landlock);
      if (options_.on_fallback) options_.on_fallback(found);
      return found;
    } catch (const HostError& error) {
      throw HostError("no sandbox works here: " + found.why_no_namespaces + "; " + error.what() +
                      "\n  Allow user namespaces or Landlock (docs/sandbox.md says how), or pass "
                      "--no-sandbox for programs that you trust.");
    }
  }

  SlotSettings settings_for(const RunRequest& request, const Protections& protections) {
    SlotSettings settings{
        .isolation = protections.isolation,
        .landlock_abi_cap = options_.landlock_abi_cap,
        .cgroup = protections.cgroup_version > 0,
        .profile = request.profile,
        .needs_proc = request.needs_proc,
        .forks = protections.isolation == Isolation::Namespaces && suits_fork_server(request),
        .shown = {std::begin(kSystemPaths), std::end(kSystemPaths)}};
    settings.shown.insert(settings.shown.end(), request.mounts.begin(), request.mounts.end());
    const std::lock_guard lock(mutex_);
    for (const std::string& path : hidden_) {
      if (std::ranges::any_of(settings.shown, [&](auto& top) { return lies_below(path, top); })) {
        settings.hidden.push_back(path);
      }
    }
    return settings;
  }

  std::unique_ptr<SlotClient> take(const RunRequest& request) {
    SlotSettings settings = settings_for(request, protections());
    while (std::unique_ptr<SlotClient> slot = take_idle(settings, request.program_key)) {
      // An idle slot has nothing to say, unless somebody has killed it.
      pollfd event{slot->channel(), POLLIN, 0};
      if (::poll(&event, 1, 0) == 0) return slot;
    }
    return std::make_unique<SlotClient>(std::move(settings));
  }

  std::unique_ptr<SlotClient> take_idle(const SlotSettings& settings, const std::string& program) {
    const std::lock_guard lock(mutex_);
    auto best = idle_.end();
    int fitting = 0;
    for (auto slot = idle_.begin(); slot != idle_.end(); ++slot) {
      if ((*slot)->settings() != settings) continue;
      best = slot;
      ++fitting;
      if ((*slot)->loaded_program() == program) break;
    }
    if (best == idle_.end()) return nullptr;
    // Loading a program costs as much as a run or two. With a second slot per job, two programs
    // that take turns, such as a reference and a submission, each stay loaded.
    const std::string& loaded = (*best)->loaded_program();
    if (!loaded.empty() && loaded != program && fitting <= jobs) return nullptr;
    std::unique_ptr<SlotClient> slot = std::move(*best);
    idle_.erase(best);
    return slot;
  }

  void put_back(std::unique_ptr<SlotClient> slot) {
    std::unique_ptr<SlotClient> surplus;
    const std::lock_guard lock(mutex_);
    idle_.push_front(std::move(slot));
    if (std::ssize(idle_) > 8 * jobs + 8) {
      surplus = std::move(idle_.back());
      idle_.pop_back();
    }
  }

  SandboxOptions options_;
  std::mutex probe_mutex_;
  std::optional<Protections> protections_;

  std::mutex mutex_;
  std::set<std::string> hidden_;
  std::list<std::unique_ptr<SlotClient>> idle_;  ///< The last used first.
  std::condition_variable permit_returned_;
  std::uint64_t tickets_taken_ = 0;
  std::uint64_t tickets_done_ = 0;
};

Sandbox::Sandbox(SandboxOptions options) : pool_(std::make_unique<Pool>(std::move(options))) {}

Sandbox::~Sandbox() = default;

int Sandbox::jobs() const { return pool_->jobs; }

const Protections& Sandbox::protections() { return pool_->protections(); }

void Sandbox::hide(const fs::path& path) { pool_->hide(path); }

RunResult Sandbox::run(const RunRequest& request, const std::stop_token& stop) {
  const Pool::Permit permit(*pool_);
  auto attempt = [&]() -> RunResult {
    if (stop.stop_requested()) return {{.ending = Ending::Cancelled}};
    const Pool::Lease lease(*pool_, request);
    lease.slot().start(request);
    const std::stop_callback on_stop(stop, [&] { lease.slot().cancel(); });
    return lease.slot().finish();
  };
  return with_second_try(attempt, may_be_passing_trouble);
}

RunResult Sandbox::run_on_pipes(const RunRequest& request, int input, int output) {
  const Pool::Permit permit(*pool_);
  const Pool::Lease lease(*pool_, request);
  lease.slot().start(request, {input, output});
  return lease.slot().finish();
}

GroupRun Sandbox::run_group(const GroupRequest& group, const std::stop_token& stop) {
  const Pool::Permit permit(*pool_);
  auto attempt = [&] {
    std::list<Pool::Lease> leases;
    std::vector<SlotClient*> slots;
    for (const GroupRequest::Member& member : group.members) {
      slots.push_back(&leases.emplace_back(*pool_, member.request).slot());
    }
    return run_group_in(slots, group, stop);
  };
  return with_second_try(attempt, [&](const GroupRun& result) {
    for (std::size_t i = 0; i < result.runs.size(); ++i) {
      if (!group.members[i].accepting_code && may_be_passing_trouble(result.runs[i])) return true;
    }
    return false;
  });
}

}  // namespace gavel
