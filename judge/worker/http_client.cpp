#include "judge/worker/http_client.hpp"

#include <mutex>
#include <optional>
#include <vector>

#include <boost/asio/connect.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/ssl.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>
#include <boost/url/parse.hpp>
#include <fmt/format.h>

#include "judge/base/text.hpp"
#include "judge/worker/protocol.hpp"

namespace gavel {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using ErrorCode = boost::system::error_code;
using Tcp = asio::ip::tcp;

constexpr Bytes kResponseLimit = 4 * kGiB;
constexpr std::size_t kReadSize = 64 * kKiB;

struct Address {
  std::string host;
  std::string port;
  std::string host_header;
  std::string folder;  ///< Without a slash at the end.
  bool secure = false;
};

Address parse_address(const std::string& text) {
  const auto url = boost::urls::parse_uri(trimmed(text));
  const bool secure = url && url->scheme_id() == boost::urls::scheme::https;
  if (!url || (!secure && url->scheme_id() != boost::urls::scheme::http) || url->host().empty()) {
    throw UserError({}, fmt::format("'{}' is not a server's address", text),
                    "write it as http://host:port or https://host");
  }
  if (url->has_userinfo()) {
    throw UserError({}, "a server's address may hold no user or password", "leave them out");
  }
  Address address{.host = url->host_address(),
                  .port = url->has_port() ? std::string(url->port()) : (secure ? "443" : "80"),
                  .host_header = std::string(url->encoded_host_and_port()),
                  .folder = std::string(url->encoded_path()),
                  .secure = secure};
  while (address.folder.ends_with('/')) address.folder.pop_back();
  return address;
}

/// A blocking stream, as Beast's reading and writing want one, with or without TLS. Asio's own
/// blocking calls have no time limit, so it runs the asynchronous ones.
class Connection {
 public:
  Connection(const Address& address, asio::ssl::context* tls, Duration patience)
      : patience_(patience) {
    const auto endpoints = Tcp::resolver(io_).resolve(address.host, address.port);
    asio::async_connect(socket_, endpoints, [&](ErrorCode error, auto&&) { error_ = error; });
    throw_if(wait());
    socket_.set_option(Tcp::no_delay(true));
    ::fcntl(socket_.native_handle(), F_SETFD, FD_CLOEXEC);
    if (tls != nullptr) shake_hands(address.host, *tls);
  }

  boost::beast::flat_buffer& unread() { return unread_; }

  template <typename Buffers>
  std::size_t read_some(const Buffers& buffers, ErrorCode& error) {
    const asio::mutable_buffer buffer = boost::beast::buffers_front(buffers);
    if (tls_) {
      tls_->async_read_some(buffer, Done{this});
    } else {
      socket_.async_read_some(buffer, Done{this});
    }
    error = wait();
    return transferred_;
  }

  /// Writes everything in one piece, so that a header and its body share a packet.
  template <typename Buffers>
  std::size_t write_some(const Buffers& buffers, ErrorCode& error) {
    std::string bytes(std::min(asio::buffer_size(buffers), kReadSize), '\0');
    asio::buffer_copy(asio::buffer(bytes), buffers);
    const asio::const_buffer buffer = asio::buffer(bytes);
    if (tls_) {
      tls_->async_write_some(buffer, Done{this});
    } else {
      socket_.async_write_some(buffer, Done{this});
    }
    error = wait();
    return transferred_;
  }

  // Beast demands these of a stream, and never calls them.
  template <typename Buffers>
  std::size_t read_some(const Buffers& buffers);
  template <typename Buffers>
  std::size_t write_some(const Buffers& buffers);

 private:
  struct Done {
    Connection* connection;
    void operator()(ErrorCode error, std::size_t transferred = 0) const {
      connection->error_ = error;
      connection->transferred_ = transferred;
    }
  };

  static void throw_if(const ErrorCode& error) {
    if (error) throw boost::system::system_error(error);
  }

