// What every queue must do.

#include "judge/queue/queue.hpp"

#include <future>
#include <set>

#include <gtest/gtest.h>

#include "judge/base/pause.hpp"
#include "tests/support/nats_server.hpp"

namespace gavel {
namespace {

using std::chrono::milliseconds;

constexpr Duration kLongLease = std::chrono::minutes(10);
constexpr Duration kShortLease = milliseconds(200);

/// Null if nothing comes in that time.
std::unique_ptr<Delivery> take_within(Subscription& subscription, Duration patience) {
  std::stop_source timeout;
  const std::jthread timer([&](const std::stop_token& stop) {
    if (pause_for(patience, stop)) timeout.request_stop();
  });
  return subscription.take(timeout.get_token());
}

class AnyQueue : public ::testing::TestWithParam<std::string> {
 protected:
  AnyQueue() {
    if (GetParam() == "nats") server.emplace();
    queue = server ? connect_nats_queue({.urls = server->url()}) : make_embedded_queue();
    taker = queue->subscribe("a");
  }

  std::unique_ptr<Delivery> take() {
    std::unique_ptr<Delivery> delivery = take_within(*taker, std::chrono::minutes(1));
    if (!delivery) throw HostError("nothing was delivered");
    return delivery;
  }
  bool stays_quiet() { return take_within(*taker, 2 * kShortLease) == nullptr; }

  std::optional<testing::NatsServer> server;
  std::unique_ptr<Queue> queue;
  std::unique_ptr<Subscription> taker;
};

TEST_P(AnyQueue, DeliversInOrderAndOnlyFromTheTopic) {
  queue->open("a", kLongLease);
  queue->open("b", kLongLease);
  queue->publish("b", "other");
  for (const char* id : {"1", "2", "3"}) queue->publish("a", id);
  for (const char* id : {"1", "2", "3"}) EXPECT_EQ(take()->job_id(), id);
  EXPECT_TRUE(stays_quiet());
}

TEST_P(AnyQueue, ATakerMayComeBeforeItsTopic) {
  auto taken = std::async(std::launch::async, [&] { return take()->job_id(); });
  std::this_thread::sleep_for(milliseconds(50));
  queue->open("a", kLongLease);
  queue->publish("a", "late");
  EXPECT_EQ(taken.get(), "late");
}

TEST_P(AnyQueue, OpeningAgainLosesNothingAndChangesTheLease) {
  queue->open("a", kLongLease);
  queue->publish("a", "kept");
  queue->open("a", kLongLease);
  queue->open("a", kShortLease);
  EXPECT_EQ(take()->job_id(), "kept");
  EXPECT_EQ(take()->job_id(), "kept");
}

TEST_P(AnyQueue, DeliversAgainUntilAcknowledged) {
  queue->open("a", kShortLease);
  queue->publish("a", "job");
  const auto start = LeaseClock::now();
  take();
  const std::unique_ptr<Delivery> again = take();
  EXPECT_GE(LeaseClock::now() - start, kShortLease);
  EXPECT_EQ(again->job_id(), "job");
  again->acknowledge();
  EXPECT_TRUE(stays_quiet());
}

TEST_P(AnyQueue, ExtendingStartsTheLeaseAfresh) {
  const Duration lease = std::chrono::seconds(2);
  queue->open("a", lease);
  queue->publish("a", "job");
  const std::unique_ptr<Delivery> held = take();
  std::this_thread::sleep_for(kShortLease);
  const auto extended = LeaseClock::now();
  held->extend();
  take();
  EXPECT_GE(LeaseClock::now() - extended, lease);
}

TEST_P(AnyQueue, APostponedJobReturnsAfterTheDelayAndOthersPass) {
  queue->open("a", kLongLease);
  queue->publish("a", "postponed");
  queue->publish("a", "next");
  const auto start = LeaseClock::now();
  const std::unique_ptr<Delivery> first = take();
  EXPECT_EQ(take()->job_id(), "next");
  first->postpone(kShortLease);
  EXPECT_EQ(take()->job_id(), "postponed");
  EXPECT_GE(LeaseClock::now() - start, kShortLease);
}

TEST_P(AnyQueue, TakersShareTheJobs) {
  constexpr std::size_t kJobs = 200;
  queue->open("a", kLongLease);
  std::mutex mutex;
  std::multiset<std::string> taken;
  std::vector<std::jthread> takers;
  for (int index = 0; index < 4; ++index) {
    takers.emplace_back([&](const std::stop_token& stop) {
      const auto subscription = queue->subscribe("a");
      while (const auto delivery = subscription->take(stop)) {
        delivery->acknowledge();
        const std::lock_guard lock(mutex);
        taken.insert(delivery->job_id());
      }
    });
  }
  std::multiset<std::string> published;
  while (published.size() < kJobs) {
    queue->publish("a", *published.insert(std::to_string(published.size())));
  }
  EXPECT_TRUE(testing::eventually([&] {
    const std::lock_guard lock(mutex);
    return taken.size() >= kJobs;
  }));
  for (std::jthread& thread : takers) thread.request_stop();
  takers.clear();
  EXPECT_EQ(taken, published);
}

INSTANTIATE_TEST_SUITE_P(Both, AnyQueue, ::testing::Values("embedded", "nats"),
                         [](const auto& test) { return test.param; });

}  // namespace
}  // namespace gavel
