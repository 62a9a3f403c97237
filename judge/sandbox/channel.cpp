#include "judge/sandbox/channel.hpp"

#include <array>
#include <cerrno>
#include <cstring>

#include <sys/socket.h>

namespace gavel {
namespace {

constexpr std::size_t kMostDescriptors = 3 + kMostFurtherPipes;

struct alignas(cmsghdr) ControlBuffer {
  std::array<char, CMSG_SPACE(kMostDescriptors * sizeof(int))> bytes{};
};

}  // namespace

bool send_message(int channel, const MessageHeader& header, const std::vector<std::string>& words,
                  std::span<const int> fds) {
  std::string bytes(reinterpret_cast<const char*>(&header), sizeof header);
  for (const std::string& word : words) bytes.append(word, 0, word.find('\0')).push_back('\0');
  if (bytes.size() > kMessageSizeLimit || fds.size() > kMostDescriptors) {
    errno = EMSGSIZE;
    return false;
  }
  iovec data{bytes.data(), bytes.size()};
  msghdr message{.msg_iov = &data, .msg_iovlen = 1};
  ControlBuffer control;
  if (!fds.empty()) {
    message.msg_control = &control;
    message.msg_controllen = CMSG_SPACE(fds.size_bytes());
    auto* rights = reinterpret_cast<cmsghdr*>(&control);
    rights->cmsg_level = SOL_SOCKET;
    rights->cmsg_type = SCM_RIGHTS;
    rights->cmsg_len = CMSG_LEN(fds.size_bytes());
    std::memcpy(CMSG_DATA(rights), fds.data(), fds.size_bytes());
  }
  return TEMP_FAILURE_RETRY(::sendmsg(channel, &message, MSG_NOSIGNAL)) >= 0;
}

std::optional<MessageKind> peek_message(int channel) {
  MessageHeader header;
  const ssize_t size = ::recv(channel, &header, sizeof header, MSG_PEEK | MSG_DONTWAIT);
  return size == sizeof header ? std::optional(header.kind) : std::nullopt;
}

std::optional<SlotMessage> receive_message(int channel) {
  std::array<char, kMessageSizeLimit> bytes;
  iovec data{bytes.data(), bytes.size()};
  ControlBuffer control;
  msghdr message{
      .msg_iov = &data, .msg_iovlen = 1, .msg_control = &control, .msg_controllen = sizeof control};
  const ssize_t size = TEMP_FAILURE_RETRY(::recvmsg(channel, &message, MSG_CMSG_CLOEXEC));
  if (size < static_cast<ssize_t>(sizeof(MessageHeader))) return std::nullopt;

  MessageHeader header;
  std::memcpy(&header, bytes.data(), sizeof header);
  SlotMessage received{header};
  for (const char* word = bytes.data() + sizeof header; word < bytes.data() + size;) {
    word += received.words.emplace_back(word).size() + 1;
  }
  if (const cmsghdr* rights = CMSG_FIRSTHDR(&message)) {
    for (std::size_t at = 0; CMSG_LEN(at) < rights->cmsg_len; at += sizeof(int)) {
      int fd = -1;
      std::memcpy(&fd, CMSG_DATA(rights) + at, sizeof fd);
      received.fds.emplace_back(fd);
    }
  }
  // Out of descriptors: a message without its files must not pass for a whole one.
  if ((message.msg_flags & MSG_CTRUNC) != 0) return std::nullopt;
  return received;
}

}  // namespace gavel
