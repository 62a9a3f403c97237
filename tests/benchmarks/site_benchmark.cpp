// A real `gavel serve` in the middle of a large contest. The clients share its machine.

#include <algorithm>
#include <deque>
#include <random>

#include <fmt/format.h>
#include <sys/resource.h>

#include "judge/base/parallel.hpp"
#include "judge/contest/api_times.hpp"
#include "judge/server/auth/sessions.hpp"
#include "tests/benchmarks/harness.hpp"
#include "tests/support/served.hpp"
#include "tests/support/sum_problem.hpp"

namespace gavel::bench {
namespace {

using testing::Visitor;
using testing::Wire;
using SiteClock = std::chrono::steady_clock;

constexpr int kSiteProblems = 12;
constexpr int kClientThreads = 16;
constexpr std::chrono::hours kPlayed{3};

testing::Files large_package(std::size_t teams, Moment start) {
  testing::Files files = {
      {"contest.yaml", "id: cup\nduration: 5:00:00\nstart_time: " + api_time(start)}};
  for (int i = 0; i < kSiteProblems; ++i) {
    files["problems.yaml"] += fmt::format("- id: p{}\n", i);
    for (const auto& [name, content] : testing::sum_problem()) {
      files[fmt::format("problems/p{}/{}", i, name)] = content;
    }
  }
  for (std::size_t i = 0; i < teams; ++i) {
    files["teams.yaml"] += fmt::format("- {{id: t{0}, name: Team number {0}}}\n", i);
  }
  return files;
}

/// Stores the submissions so far, of which a quarter are accepted, and signs the teams in.
std::vector<Visitor> play_so_far(const fs::path& data, std::size_t teams, std::size_t submissions,
                                 Moment start) {
  Store store(data);
  const std::string version = store.load().problems.begin()->second.version;
  const Program program{.files = {{"a.c", store.put_blob(Blob::of_text(testing::sum_solution()))}},
                        .language = "c"};
  std::mt19937 random(1);
  Changes changes;
  const auto count = static_cast<Id>(submissions);
  for (Id id = 1; id <= count; ++id) {
    const Moment time = start + Millis(kPlayed) * id / count;
    const std::string problem = fmt::format("p{}", random() % kSiteProblems);
    const auto team = static_cast<Id>(random() % teams) + 1;
    changes.submissions.push_back(
        {id, "cup", problem, team, time, SubmissionMode::Contest, program, team});
    changes.judgings.push_back({.id = id,
                                .submission_id = id,
                                .problem_version = version,
                                .started = time,
                                .ended = time,
                                .verdict = random() % 4 == 0 ? Verdict::AC : Verdict::WA});
  }
  store.save(changes, Durability::Relaxed);
  Sessions sessions(store, false);
  std::vector<Visitor> visitors(teams);
  for (std::size_t i = 0; i < teams; ++i) {
    const std::string token = sessions.open(static_cast<Id>(i) + 1);
    visitors[i].headers = {{"Cookie", split(sessions.cookie(token), ';').front()},
                           {"X-Gavel-CSRF", Sessions::csrf_token(token)}};
  }
  return visitors;
}

/// Each connection asks once in every `period`, in turn. A request's time counts from when it was
/// due, so a stall shows in all that it delays. Returns the times in milliseconds, sorted.
std::vector<double> request_times(std::deque<Wire>& wires, const std::string& line,
                                  std::size_t rounds, Duration period) {
  std::vector<double> times(wires.size() * rounds);
  const auto start = SiteClock::now();
  parallel_for(kClientThreads, kClientThreads, [&](std::size_t thread) {
    for (std::size_t i = 0; i < times.size(); ++i) {
      if (i % wires.size() % kClientThreads != thread) continue;
      const auto due = start + scaled(period, static_cast<double>(i) / wires.size());
      std::this_thread::sleep_until(due);
      if (wires[i % wires.size()].exchange(line, {{"Accept-Encoding", "gzip"}}).status != 200) {
        throw HostError(line + " failed");
      }
      times[i] = std::chrono::duration<double, std::milli>(SiteClock::now() - due).count();
    }
  });
  std::ranges::sort(times);
  return times;
}

void allow_many_connections() {
  rlimit files{};
  ::getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = files.rlim_max;
  ::setrlimit(RLIMIT_NOFILE, &files);
}

void measure_site() {
  const std::size_t viewers = sized(1000);
  const std::size_t teams = sized(500);
  const std::size_t submissions = sized(10'000);
  const Moment start = current_moment() - kPlayed;
  const testing::Folder package(large_package(teams, start));
  const testing::Folder data;
  {
    const testing::Served loading(package.path(), data.path());
  }
  std::vector<Visitor> visitors = play_so_far(data.path(), teams, submissions, start);

  allow_many_connections();
  const testing::Served server(package.path(), data.path());
  std::deque<Wire> streams;
  std::deque<Wire> wires;
  for (std::size_t i = 0; i < viewers; ++i) {
    streams.emplace_back(server.port)
        .send_request("GET /site/events", i < teams ? visitors[i].headers : testing::Headers());
    streams.back().read_head();
    wires.emplace_back(server.port);
  }
  // Two submissions a second, each judged by the server itself, keep the standings changing.
  const std::jthread submitting([&](const std::stop_token& stop) {
    for (std::size_t i = 0; !stop.stop_requested(); ++i) {
      Visitor& team = visitors[i % teams];
      team.port = server.port;
      team.try_post("/contests/cup/submissions", testing::solution_json(testing::sum_solution()));
      std::this_thread::sleep_for(Millis(500));
    }
  });

  const std::string line = "GET /site/contests/cup/standings";
  const std::size_t rounds = std::max<std::size_t>(sized(15), 2);
  const auto baseline = request_times(wires, "GET /health", rounds, std::chrono::seconds(1));
  const auto steady = request_times(wires, line, rounds, std::chrono::seconds(1));
  const auto burst = request_times(wires, line, 1, Duration::zero());
  for (Wire& stream : streams) stream.read_through("standings");

  const auto p99 = [](const std::vector<double>& times) { return times[times.size() * 99 / 100]; };
  const std::string what =
      fmt::format("site, {} viewers, {} teams, {} submissions: ", viewers, teams, submissions);
  report_figure(what + "standings, each viewer once a second, median", median(steady), "ms");
  report_figure(what + "the same, p99", p99(steady), "ms", Target::AtMost, 50);
  report_figure(what + "/health at that rate, p99", p99(baseline), "ms");
  report_figure(what + "all reload at once, until the last is served", burst.back(), "ms");
  report_figure(what + "peak memory", peak_mib(server.pid()), "MiB", Target::AtMost, 300);
}

const Benchmark kSiteBenchmark("site", measure_site);

}  // namespace
}  // namespace gavel::bench
