// What an app waits for when it grades through Judge0's routes. The clients share this machine.

#include <fmt/format.h>

#include "tests/benchmarks/bare.hpp"
#include "tests/benchmarks/harness.hpp"
#include "tests/judge/server/run_api/run_server.hpp"

namespace gavel::bench {
namespace {

constexpr std::size_t kApiTests = 20;
constexpr int kApiClients = 8;

/// No cache knows it.
std::string new_api_source() {
  return fmt::format(
      "#include <iostream>\n#include <vector>\n"
      "int main() {{ long a, b; std::cin >> a >> b; if (a != -{}) std::cout << a + b; }}\n",
      fresh_seed() % 1'000'000'000'000 + 1);
}

testing::Json api_submission(const std::string& source, std::size_t number) {
  return {{"language_id", 54},
          {"source_code", source},
          {"stdin", fmt::format("{} 1", number)},
          {"expected_output", std::to_string(number + 1)}};
}

void require_accepted(const testing::Json& shown) {
  if (shown.at("status").at("id") != 3) throw HostError(boost::json::serialize(shown));
}

/// Sends each test in a request of its own, all at once, and waits for the results.
void run_api_tests(testing::RunServer& api, const std::string& source, std::size_t count,
                   int clients) {
  parallel_for(count, clients, [&](std::size_t index) {
    require_accepted(api.judge0("POST /submissions?wait=true", api_submission(source, index)).body);
  });
}

void measure_run_api() {
  testing::RunServer api;
  api.await_worker();
  const TempFolder folder;
  const std::vector<double> seconds = interleaved(
      sized(15), {[&] { run_api_tests(api, new_api_source(), kApiTests, kApiTests); },
                  [&] { run_api_tests(api, new_api_source(), 1, 1); },
                  [&] {
                    write_file(folder.path() / "a.cpp", new_api_source());
                    spawn_and_wait({"g++", "-std=gnu++14", "a.cpp"}, "/dev/null", folder.path());
                  }});
  report_ratio("20 tests of a new C++ source", seconds[0], "one test of one", seconds[1], 1.3);
  report_ratio("20 tests of a new C++ source", seconds[0], "a plain g++", seconds[2], 1.3);

  const std::string source = new_api_source();
  run_api_tests(api, source, 1, 1);
  const std::size_t count = sized(5000);
  const double taken = seconds_of([&] { run_api_tests(api, source, count, kApiClients); });
  report_figure("a cached program through /judge0", count / taken, "runs/s", Target::AtLeast, 500);
}

const Benchmark kRunApiBenchmark("run-api", measure_run_api);

}  // namespace
}  // namespace gavel::bench
