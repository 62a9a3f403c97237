#pragma once

#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "judge/base/blob.hpp"
#include "judge/base/parallel.hpp"
#include "judge/sandbox/run.hpp"

namespace gavel {

/// In arguments and in the environment, these stand for the read-only folder with the program's
/// files and for the working folder. They hold a NUL, so that no user's text can be taken for them.
inline const std::string kProgramFolder("\0P", 2);
inline const std::string kWorkFolder("\0W", 2);

struct RunRequest {
  Profile profile = Profile::Submission;
  /// Host paths to show, read-only, beside the system's programs and libraries.
  std::vector<fs::path> mounts;
  bool needs_proc = false;
  /// The command is a Python and its script, and may be forked from an interpreter that has
  /// started already. Where that cannot be done, it is started plainly.
  bool may_fork = false;

  /// The contents of `kProgramFolder`. A slot keeps them between runs with the same non-empty key.
  std::string program_key;
  std::vector<NamedBlob> program_files;
  /// Copied into the working folder. A name that ends in '/' makes a folder.
  std::vector<NamedBlob> work_files;

  std::vector<std::string> argv;  ///< The first is a path: nothing is searched for.
  std::vector<std::string> environment;
  Blob input;
  RunLimits limits;
  /// A file or folder of the working folder to bring back, or "." for all; empty for nothing.
  /// Only regular files come back, and no link is followed.
  std::string collect;
};

struct RunResult : RunUsage {
  Blob output;
  Blob error_output;
  std::vector<NamedBlob> files;  ///< Named from the working folder.

  /// The collected file of that name; null if there is none.
  const Blob* file(std::string_view name) const;
};

/// For people: "exit code 3", "killed by SIGSEGV (segmentation fault)", "over the memory limit of
/// 256 MiB".
std::string describe_ending(const RunUsage& usage, const RunLimits& limits);

/// Programs that run at the same time, joined by pipes.
struct GroupRequest {
  struct Member {
    RunRequest request;
    /// Present for a program of the jury. Any other member succeeds by exiting with 0.
    std::optional<int> accepting_code;
    /// It keeps its streams, and opens all of its pipes itself, by `pipe_path`. Opening never
    /// blocks. If two such members agree, they may use a pipe between them in the other direction.
    bool opens_pipes = false;
  };
  /// A pipe between the members with these indices.
  struct Link {
    std::size_t from = 0;
    std::size_t to = 0;
  };

  std::vector<Member> members;
  /// The first pipe to a member is its stdin, and the first from it is its stdout. Its other ends,
  /// at most `kMostFurtherPipes`, are its descriptors 3, 4 and so on, in this order.
  std::vector<Link> pipes;
  /// Records the first two pipes as a solution's questions and their replies.
  bool keep_dialogue = false;
};

/// The path of the `index`-th pipe, from 0, of a member that opens its pipes.
inline std::string pipe_path(std::size_t index) {
  return "/proc/self/fd/" + std::to_string(3 + index);
}

struct GroupRun {
  std::vector<RunResult> runs;  ///< One for each member.
  /// The members' indices, in the order in which they ended; the lower first if that is a tie. A
  /// member outside the jury also leaves by closing its output.
  std::vector<std::size_t> leaving_order;
  std::string dialogue;  ///< If it was asked for; see `DialogueRecorder`.
};

/// The protections that the sandbox uses on this machine.
struct Protections {
  Isolation isolation = Isolation::None;
  int landlock_abi = 0;
  int cgroup_version = 0;  ///< 0 for none.
  std::string why_no_namespaces;
  std::string why_no_cgroups;
};

/// "namespaces, seccomp, cgroup v2".
std::string to_string(const Protections& protections);

struct SandboxOptions {
  int jobs = core_count();  ///< Runs at once; never more than there are cores.
  /// Absent for the best that works, which is never `None`.
  std::optional<Isolation> isolation;
  bool cgroups = true;
  int landlock_abi_cap = 1000;
  /// Folders that no program may see, even if they lie inside one that it may.
  std::vector<fs::path> hidden;
  /// Called before the first run if namespaces do not work and Landlock is used instead.
  std::function<void(const Protections&)> on_fallback;

  /// With $GAVEL_SANDBOX (namespaces, landlock), $GAVEL_CGROUPS=off and $GAVEL_LANDLOCK_ABI
  /// applied.
  static SandboxOptions from_environment();
};

/// Runs programs under limits, in a pool of slot processes (docs/sandbox.md). Safe to share between
/// threads: a run waits for one of the `jobs` permits. Faults of the host are HostErrors.
class Sandbox {
 public:
  explicit Sandbox(SandboxOptions options = SandboxOptions::from_environment());
  ~Sandbox();

  int jobs() const;
  /// Tries the protections on first use.
  const Protections& protections();
  /// Adds to `SandboxOptions::hidden`.
  void hide(const fs::path& path);

  RunResult run(const RunRequest& request, const std::stop_token& stop = {});

  /// Runs all members at once; they count as one of the `jobs` runs. When one member fails, those
  /// that are not yet in `leaving_order` are cancelled.
  GroupRun run_group(const GroupRequest& group, const std::stop_token& stop = {});

  /// Runs a program whose stdin and stdout are ends of the caller's `Pipe`s.
  RunResult run_on_pipes(const RunRequest& request, int input, int output);

 private:
  class Pool;
  std::unique_ptr<Pool> pool_;
};

}  // namespace gavel
