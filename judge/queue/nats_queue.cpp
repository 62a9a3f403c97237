// A work-queue stream holds the subjects <stream>.jobs.<topic>, and each topic has a durable pull
// consumer of the same name. Only `open` creates anything, so takers need no right to.

#include <algorithm>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <nats/nats.h>

#include "judge/base/diagnostics.hpp"
#include "judge/base/pause.hpp"
#include "judge/base/text.hpp"
#include "judge/queue/queue.hpp"

namespace gavel {
namespace {

using std::chrono::milliseconds;
using std::chrono::nanoseconds;

/// A fetch returns as soon as there is a message; this only bounds how late a stop is noticed.
constexpr milliseconds kFetchWait{500};
constexpr milliseconds kRequestWait{2000};
constexpr milliseconds kRetryWait{200};
constexpr milliseconds kPingInterval{5000};
/// Clears the topics that no worker reads any more. The server publishes again what it still needs.
constexpr std::chrono::hours kMessageLife{1};
constexpr int kTakerLimit = 65536;

template <typename Object>
using NatsPointer = std::unique_ptr<Object, void (*)(Object*)>;

std::string last_nats_error(natsStatus status) {
  const char* detail = nats_GetLastError(nullptr);
  std::string_view text = detail == nullptr ? "" : detail;
  // The library starts its messages with "(file.c:line): ".
  if (const auto end = text.find("): "); text.starts_with('(') && end != std::string_view::npos) {
    text.remove_prefix(end + 3);
  }
  return printable_line(text.empty() ? natsStatus_GetText(status) : text);
}

void check_nats(natsStatus status, std::string_view attempt) {
  if (status == NATS_OK) return;
  throw HostError(fmt::format("cannot {}: {}", attempt, last_nats_error(status)));
}

void set_credentials(natsOptions* settings, const NatsOptions& options) {
  if (!options.credentials_file.empty()) {
    check_nats(natsOptions_SetUserCredentialsFromFiles(settings, options.credentials_file.c_str(),
                                                       nullptr),
               "use the credentials");
  }
  if (!options.ca_file.empty()) {
    check_nats(natsOptions_LoadCATrustedCertificates(settings, options.ca_file.c_str()),
               "read the certificate authority");
  }
  if (!options.certificate_file.empty()) {
    check_nats(natsOptions_LoadCertificatesChain(settings, options.certificate_file.c_str(),
                                                 options.key_file.c_str()),
               "read the certificate and its key");
  }
  if (!options.ca_file.empty() || !options.certificate_file.empty() ||
      lowercase(options.urls).find("tls://") != std::string::npos) {
    check_nats(natsOptions_SetSecure(settings, true), "turn on TLS");
  }
}

NatsPointer<natsConnection> connect_to_nats(const NatsOptions& options) {
  natsOptions* settings = nullptr;
  check_nats(natsOptions_Create(&settings), "start the NATS client");
  const NatsPointer<natsOptions> owner(settings, natsOptions_Destroy);

  const std::vector<std::string> urls = split_words(replaced(options.urls, ",", " "));
  if (urls.empty()) throw HostError("no address of NATS was given");
  std::vector<const char*> servers;
  for (const std::string& url : urls) servers.push_back(url.c_str());
  check_nats(natsOptions_SetServers(settings, servers.data(), static_cast<int>(servers.size())),
             "use the NATS address");
  natsOptions_SetName(settings, "gavel");
  natsOptions_SetMaxReconnect(settings, -1);
  natsOptions_SetReconnectWait(settings, kRetryWait.count());
  natsOptions_SetPingInterval(settings, kPingInterval.count());
  natsOptions_SetSendAsap(settings, true);
  set_credentials(settings, options);

  natsConnection* connection = nullptr;
  check_nats(natsConnection_Connect(&connection, settings), "connect to NATS");
  return {connection, natsConnection_Destroy};
}

class NatsSubscription {
 public:
  NatsSubscription(jsCtx* context, std::string stream, std::string topic, std::string subject)
      : context_(context),
        stream_(std::move(stream)),
        topic_(std::move(topic)),
        subject_(std::move(subject)) {}

  std::string take(const std::stop_token& stop) {
    while (!stop.stop_requested()) {
      natsMsgList list{};
      natsStatus status = subscription_ ? NATS_OK : bind();
      if (status == NATS_OK) {
        status = natsSubscription_Fetch(&list, subscription_.get(), 1, kFetchWait.count(), nullptr);
      }
      if (status == NATS_OK) {
        const NatsPointer<natsMsgList> owner(&list, natsMsgList_Destroy);
        natsMsg* message = list.Msgs[0];
        if (stop.stop_requested()) {
          natsMsg_Nak(message, nullptr);
          break;
        }
        natsMsg_Ack(message, nullptr);
        return {natsMsg_GetData(message), static_cast<std::size_t>(natsMsg_GetDataLength(message))};
      }
      if (status != NATS_TIMEOUT) pause_for(kRetryWait, stop);
    }
    return "";
  }

