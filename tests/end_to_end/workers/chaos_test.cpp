// 500 submissions on three workers, while every kind of process is killed.

#include <array>
#include <csignal>
#include <deque>

#include <boost/json/serialize.hpp>
#include <gtest/gtest.h>

#include "judge/base/text.hpp"
#include "tests/end_to_end/workers/fleet.hpp"
#include "tests/judge/worker/doubling.hpp"

namespace gavel::testing {
namespace {

constexpr int kChaosSubmissions = 500;
constexpr int kChaosTeams = 10;
constexpr std::chrono::seconds kChaosLease{2};

class NatsCluster {
 public:
  NatsCluster() {
    std::vector<std::string> routes;
    for (const ReservedPort& port : route_ports_) routes.push_back("nats://" + port.address());
    for (const std::string& route : routes) {
      nodes_.emplace_back(std::vector<std::string>{
          "--server_name=node" + std::to_string(nodes_.size()), "--cluster_name=test",
          "--cluster=" + route, "--routes=" + joined(routes, ",")});
    }
  }

  std::string urls() const {
    return nodes_[0].url() + "," + nodes_[1].url() + "," + nodes_[2].url();
  }

  /// The node that last said that it leads the stream.
  NatsServer& leader() {
    std::map<std::string, NatsServer*> by_time;
    for (NatsServer& node : nodes_) {
      for (const std::string& line : split(node.log(), '\n')) {
        if (line.find("new stream leader") == std::string::npos) continue;
        by_time[line.substr(line.find(' '))] = &node;
      }
    }
    if (by_time.empty()) throw HostError("the stream has no leader");
    return *by_time.rbegin()->second;
  }

 private:
  std::array<ReservedPort, 3> route_ports_;
  std::deque<NatsServer> nodes_;
};

/// Returns the verdict that each must get, by id. They sleep, so that workers are busy at no cost.
std::map<std::string, std::string> submit_many(const ServerProcess& server) {
  const std::string head = "#include <unistd.h>\n";
  const std::map<std::string, std::string> sources = {
      {"AC", head + c_printing("2 * n + usleep(100000)")},
      {"WA", head + c_printing("3 * n + usleep(100000)")},
      {"RTE", head + "int main(void) { return 1 + usleep(100000); }"},
      {"CE", "oops"}};
  std::deque<ApiClient> teams;
  for (int team = 1; team <= kChaosTeams; ++team) {
    teams.emplace_back(server.url(), "t" + std::to_string(team), kTeamPassword);
  }
  std::map<std::string, std::string> verdicts;
  for (int index = 0; index < kChaosSubmissions; ++index) {
    // An accepted one is rare, so that most of the others bear on the standings.
    const char* verdict =
        index % 29 == 28 ? "AC" : std::array{"WA", "RTE", "WA", "CE"}[index % 7 % 4];
    const char* problem = index % 3 == 0 ? "A" : "B";
    ApiClient& team = teams[index % kChaosTeams];
    verdicts[team.submit("cup", problem, c_program(sources.at(verdict))).id] = verdict;
  }
  return verdicts;
}

int unjudged(const ServerProcess& server) {
  return kChaosSubmissions -
         static_cast<int>(std::ranges::count_if(
             server.client("jury").get("/contests/cup/judgements").as_array(),
             [](const auto& judgement) { return !judgement.at("judgement_type_id").is_null(); }));
}

/// Returns once so many are judged, and fails the test if that is all of them.
void await_judged(const ServerProcess& server, int count) {
  double waiting = 0;
  ASSERT_TRUE(eventually([&] {
    waiting = server.metric(R"(jobs_waiting{class="live"})");
    return waiting <= kChaosSubmissions - count;
  })) << waiting
      << " are waiting";
  EXPECT_GT(waiting, 0) << "nothing is left to disturb";
}

std::string final_standings(const ServerProcess& server) {
  EXPECT_TRUE(eventually([&] {
    return server.metric(R"(jobs_waiting{class="live"})") + server.metric("jobs_running") == 0 &&
           unjudged(server) == 0;
  }));
  return serialize(server.client("jury").get("/contests/cup/scoreboard").at("rows"));
}

void disturb(ServerProcess& server, NatsCluster& cluster, std::deque<WorkerProcess>& workers) {
  await_judged(server, 30);
  workers[0].restart();

  await_judged(server, 70);
  server.kill();
  server.start();

  await_judged(server, 120);
  workers[2].restart();

  await_judged(server, 160);
  workers[1].process().signal(SIGSTOP);
  const auto paused = std::chrono::steady_clock::now();

  await_judged(server, 190);
  cluster.leader().kill();
  std::this_thread::sleep_until(paused + 2 * kChaosLease);
  workers[1].process().signal(SIGCONT);
}

TEST(Chaos, NothingIsLostOrJudgedTwice) {
  const Folder package(cup_package(std::chrono::minutes(30), kChaosTeams));
  NatsCluster cluster;
  ServerProcess server(package.path(), {"--jobs", "0", "--nats", cluster.urls(), "--nats-replicas",
                                        "3", "--lease", std::to_string(kChaosLease.count())});
  server.start();
  const std::map<std::string, std::string> expected = submit_many(server);
  server.kill();

  // The undisturbed run starts from the same data, so even the submissions' times are equal.
  ServerProcess calm(package.path(), {});
  fs::copy(server.data(), calm.data(), fs::copy_options::recursive);
  calm.start();
  server.start();

  std::deque<WorkerProcess> workers;
  for (int index = 0; index < 3; ++index) workers.emplace_back(server.url(), cluster.urls());
  for (WorkerProcess& worker : workers) ASSERT_TRUE(worker.says("judges for"));
  disturb(server, cluster, workers);

  EXPECT_EQ(final_standings(server), final_standings(calm));
  server.kill();
  Store store(server.data());
  const std::vector<Judging> judgings = store.history().judgings({});
  EXPECT_EQ(store.history().submissions({}).size(), kChaosSubmissions);
  EXPECT_EQ(judgings.size(), kChaosSubmissions);
  std::map<std::string, std::string> verdicts;
  int retried = 0;
  for (const Judging& judging : judgings) {
    EXPECT_TRUE(judging.current);
    verdicts[std::to_string(judging.submission_id)] = code_of(judging.verdict.value());
    if (judging.tries > 1) ++retried;
  }
  EXPECT_EQ(verdicts, expected);
  EXPECT_GT(retried, 0) << "no disturbance met a running job";
  RecordProperty("retried", retried);
}

}  // namespace
}  // namespace gavel::testing