  void shake_hands(const std::string& host, asio::ssl::context& context) {
    tls_.emplace(socket_, context);
    ErrorCode not_a_number;
    asio::ip::make_address(host, not_a_number);
    if (not_a_number) SSL_set_tlsext_host_name(tls_->native_handle(), host.c_str());
    tls_->set_verify_mode(asio::ssl::verify_peer);
    tls_->set_verify_callback(asio::ssl::host_name_verification(host));
    tls_->async_handshake(asio::ssl::stream_base::client, Done{this});
    throw_if(wait());
  }

  ErrorCode wait() {
    io_.restart();
    io_.run_for(patience_);
    if (io_.stopped()) return error_;
    socket_.close();
    io_.run();
    return asio::error::timed_out;
  }

  Duration patience_;
  asio::io_context io_{1};
  Tcp::socket socket_{io_};
  std::optional<asio::ssl::stream<Tcp::socket&>> tls_;
  boost::beast::flat_buffer unread_;
  ErrorCode error_;
  std::size_t transferred_ = 0;
};

http::response<http::string_body> exchange(Connection& connection, const Address& address,
                                           const ClientRequest& request) {
  http::request<http::string_body> message;
  message.method_string(request.method);
  message.target(address.folder + request.path);
  message.set(http::field::host, address.host_header);
  for (const auto& [name, value] : request.headers) message.set(name, value);
  message.body() = request.body;
  message.prepare_payload();
  // A server may refuse a request before it has all been sent; its answer then says why.
  ErrorCode unsent;
  http::write(connection, message, unsent);
  if (unsent == asio::error::timed_out) throw boost::system::system_error(unsent);

  http::response_parser<http::string_body> parser;
  parser.body_limit(kResponseLimit);
  connection.unread().reserve(kReadSize);
  http::read(connection, connection.unread(), parser);
  if (unsent) parser.get().keep_alive(false);
  return parser.release();
}

}  // namespace

struct HttpClient::State {
  Address address;
  Duration patience;
  std::optional<asio::ssl::context> tls;
  std::mutex mutex;
  std::vector<std::unique_ptr<Connection>> idle;

  std::unique_ptr<Connection> reuse() {
    const std::lock_guard lock(mutex);
    if (idle.empty()) return nullptr;
    std::unique_ptr<Connection> connection = std::move(idle.back());
    idle.pop_back();
    return connection;
  }

  ClientResponse send_on(std::unique_ptr<Connection> connection, const ClientRequest& request) {
    http::response<http::string_body> answer = exchange(*connection, address, request);
    if (answer.keep_alive()) {
      const std::lock_guard lock(mutex);
      idle.push_back(std::move(connection));
    }
    ClientResponse response{.status = static_cast<int>(answer.result_int()),
                            .body = std::move(answer.body())};
    for (const auto& header : answer) {
      response.headers[lowercase(header.name_string())] = header.value();
    }
    return response;
  }
};

HttpClient::HttpClient(const std::string& url, Duration patience)
    : state_(std::make_unique<State>()) {
  state_->address = parse_address(url);
  state_->patience = patience;
  if (state_->address.secure) {
    state_->tls.emplace(asio::ssl::context::tls_client).set_default_verify_paths();
  }
}

HttpClient::~HttpClient() = default;

ClientResponse HttpClient::send(const ClientRequest& request) {
  std::unique_ptr<Connection> connection = request.repeatable ? state_->reuse() : nullptr;
  while (true) {
    // The server may have closed a connection while it lay idle; only a new one's failure counts.
    const bool fresh = !connection;
    try {
      if (fresh) {
        connection = std::make_unique<Connection>(
            state_->address, state_->tls ? &*state_->tls : nullptr, state_->patience);
      }
      return state_->send_on(std::exchange(connection, nullptr), request);
    } catch (const boost::system::system_error& error) {
      if (!fresh) continue;
      throw Unavailable(
          fmt::format("cannot reach {}: {}", state_->address.host_header, error.code().message()));
    }
  }
}

}  // namespace gavel