 private:
  natsStatus bind() {
    jsSubOptions options;
    jsSubOptions_Init(&options);
    options.Stream = stream_.c_str();
    options.Consumer = topic_.c_str();
    natsSubscription* subscription = nullptr;
    const natsStatus status = js_PullSubscribe(&subscription, context_, subject_.c_str(),
                                               topic_.c_str(), nullptr, &options, nullptr);
    subscription_.reset(subscription);
    return status;
  }

  jsCtx* context_;
  std::string stream_;
  std::string topic_;
  std::string subject_;
  NatsPointer<natsSubscription> subscription_{nullptr, natsSubscription_Destroy};
};

class NatsQueue : public Queue {
 public:
  explicit NatsQueue(const NatsOptions& options)
      : stream_(options.stream),
        replicas_(options.replicas),
        connection_(connect_to_nats(options)) {
    jsOptions settings;
    jsOptions_Init(&settings);
    settings.Wait = kRequestWait.count();
    jsCtx* context = nullptr;
    check_nats(natsConnection_JetStream(&context, connection_.get(), &settings), "use JetStream");
    context_.reset(context);
  }

  void open(const std::string& topic, Duration lease) override {
    jsConsumerInfo* info = nullptr;
    const natsStatus status =
        js_GetConsumerInfo(&info, context_.get(), stream_.c_str(), topic.c_str(), nullptr, nullptr);
    const NatsPointer<jsConsumerInfo> owner(info, jsConsumerInfo_Destroy);
    if (status == NATS_OK && info->Config->AckWait == nanoseconds(lease).count()) return;
    open_stream();
    put_consumer(topic, lease);
  }

  void publish(const std::string& topic, const std::string& job_id) override {
    check_nats(js_Publish(nullptr, context_.get(), subject(topic).c_str(), job_id.data(),
                          static_cast<int>(job_id.size()), nullptr, nullptr),
               "publish to JetStream");
  }

  JobIds subscribe(const std::string& topic) override {
    return std::bind_front(
        &NatsSubscription::take,
        std::make_shared<NatsSubscription>(context_.get(), stream_, topic, subject(topic)));
  }

 private:
  std::string subject(const std::string& topic) const { return stream_ + ".jobs." + topic; }

  /// A stream that exists is left as its administrator set it.
  void open_stream() {
    jsStreamInfo* info = nullptr;
    const natsStatus status =
        js_GetStreamInfo(&info, context_.get(), stream_.c_str(), nullptr, nullptr);
    jsStreamInfo_Destroy(info);
    if (status != NATS_NOT_FOUND) return check_nats(status, "reach JetStream");

    const std::string pattern = subject("*");
    const char* subjects = pattern.c_str();
    jsStreamConfig config;
    jsStreamConfig_Init(&config);
    config.Name = stream_.c_str();
    config.Subjects = &subjects;
    config.SubjectsLen = 1;
    config.Retention = js_WorkQueuePolicy;
    config.Storage = js_FileStorage;
    config.MaxAge = nanoseconds(kMessageLife).count();
    config.Replicas = replicas_;
    check_nats(js_AddStream(nullptr, context_.get(), &config, nullptr, nullptr),
               "create the JetStream stream");
  }

  /// Creates it, or changes its lease.
  void put_consumer(const std::string& topic, Duration lease) {
    const std::string filter = subject(topic);
    jsConsumerConfig config;
    jsConsumerConfig_Init(&config);
    config.Durable = topic.c_str();
    config.FilterSubject = filter.c_str();
    config.DeliverPolicy = js_DeliverAll;
    config.AckPolicy = js_AckExplicit;
    config.AckWait = nanoseconds(lease).count();
    config.MaxWaiting = kTakerLimit;
    config.MaxAckPending = kTakerLimit;
    check_nats(js_AddConsumer(nullptr, context_.get(), stream_.c_str(), &config, nullptr, nullptr),
               "create the JetStream consumer");
  }

  std::string stream_;
  int replicas_;
  NatsPointer<natsConnection> connection_;
  NatsPointer<jsCtx> context_{nullptr, jsCtx_Destroy};
};

bool is_stream_name(std::string_view name) {
  return !name.empty() && std::ranges::all_of(name, [](unsigned char letter) {
    return std::isalnum(letter) != 0 || letter == '_' || letter == '-';
  });
}

}  // namespace

std::unique_ptr<Queue> connect_nats_queue(const NatsOptions& options) {
  if (!is_stream_name(options.stream)) {
    throw UserError({}, fmt::format("'{}' cannot name a NATS stream", options.stream),
                    "use letters, digits, '_' and '-'");
  }
  if (options.certificate_file.empty() != options.key_file.empty()) {
    throw UserError({}, "a certificate for NATS and its key go together",
                    "give both --nats-cert and --nats-key");
  }
  try {
    return std::make_unique<NatsQueue>(options);
  } catch (const HostError& error) {
    throw UserError({}, error.what(),
                    "check that `nats-server -js` runs at that address, and what credentials and "
                    "certificates it wants");
  }
}

}  // namespace gavel
