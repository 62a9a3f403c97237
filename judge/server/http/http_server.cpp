#include "judge/server/http/http_server.hpp"

#include <csignal>

#include <boost/asio/io_context.hpp>
#include <boost/asio/signal_set.hpp>
#include <fcntl.h>
#include <sys/resource.h>

#include "judge/base/diagnostics.hpp"
#include "judge/server/http/connection.hpp"

namespace gavel {
namespace {

namespace asio = boost::asio;

/// More than there are cores, because some wait for the disk.
constexpr int kQuickThreads = 8;
constexpr int kSlowThreads = 2;

/// Raises the limit on open files as far as allowed, and leaves a quarter of it for judging.
std::size_t affordable_connections() {
  rlimit files{};
  ::getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = std::max(files.rlim_cur, std::min<rlim_t>(files.rlim_max, 2 * kConnectionLimit));
  ::setrlimit(RLIMIT_NOFILE, &files);
  return std::min<rlim_t>(kConnectionLimit, files.rlim_cur / 4 * 3);
}

std::optional<asio::ip::address> parse_address(const std::string& text) {
  boost::system::error_code error;
  const asio::ip::address address = asio::ip::make_address(text, error);
  return error ? std::nullopt : std::optional(address);
}

/// An IPv4 client of an IPv6 socket gets its plain address.
std::string client_address(const asio::ip::address& address) {
  if (!address.is_v6() || !address.to_v6().is_v4_mapped()) return address.to_string();
  return asio::ip::make_address_v4(asio::ip::v4_mapped, address.to_v6()).to_string();
}

}  // namespace

bool is_ip_address(const std::string& text) { return parse_address(text).has_value(); }

bool is_loopback_address(const std::string& text) {
  const auto address = parse_address(text);
  return address && address->is_loopback();
}

struct HttpServer::State {
  void accept() {
    acceptor.async_accept(
        peer, [this](boost::system::error_code error, asio::ip::tcp::socket socket) {
          if (!error) {
            welcome(std::move(socket));
            return accept();
          }
          // Out of descriptors, most likely: trying again at once would spin.
          pause.expires_after(std::chrono::milliseconds(100));
          pause.async_wait([this](boost::system::error_code /*error*/) { accept(); });
        });
  }

  void welcome(asio::ip::tcp::socket socket) {
    std::string address = client_address(peer.address());
    const auto others = commons.connections_from.find(address);
    const bool crowded = others != commons.connections_from.end() &&
                         others->second >= kConnectionsPerAddress && !is_loopback_address(address);
    if (crowded || commons.connections >= connection_limit) return;
    boost::system::error_code ignored;
    // NOLINTNEXTLINE(bugprone-unused-return-value): it fails only if the client has gone.
    socket.set_option(asio::ip::tcp::no_delay(true), ignored);
    ::fcntl(socket.native_handle(), F_SETFD, FD_CLOEXEC);
    std::make_shared<HttpConnection>(std::move(socket), std::move(address), commons)
        ->await_request();
  }

  const std::size_t connection_limit = affordable_connections();
  ConnectionCommons commons;
  asio::io_context loop{1};
  asio::ip::tcp::acceptor acceptor{loop};
  asio::ip::tcp::endpoint peer;
  asio::steady_timer pause{loop};
  asio::signal_set signals{loop};
};

HttpServer::HttpServer(const std::string& address, int port) : state_(std::make_unique<State>()) {
  const auto parsed = parse_address(address);
  if (!parsed) {
    throw UserError({}, fmt::format("\"{}\" is not an IP address", address),
                    "Give --listen one of this machine's addresses, or 0.0.0.0 for all of them. "
                    "The port goes in --port.");
  }
  const asio::ip::tcp::endpoint endpoint(*parsed, port);
  try {
    state_->acceptor.open(endpoint.protocol());
    ::fcntl(state_->acceptor.native_handle(), F_SETFD, FD_CLOEXEC);
    state_->acceptor.set_option(asio::socket_base::reuse_address(true));
    state_->acceptor.bind(endpoint);
    state_->acceptor.listen();
  } catch (const boost::system::system_error& error) {
    throw UserError(
        {}, fmt::format("cannot listen on {} port {}: {}", address, port, error.code().message()),
        "Choose another --port or --listen.");
  }
}

HttpServer::~HttpServer() = default;

int HttpServer::port() const { return state_->acceptor.local_endpoint().port(); }

void HttpServer::stop_on_signals() {
  state_->signals.add(SIGINT);
  state_->signals.add(SIGTERM);
  state_->signals.async_wait([this](boost::system::error_code /*error*/, int /*signal*/) {
    state_->signals.clear();  // A second one ends the process at once.
    stop();
  });
}

void HttpServer::run(HttpService& service) {
  asio::thread_pool quick(kQuickThreads);
  asio::thread_pool slow(kSlowThreads);
  state_->commons.service = &service;
  state_->commons.quick = &quick;
  state_->commons.slow = &slow;
  state_->accept();
  state_->loop.run();
}

void HttpServer::stop() { state_->loop.stop(); }

}  // namespace gavel
