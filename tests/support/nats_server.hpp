#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include <netinet/in.h>
#include <sys/socket.h>

#include "judge/base/diagnostics.hpp"
#include "tests/support/eventually.hpp"
#include "tests/support/process.hpp"

namespace gavel::testing {

/// A port on loopback that is kept for a server of the test's, also while that is down. It is bound
/// but not listened on, and so open only to a socket that names it and sets SO_REUSEADDR.
class ReservedPort {
 public:
  ReservedPort() : socket_(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
    const int yes = 1;
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    auto* generic = reinterpret_cast<sockaddr*>(&address);
    if (::setsockopt(socket_.get(), SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes) != 0 ||
        ::bind(socket_.get(), generic, size) != 0 ||
        ::getsockname(socket_.get(), generic, &size) != 0) {
      throw_errno("reserve a port");
    }
    number_ = std::to_string(ntohs(address.sin_port));
  }

  const std::string& number() const { return number_; }
  std::string address() const { return "127.0.0.1:" + number_; }
  /// Lets clients connect, and never answers them.
  void listen_silently() const { ::listen(socket_.get(), 1); }

 private:
  UniqueFd socket_;
  std::string number_;
};

/// A real nats-server with JetStream, on loopback.
class NatsServer {
 public:
  explicit NatsServer(std::vector<std::string> flags = {}) : flags_(std::move(flags)) { start(); }

  std::string address() const { return port_.address(); }
  std::string url() const { return "nats://" + address(); }
  std::string log() const { return process_ ? process_->err() : ""; }

  void kill() { process_.reset(); }
  /// While it is down.
  void lose_data() const { fs::remove_all(data_.path() / "jetstream"); }
  void start() {
    // Debian installs it in a folder that is not on a user's PATH.
    const fs::path debian = "/usr/sbin/nats-server";
    std::vector<std::string> argv = {fs::exists(debian) ? debian : debian.filename(), "--jetstream",
                                     "--addr=127.0.0.1", "--port=" + port_.number(),
                                     "--store_dir=" + data_.path().string()};
    argv.insert(argv.end(), flags_.begin(), flags_.end());
    process_.emplace(argv);
    if (!eventually([&] { return log().find("Server is ready") != std::string::npos; })) {
      throw HostError("nats-server did not start: " + log());
    }
  }

 private:
  std::vector<std::string> flags_;
  ReservedPort port_;
  TempFolder data_;
  std::optional<Process> process_;
};

}  // namespace gavel::testing
