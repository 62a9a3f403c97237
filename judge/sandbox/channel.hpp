#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "judge/base/unique_fd.hpp"
#include "judge/sandbox/run.hpp"

// The messages between the judge and a slot. Both ends come from one build, so the header is sent
// as raw bytes. Below, "words" are a message's strings.
namespace gavel {

enum class MessageKind : std::uint8_t {
  /// Words: a temporary folder, the cgroup's name, `count` paths to show, then those to hide.
  /// Descriptors, if there is a cgroup: the files to enter and to leave it by, and its parent.
  SetUp,
  /// Words: the program folder and the working folder. `count` is the Landlock ABI in use.
  Ready,
  /// Replaces the program folder's contents with the `count` Files that follow.
  Load,
  /// Words: what to collect, `count` arguments, then the environment. Descriptors: the three
  /// streams, then any further pipe ends. `file_count` Files follow. The answer is any number of
  /// Files, then Done.
  Run,
  /// Words: its name. Descriptor: its content, unless it is a folder.
  File,
  Cancel,
  /// Comes before the answer to Run if the program closes its output, a pipe, and lives on.
  OutputClosed,
  Done,
  /// Words: why the slot cannot go on.
  Failed,
};

struct MessageHeader {
  MessageKind kind = MessageKind::Cancel;
  Isolation isolation = Isolation::None;
  Profile profile = Profile::Submission;
  bool needs_proc = false;
  bool forks = false;
  int landlock_abi_cap = 0;
  std::size_t count = 0;
  std::size_t file_count = 0;
  std::uint64_t file_space = 0;  ///< What those files take, in whole pages.
  RunLimits limits;
  RunUsage usage;
};

struct SlotMessage : MessageHeader {
  std::vector<std::string> words;
  std::vector<UniqueFd> fds;
};

inline constexpr std::size_t kMessageSizeLimit = 128 << 10;

/// False, with errno set, if the other end has gone or the message is too long.
bool send_message(int channel, const MessageHeader& header,
                  const std::vector<std::string>& words = {}, std::span<const int> fds = {});
/// The kind of the message that is waiting, which stays unread. Absent if there is none.
std::optional<MessageKind> peek_message(int channel);
/// Absent once the other end has gone.
std::optional<SlotMessage> receive_message(int channel);

}  // namespace gavel
