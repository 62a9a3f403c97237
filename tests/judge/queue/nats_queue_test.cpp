#include <future>
#include <mutex>
#include <set>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "judge/queue/queue.hpp"
#include "tests/support/certificate.hpp"
#include "tests/support/nats_server.hpp"

namespace gavel {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

constexpr Duration kNatsLease = std::chrono::minutes(10);

std::string round_trip(const NatsOptions& options) {
  const auto queue = connect_nats_queue(options);
  queue->open("a", kNatsLease);
  queue->publish("a", "job");
  return queue->subscribe("a")({});
}

std::string why_refused(const NatsOptions& options) {
  try {
    connect_nats_queue(options);
  } catch (const UserError& error) {
    return error.what();
  }
  return "it connected";
}

TEST(NatsQueue, SaysWhyItCannotConnect) {
  const testing::ReservedPort nobody;
  EXPECT_THAT(why_refused({.urls = "nats://" + nobody.address()}), HasSubstr("cannot connect"));
  EXPECT_THAT(why_refused({.urls = nobody.address(), .stream = "a.b"}), HasSubstr("'a.b'"));
  EXPECT_THAT(why_refused({.urls = nobody.address(), .key_file = "k"}), HasSubstr("--nats-cert"));
  EXPECT_THAT(why_refused({.urls = " , "}), HasSubstr("no address"));
}

TEST(NatsQueue, TriesEachAddress) {
  const testing::ReservedPort nobody;
  const testing::NatsServer server;
  EXPECT_EQ(round_trip({.urls = "nats://" + nobody.address() + ", " + server.url()}), "job");
}

TEST(NatsQueue, SignsInWithAPasswordAndNeverShowsIt) {
  const testing::NatsServer server({"--user=judge", "--pass=right-secret"});
  EXPECT_EQ(round_trip({.urls = "nats://judge:right-secret@" + server.address()}), "job");
  const std::string refusal = why_refused({.urls = "nats://judge:bad-secret@" + server.address()});
  EXPECT_THAT(refusal, HasSubstr("cannot connect"));
  EXPECT_THAT(refusal, Not(HasSubstr("secret")));
}

TEST(NatsQueue, ChecksCertificatesBothWays) {
  const testing::Certificate own;
  const testing::Certificate stranger;
  const testing::NatsServer server({"--tlsverify", "--tlscert=" + own.file(),
                                    "--tlskey=" + own.key(), "--tlscacert=" + own.file()});
  NatsOptions options{.urls = "tls://" + server.address(),
                      .ca_file = own.file(),
                      .certificate_file = own.file(),
                      .key_file = own.key()};
  EXPECT_EQ(round_trip(options), "job");
  EXPECT_THAT(why_refused({.urls = options.urls, .ca_file = own.file()}),
              HasSubstr("cannot connect"));
  options.ca_file = stranger.file();
  EXPECT_THAT(why_refused(options), HasSubstr("cannot connect"));
  options.ca_file.clear();
  EXPECT_THAT(why_refused(options), HasSubstr("cannot connect"));
}

TEST(NatsQueue, RefusesACertificateForAnotherHost) {
  const testing::Certificate other("DNS:elsewhere.invalid");
  const testing::NatsServer server(
      {"--tls", "--tlscert=" + other.file(), "--tlskey=" + other.key()});
  EXPECT_THAT(why_refused({.urls = "tls://" + server.address(), .ca_file = other.file()}),
              HasSubstr("cannot connect"));
}

TEST(NatsQueue, DoesNotFallBackFromTlsToPlainText) {
  const testing::NatsServer server;
  EXPECT_THAT(why_refused({.urls = "tls://" + server.address()}), HasSubstr("cannot connect"));
}

TEST(NatsQueue, StreamsKeepSitesApart) {
  const testing::NatsServer server;
  const auto other = connect_nats_queue({.urls = server.url(), .stream = "OTHER"});
  other->open("a", kNatsLease);
  other->publish("a", "foreign");
  EXPECT_EQ(round_trip({.urls = server.url()}), "job");
}

TEST(NatsQueue, GoesOnAfterTheServerHasLostEverything) {
  testing::NatsServer server;
  const auto queue = connect_nats_queue({.urls = server.url()});
  const auto taker = queue->subscribe("a");
  queue->open("a", kNatsLease);
  queue->publish("a", "before");
  EXPECT_EQ(taker({}), "before");

  server.kill();
  server.lose_data();
  server.start();
  EXPECT_THROW(queue->publish("a", "lost"), HostError);
  queue->open("a", kNatsLease);
  queue->publish("a", "after");
  EXPECT_EQ(taker({}), "after");
}

TEST(NatsQueue, DeliversInOrderAndOnlyFromTheTopic) {
  const testing::NatsServer server;
  const auto queue = connect_nats_queue({.urls = server.url()});
  const JobIds next = queue->subscribe("a");
  auto first = std::async(std::launch::async, next, std::stop_token());
  queue->open("b", kNatsLease);
  queue->publish("b", "other");
  for (const char* id : {"1", "2", "3"}) {
    queue->open("a", kNatsLease + std::chrono::seconds(id[0]));
    queue->publish("a", id);
  }
  EXPECT_EQ(first.get(), "1");
  for (const char* id : {"2", "3"}) EXPECT_EQ(next({}), id);
}

TEST(NatsQueue, SubscribersShareTheJobs) {
  const testing::NatsServer server;
  const auto queue = connect_nats_queue({.urls = server.url()});
  queue->open("a", kNatsLease);
  std::mutex mutex;
  std::multiset<std::string> taken;
  std::vector<std::jthread> takers;
  while (takers.size() < 4) {
    takers.emplace_back([&](const std::stop_token& stop) {
      const JobIds next = queue->subscribe("a");
      for (std::string id; !(id = next(stop)).empty();) {
        const std::lock_guard lock(mutex);
        taken.insert(id);
      }
    });
  }
  std::multiset<std::string> published;
  while (published.size() < 200) {
    queue->publish("a", *published.insert(std::to_string(published.size())));
  }
  EXPECT_TRUE(testing::eventually([&] {
    const std::lock_guard lock(mutex);
    return taken.size() >= published.size();
  }));
  for (std::jthread& thread : takers) thread.request_stop();
  takers.clear();
  EXPECT_EQ(taken, published);
}

}  // namespace
}  // namespace gavel
