#include "judge/sandbox/slot_client.hpp"

#include <algorithm>
#include <array>
#include <cerrno>

#include <fcntl.h>

#include "judge/base/text.hpp"
#include "judge/sandbox/host_limits.hpp"

namespace gavel {
namespace {

constexpr const char* kSlotLost = "the sandbox ended unexpectedly";

Bytes space_for(const std::vector<NamedBlob>& files) {
  const Bytes page = ::getpagesize();
  Bytes total = 0;
  for (const NamedBlob& file : files) total += (file.content.size() + page - 1) / page * page;
  return total;
}

/// A program could reopen and overwrite any real file that it was given, even a read-only one.
UniqueFd sealed_copy(const Blob& content) {
  UniqueFd file = make_memory_file();
  content.copy_to(file.get());
  // Before Linux 6.7, F_SEAL_WRITE would also refuse a program that maps its input to read it.
  if (::fcntl(file.get(), F_ADD_SEALS, F_SEAL_FUTURE_WRITE | F_SEAL_GROW | F_SEAL_SHRINK) != 0 ||
      ::lseek(file.get(), 0, SEEK_SET) != 0) {
    throw_errno("seal the input");
  }
  return file;
}

/// Small contents are read at once, so that results can be kept without holding descriptors.
Blob blob_of(UniqueFd file) {
  if (!file) return {};
  const off_t size = ::lseek(file.get(), 0, SEEK_END);
  if (size == 0) return {};
  Blob blob = Blob::of_descriptor(std::move(file));
  return static_cast<Bytes>(size) <= 256 * kKiB ? Blob::of_text(blob.read()) : blob;
}

std::optional<SlotCgroup> cgroup_if(bool wanted) {
  return wanted ? std::optional<SlotCgroup>(std::in_place) : std::nullopt;
}

}  // namespace

SlotClient::SlotClient(SlotSettings settings)
    : settings_(std::move(settings)), cgroup_(cgroup_if(settings_.cgroup)) {
  std::vector<std::string> words = {environment_value("TMPDIR").value_or("/tmp"),
                                    cgroup_ ? cgroup_->name() : ""};
  words.insert(words.end(), settings_.shown.begin(), settings_.shown.end());
  words.insert(words.end(), settings_.hidden.begin(), settings_.hidden.end());
  const MessageHeader header{.kind = MessageKind::SetUp,
                             .isolation = settings_.isolation,
                             .profile = settings_.profile,
                             .needs_proc = settings_.needs_proc,
                             .forks = settings_.forks,
                             .landlock_abi_cap = settings_.landlock_abi_cap,
                             .count = settings_.shown.size()};
  if (cgroup_) {
    const std::array<UniqueFd, 3> handles = cgroup_->handles();
    send(header, words, std::array{handles[0].get(), handles[1].get(), handles[2].get()});
  } else {
    send(header, words);
  }
  const std::optional<SlotMessage> ready = receive();
  if (!ready) throw HostError(kSlotLost);
  landlock_abi_ = static_cast<int>(ready->count);
  program_folder_ = ready->words.at(0);
  work_folder_ = ready->words.at(1);
}

void SlotClient::start(const RunRequest& request, const PipeEnds& pipes) {
  idle_ = false;
  limits_ = request.limits;
  const bool load = request.program_key.empty() || request.program_key != loaded_program_;
  const Bytes file_space = space_for(request.work_files);
  if (cgroup_) {
    // Each stream can grow as large as a file may before the next look at it.
    cgroup_->allow(limits_.memory + limits_.disk + 2 * std::max(limits_.output, limits_.disk) +
                   file_space + (load ? space_for(request.program_files) : 0));
  }
  if (load) {
    send({.kind = MessageKind::Load, .count = request.program_files.size()});
    send_files(request.program_files);
    loaded_program_ = request.program_key;
  }

  std::vector<std::string> words = {request.collect};
  for (const std::string& word : request.argv) words.push_back(with_folders(word));
  for (const std::string& word : request.environment) words.push_back(with_folders(word));
  const UniqueFd input = pipes.input >= 0 ? UniqueFd() : sealed_copy(request.input);
  if (pipes.output < 0) output_ = make_memory_file();
  error_output_ = make_memory_file();
  std::vector<int> descriptors = {input ? input.get() : pipes.input,
                                  pipes.output < 0 ? output_.get() : pipes.output,
                                  error_output_.get()};
  descriptors.insert(descriptors.end(), pipes.further.begin(), pipes.further.end());
  send({.kind = MessageKind::Run,
        .count = request.argv.size(),
        .file_count = request.work_files.size(),
        .file_space = file_space,
        .limits = limits_},
       words, descriptors);
  send_files(request.work_files);
}

void SlotClient::cancel() const { send_message(channel(), {.kind = MessageKind::Cancel}); }

bool SlotClient::has_closed_output() {
  return peek_message(channel()) == MessageKind::OutputClosed && receive();
}

RunResult SlotClient::finish() {
  RunResult result;
  std::optional<SlotMessage> message;
  while ((message = receive()) && message->kind != MessageKind::Done) {
    if (message->kind != MessageKind::File) continue;
    result.files.push_back({message->words.at(0), blob_of(std::move(message->fds.at(0)))});
  }
  std::ranges::sort(result.files, {}, &NamedBlob::name);
  if (message) static_cast<RunUsage&>(result) = message->usage;
  // The kernel kills the largest process of the cgroup, which may be the slot itself.
  if (cgroup_ && (!message || !result.succeeded()) && cgroup_->killed_at_limit()) {
    result.ending = Ending::MemoryLimit;
    result.memory = std::max(result.memory, limits_.memory);
  } else if (!message) {
    throw HostError(kSlotLost);
  }
  result.output = blob_of(std::move(output_));
  result.error_output = blob_of(std::move(error_output_));
  idle_ = message.has_value();
  if (settings_.isolation != Isolation::Namespaces) check_disk_room(work_folder_, limits_, result);
  // The jury's programs give their verdicts as exit codes, so few of their failures are suspect.
  if (settings_.profile != Profile::Jury || may_be_passing_trouble(result)) {
    check_host_limits(limits_, result);
  }
  return result;
}

void SlotClient::send(const MessageHeader& header, const std::vector<std::string>& words,
                      std::span<const int> fds) {
  if (send_message(channel(), header, words, fds)) return;
  if (errno != EPIPE && errno != ECONNRESET) throw_errno("reach the sandbox");
  receive();
  throw HostError(kSlotLost);
}

void SlotClient::send_files(const std::vector<NamedBlob>& files) {
  for (const NamedBlob& file : files) {
    if (file.name.ends_with('/')) {
      send({.kind = MessageKind::File}, {file.name});
    } else {
      send({.kind = MessageKind::File}, {file.name}, std::array{file.content.open().get()});
    }
  }
}

std::optional<SlotMessage> SlotClient::receive() {
  std::optional<SlotMessage> message = receive_message(channel());
  if (!message || message->kind != MessageKind::Failed) return message;
  if (settings_.isolation != Isolation::Namespaces && !work_folder_.empty()) {
    check_disk_room(work_folder_, limits_, {});
  }
  throw HostError(message->words.at(0));
}

std::string SlotClient::with_folders(const std::string& word) const {
  return replaced(replaced(word, kProgramFolder, program_folder_), kWorkFolder, work_folder_);
}

}  // namespace gavel
