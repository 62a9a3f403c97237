// How many judgings a second one server dispatches and records. The server, its SQLite store, NATS,
// HTTP and the workers' loop are real; only the judging is simulated, and takes no time. All of
// them share this machine.

#include <algorithm>
#include <deque>

#include "judge/server/site/taking_part.hpp"
#include "judge/worker/remote_server.hpp"
#include "judge/worker/worker.hpp"
#include "tests/benchmarks/harness.hpp"
#include "tests/judge/server/api/api_site.hpp"
#include "tests/judge/worker/doubling.hpp"
#include "tests/support/nats_server.hpp"

namespace gavel::bench {
namespace {

constexpr int kSimulatedWorkers = 4;
constexpr int kSimulatedSlots = 8;
constexpr int kSimulatedTeams = 20;
constexpr std::size_t kSimulatedTests = 30;
const std::string kSimulatedToken = "a-token-for-the-benchmark";

Outcome pretend_to_judge(const Job& /*job*/, const JobContext& context) {
  Outcome outcome{.result = {.verdict = Verdict::AC, .test_count = kSimulatedTests}};
  for (std::size_t index = 0; index < kSimulatedTests; ++index) {
    context.on_test(outcome.result.tests.emplace_back(TestResult{
        "secret/" + std::to_string(index), Verdict::AC, Duration(1200), Duration(1500), 3 * kMiB}));
  }
  return outcome;
}

class SimulatedWorker {
 public:
  SimulatedWorker(const std::string& id, const std::string& url, const NatsOptions& nats)
      : server_(url, kSimulatedToken, cache_),
        queue_(connect_nats_queue(nats)),
        profile_{id, id, kSimulatedSlots, {"c"}},
        worker_(
            server_, [this] { return queue_->subscribe(topic_for(profile_)); }, profile_,
            pretend_to_judge, [](const std::string& fault) { fmt::print(stderr, "{}\n", fault); }) {
  }

 private:
  TempFolder folder_;
  Cache cache_{folder_.path()};
  RemoteServer server_;
  std::unique_ptr<Queue> queue_;
  WorkerProfile profile_;
  Worker worker_;
};

/// The same number of ids through NATS alone, one after another.
double seconds_through_nats(const NatsOptions& nats, std::size_t count) {
  const auto queue = connect_nats_queue(nats);
  queue->open("bare", std::chrono::minutes(1));
  const auto taker = queue->subscribe("bare");
  return seconds_of([&] {
    for (std::size_t index = 0; index < count; ++index) {
      queue->publish("bare", std::to_string(index));
      taker({});
    }
  });
}

/// Every source differs, so each is fetched.
void store_submissions(testing::ApiSite& site, std::size_t count) {
  for (std::size_t index = 0; index < count; ++index) {
    submit_solution(site.site(), site.account_id(fmt::format("t{}", 1 + index % kSimulatedTeams)),
                    {"cup", "twice", testing::c_program(fmt::format("// {:1000}\n", index))});
  }
}

bool all_accepted(Site& site, std::size_t count) {
  const History& history = site.store().history();
  return !history.has_submission({.unjudged = true}) &&
         history.submissions({.verdict = Verdict::AC}).size() == count;
}

void measure_dispatch() {
  const std::size_t count = sized(10'000);
  const testing::NatsServer server;
  const NatsOptions nats{.urls = server.url()};
  testing::ApiSite site(testing::cup_package(std::chrono::minutes(1), kSimulatedTeams),
                        {{0, nats, kSimulatedToken}, 1'000'000});
  store_submissions(site, count);

  std::deque<SimulatedWorker> workers;
  const double seconds = seconds_of([&] {
    for (int index = 0; index < kSimulatedWorkers; ++index) {
      workers.emplace_back(std::to_string(index), site.url(), nats);
    }
    if (!testing::eventually([&] { return all_accepted(site.site(), count); },
                             std::chrono::minutes(10))) {
      throw HostError("not every submission was judged");
    }
  });
  report_figure("dispatched and recorded", count / seconds, "judgings/s", Target::AtLeast, 500);
  report_ratio("a judging's dispatch", seconds / count, "its id through NATS alone",
               seconds_through_nats(nats, count) / count);
}

const Benchmark kDispatchBenchmark("dispatch", measure_dispatch);

}  // namespace
}  // namespace gavel::bench
