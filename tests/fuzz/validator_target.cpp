#include <algorithm>

#include "generators/spec/validate.hpp"
#include "judge/package/input_yaml.hpp"
#include "tests/fuzz/targets.hpp"

namespace gavel::fuzz {
namespace {

constexpr const char* kSpecOfEverything = R"(
vars:
  n: 1..5
  m: 0..n*(n-1)/2
  a: -10^18..10^18
  l: 1..n
  r: l..n
  x: {real: -1..1, decimals: 0..6}
  s: {string: a-z, length: n}
input:
  - until: eof
    sum: {n: 20}
    do:
      - n m x s
      - {array: a, size: n, is: [distinct, sorted]}
      - {permutation: p, size: n}
      - {tree: n, line: u v}
      - {graph: n, edges: m, line: u v a, is: [simple]}
      - {grid: maze, rows: n, cols: n, fill: ".", wall: "#", count: {"S": 1}}
      - {repeat: n, one_of: ["1 l a", "'ASK' l r"]}
)";

void fuzz_validator(std::string_view input) {
  static const auto parsed = read_input_spec(parse_yaml(kSpecOfEverything, "input.yaml"));
  const std::optional<spec::Fault> whole = spec::validate(*parsed, input);
  const std::optional<spec::Fault> bytewise = spec::validate(*parsed, in_pieces(input, 1));
  require(whole.has_value() == bytewise.has_value(), "the size of reads changes no verdict");
  if (!whole) return;
  require(whole->line == bytewise->line && whole->column == bytewise->column,
          "the size of reads moves no fault");
  require(std::ranges::all_of(whole->message, [](char byte) { return byte >= ' ' && byte <= '~'; }),
          "a fault's message is printable ASCII");
}

const Target kValidatorTarget("validator", fuzz_validator);

}  // namespace
}  // namespace gavel::fuzz
