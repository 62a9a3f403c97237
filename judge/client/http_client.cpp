#include "judge/client/http_client.hpp"

#include <array>
#include <mutex>
#include <optional>
#include <vector>

#include <boost/url/parse.hpp>
#include <curl/curl.h>
#include <fmt/format.h>
#include <sys/socket.h>

#include "judge/base/refusal.hpp"
#include "judge/base/text.hpp"

namespace gavel {
namespace {

/// A handle keeps its connection open between requests.
using CurlHandle = std::unique_ptr<CURL, void (*)(CURL*)>;

/// The address without slashes at its end.
std::string checked_address(const std::string& text) {
  const auto url = boost::urls::parse_uri(trimmed(text));
  using boost::urls::scheme;
  if (!url || (url->scheme_id() != scheme::http && url->scheme_id() != scheme::https) ||
      url->host().empty()) {
    throw UserError({}, fmt::format("'{}' is not a server's address", text),
                    "write it as http://host:port or https://host");
  }
  if (url->has_userinfo()) {
    throw UserError({}, "a server's address may hold no user or password", "leave them out");
  }
  std::string address = std::string(url->encoded_origin()) + std::string(url->encoded_path());
  while (address.ends_with('/')) address.pop_back();
  return address;
}

std::size_t append_to_body(char* bytes, std::size_t /*one*/, std::size_t count, void* body) {
  static_cast<std::string*>(body)->append(bytes, count);
  return count;
}

/// libcurl's own sockets would be inherited by the programs that this process starts.
curl_socket_t open_private_socket(void* /*data*/, curlsocktype /*purpose*/, curl_sockaddr* peer) {
  return ::socket(peer->family, peer->socktype | SOCK_CLOEXEC, peer->protocol);
}

}  // namespace

struct HttpClient::State {
  std::string address;
  long patience_seconds = 0;
  std::optional<std::string> authorities = environment_value("SSL_CERT_FILE");
  std::mutex mutex;
  std::vector<CurlHandle> idle;

  CurlHandle take_handle() {
    const std::lock_guard lock(mutex);
    if (idle.empty()) idle.emplace_back(curl_easy_init(), curl_easy_cleanup);
    CurlHandle handle = std::move(idle.back());
    idle.pop_back();
    if (!handle) throw HostError("cannot start libcurl");
    CURL* curl = handle.get();
    curl_easy_reset(curl);
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(curl, CURLOPT_PROXY, "");
    curl_easy_setopt(curl, CURLOPT_PATH_AS_IS, 1L);
    curl_easy_setopt(curl, CURLOPT_OPENSOCKETFUNCTION, open_private_socket);
    curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, patience_seconds);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_LIMIT, 1L);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_TIME, patience_seconds);
    if (authorities) curl_easy_setopt(curl, CURLOPT_CAINFO, authorities->c_str());
    return handle;
  }
};

HttpClient::HttpClient(const std::string& url, Duration patience)
    : state_(std::make_unique<State>()) {
  state_->address = checked_address(url);
  state_->patience_seconds = std::chrono::ceil<std::chrono::seconds>(patience).count();
}

HttpClient::~HttpClient() = default;

ClientResponse HttpClient::send(const ClientRequest& request) {
  // Without the first line, libcurl would ask for leave before it sends a large body.
  const std::unique_ptr<curl_slist, void (*)(curl_slist*)> headers(
      curl_slist_append(nullptr, "Expect:"), curl_slist_free_all);
  for (const auto& [name, value] : request.headers) {
    curl_slist_append(headers.get(), fmt::format("{}: {}", name, value).c_str());
  }
  ClientResponse response;
  std::array<char, CURL_ERROR_SIZE> fault{};
  CurlHandle handle = state_->take_handle();
  CURL* curl = handle.get();
  curl_easy_setopt(curl, CURLOPT_URL, (state_->address + request.path).c_str());
  curl_easy_setopt(curl, CURLOPT_CUSTOMREQUEST, request.method.c_str());
  curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers.get());
  // libcurl sends a request again if the connection that it reused turns out to be closed.
  curl_easy_setopt(curl, CURLOPT_FRESH_CONNECT, request.repeatable ? 0L : 1L);
  if (request.method != "GET") {
    curl_easy_setopt(curl, CURLOPT_POSTFIELDS, request.body.data());
    curl_easy_setopt(curl, CURLOPT_POSTFIELDSIZE_LARGE,
                     static_cast<curl_off_t>(request.body.size()));
  }
  curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, append_to_body);
  curl_easy_setopt(curl, CURLOPT_WRITEDATA, &response.body);
  curl_easy_setopt(curl, CURLOPT_ERRORBUFFER, fault.data());
  const CURLcode code = curl_easy_perform(curl);
  curl_easy_setopt(curl, CURLOPT_ERRORBUFFER, nullptr);
  if (code != CURLE_OK) {
    // The details of other faults hold times, which would make each retry a new line in a log.
    const bool detailed = code == CURLE_PEER_FAILED_VERIFICATION;
    throw Unavailable(fmt::format("cannot reach {}: {}", state_->address,
                                  detailed ? fault.data() : curl_easy_strerror(code)));
  }
  long status = 0;
  curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
  response.status = static_cast<int>(status);
  for (curl_header* header = nullptr;
       (header = curl_easy_nextheader(curl, CURLH_HEADER, -1, header)) != nullptr;) {
    response.headers[lowercase(header->name)] = header->value;
  }
  const std::lock_guard lock(state_->mutex);
  state_->idle.push_back(std::move(handle));
  return response;
}

}  // namespace gavel
