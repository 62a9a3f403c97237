#pragma once

#include <array>
#include <map>
#include <string>

#include <netinet/in.h>
#include <sys/socket.h>

#include "judge/base/diagnostics.hpp"
#include "judge/base/text.hpp"
#include "judge/base/unique_fd.hpp"

namespace gavel::testing {

using Headers = std::map<std::string, std::string>;

struct Reply {
  int status = 0;
  Headers headers;  ///< With names in lower case.
  std::string body;
};

/// One connection to a server on loopback, for tests that choose every byte that they send.
class Wire {
 public:
  explicit Wire(int port) : socket_(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
    const sockaddr_in address{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
    const timeval patience{.tv_sec = 120};
    ::setsockopt(socket_.get(), SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    if (::connect(socket_.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) !=
        0) {
      throw_errno("connect");
    }
  }

  /// The server may refuse before it has read all, so a failure shows only in the reply.
  void send(std::string_view bytes) const {
    ::send(socket_.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
  }

  void send_request(const std::string& line, Headers headers = {},
                    const std::string& body = "") const {
    headers.try_emplace("Host", "127.0.0.1");
    headers.try_emplace("Content-Length", std::to_string(body.size()));
    std::string text = line + " HTTP/1.1\r\n";
    for (const auto& [name, value] : headers) text += name + ": " + value + "\r\n";
    send(text + "\r\n" + body);
  }

  Reply read_head() {
    const std::vector<std::string> lines = split(read_through("\r\n\r\n"), '\n');
    Reply reply{.status = std::stoi(split_words(lines.front()).at(1))};
    for (const std::string& line : lines) {
      const std::size_t colon = line.find(':');
      if (colon == std::string::npos) continue;
      reply.headers[lowercase(line.substr(0, colon))] = trimmed(line.substr(colon + 1));
    }
    return reply;
  }

  /// Empty at the end of the stream.
  std::string read_chunk() {
    const std::size_t size = std::stoul(read_through("\r\n"), nullptr, 16);
    return read_bytes(size + 2).substr(0, size);
  }

  Reply read_reply() {
    Reply reply = read_head();
    if (reply.headers.contains("content-length")) {
      reply.body = read_bytes(std::stoul(reply.headers.at("content-length")));
    } else if (reply.headers.contains("transfer-encoding")) {
      for (std::string chunk; !(chunk = read_chunk()).empty();) reply.body += chunk;
    }
    return reply;
  }

  /// `line` is a method and a target: "GET /site/session".
  Reply exchange(const std::string& line, const Headers& headers = {},
                 const std::string& body = "") {
    send_request(line, headers, body);
    return read_reply();
  }

  /// Takes what has come, and the mark. Throws if the server closes first.
  std::string read_through(std::string_view mark) {
    while (input_.find(mark) == std::string::npos) receive();
    return read_bytes(input_.find(mark) + mark.size());
  }

 private:
  std::string read_bytes(std::size_t count) {
    while (input_.size() < count) receive();
    std::string taken = input_.substr(0, count);
    input_.erase(0, count);
    return taken;
  }

  void receive() {
    std::array<char, 65536> buffer;
    const ssize_t size = ::recv(socket_.get(), buffer.data(), buffer.size(), 0);
    if (size <= 0) throw HostError("the server fell silent after: " + shortened(input_, 500));
    input_.append(buffer.data(), size);
  }

  UniqueFd socket_;
  std::string input_;
};

}  // namespace gavel::testing
