#pragma once

#include <optional>

#include "judge/base/diagnostics.hpp"
#include "judge/sandbox/cgroup.hpp"
#include "judge/sandbox/channel.hpp"
#include "judge/sandbox/sandbox.hpp"
#include "judge/sandbox/slot_process.hpp"

namespace gavel {

/// All that is fixed for a slot's life. A run may use any idle slot with equal settings.
struct SlotSettings {
  Isolation isolation = Isolation::Namespaces;
  int landlock_abi_cap = 0;
  bool cgroup = false;
  Profile profile = Profile::Submission;
  bool needs_proc = false;
  bool forks = false;
  std::vector<std::string> shown;
  std::vector<std::string> hidden;

  bool operator==(const SlotSettings&) const = default;
};

/// The ends of the caller's pipes that a program gets.
struct PipeEnds {
  int input = -1;            ///< Without it, the program reads `RunRequest::input`.
  int output = -1;           ///< Without it, the program's output is kept.
  std::vector<int> further;  ///< Its descriptors from 3 on.
};

/// The judge's end of one slot. After an exception it is no longer `idle`.
class SlotClient {
 public:
  /// Starts a slot and waits until it is set up. Throws HostError.
  explicit SlotClient(SlotSettings settings);

  const SlotSettings& settings() const { return settings_; }
  int landlock_abi() const { return landlock_abi_; }
  const std::string& loaded_program() const { return loaded_program_; }
  bool idle() const { return idle_; }

  void start(const RunRequest& request, const PipeEnds& pipes = {});
  /// Readable once the run has ended, or has closed its output pipe.
  int channel() const { return process_.channel(); }
  /// Call it when `channel` is readable. True if the program has only closed its output, and false
  /// if the run has ended. True at most once in a run.
  bool has_closed_output();
  /// May be called from any thread between `start` and the return of `finish`.
  void cancel() const;
  RunResult finish();
  void hang_up() const { process_.hang_up(); }

 private:
  void send(const MessageHeader& header, const std::vector<std::string>& words = {},
            std::span<const int> fds = {});
  void send_files(const std::vector<NamedBlob>& files);
  /// Receives a message. If that is a Failed message, throws its text.
  std::optional<SlotMessage> receive();
  std::string with_folders(const std::string& word) const;

  SlotSettings settings_;
  std::optional<SlotCgroup> cgroup_;
  SlotProcess process_;
  int landlock_abi_ = 0;
  std::string program_folder_;
  std::string work_folder_;
  std::string loaded_program_;
  bool idle_ = true;
  RunLimits limits_;
  UniqueFd output_;
  UniqueFd error_output_;
};

}  // namespace gavel
