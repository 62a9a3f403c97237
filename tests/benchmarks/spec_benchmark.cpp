#include <charconv>
#include <stdexcept>

#include "generators/spec/generate.hpp"
#include "generators/spec/validate.hpp"
#include "judge/package/input_yaml.hpp"
#include "tests/benchmarks/harness.hpp"

namespace gavel::bench {
namespace {

std::shared_ptr<const spec::Spec> benchmark_spec(const std::string& yaml) {
  return read_input_spec(parse_yaml(yaml, "input.yaml"));
}

/// The least that any reader of the input must do.
void parse_integers(std::string_view input) {
  for (const char* next = input.begin(); next < input.end(); ++next) {
    std::int64_t value = 0;
    const std::from_chars_result result = std::from_chars(next, input.end(), value);
    if (result.ec != std::errc()) throw std::runtime_error("the input is not made of integers");
    next = result.ptr;
  }
}

void validate_arrays() {
  const auto arrays = benchmark_spec(
      "{vars: {T: 1..10, n: 1..10^6, a: -10^9..10^9}, input: [T, {repeat: T, do: [n, 'a[n]']}]}");
  const std::string input =
      spec::generate(*arrays, {1,
                               "",
                               {{"T", "max"},
                                {"n", std::to_string(std::min(sized(1'000'000), 1'000'000UL))},
                                {"a", "uniform"}}});
  const auto validate = [&] {
    if (spec::validate(*arrays, input)) throw std::runtime_error("a generated input is refused");
  };
  const std::vector<double> seconds = interleaved(5, {validate, [&] { parse_integers(input); }});
  report_ratio("validate integer arrays", seconds[0], "from_chars alone", seconds[1]);
  report_figure("validate integer arrays", input.size() / seconds[0] / 1e6, "MB/s", Target::AtLeast,
                100);
}

void generate_trees() {
  const auto trees = benchmark_spec("{vars: {n: 1..10^8}, input: [n, {tree: n, line: u v}]}");
  const auto tree_of = [&](std::size_t nodes) -> Work {
    return [&, nodes] {
      spec::generate(*trees, {1, "", {{"n", std::to_string(nodes)}, {"tree", "random"}}});
    };
  };
  const std::size_t nodes = sized(1'000'000);
  const std::vector<double> seconds = interleaved(3, {tree_of(nodes), tree_of(nodes / 10 + 1)});
  const std::string what = "generate and validate a tree of " + std::to_string(nodes) + " nodes";
  report_ratio(what, seconds[0], "a tenth of them", seconds[1]);
  report_figure(what, seconds[0], "s", Target::AtMost, 1);
}

const Benchmark validate_benchmark("validate", validate_arrays);
const Benchmark tree_benchmark("generate-tree", generate_trees);

}  // namespace
}  // namespace gavel::bench
