#include <gmock/gmock.h>

#include "generators/spec/describe.hpp"
#include "judge/base/diagnostics.hpp"
#include "judge/base/text.hpp"
#include "tests/generators/spec/specs.hpp"

namespace gavel::spec {
namespace {

using ::testing::HasSubstr;

std::string complaint_about(const std::string& yaml) {
  try {
    spec_of(yaml);
  } catch (const UserError& error) {
    EXPECT_FALSE(error.diagnostic().remedy.empty()) << yaml;
    return to_string(error.diagnostic());
  }
  return "accepted";
}

TEST(ParseSpec, PointsAtTheFault) {
  EXPECT_THAT(complaint_about("vars:\n  n: 1..min(5, k)\ninput: [n]\n"),
              HasSubstr("input.yaml:2:16: error: unknown variable \"k\""));
  EXPECT_THAT(complaint_about("vars: {n: 1..5}\ninput:\n  - \"n N\"\n"),
              HasSubstr("input.yaml:3:8: error: unknown variable \"N\""));
}

TEST(ParseSpec, NamesTheCauseOfCommonMistakes) {
  const std::vector<std::pair<std::string, std::string>> mistakes = {
      {"{vars: {n: 1..9, m: 1..min(n, 5)}, input: [n m]}", "holds a comma in quotes"},
      {"vars:\n  n: 1..100,000\ninput: [n]", "without commas"},
      {"{vars: {n: 1-10}, input: [n]}", "Write a range as 1..100"},
      {"{vars: {n: [1, 10]}, input: [n]}", "Write a range as 1..100"},
      {"{vars: {n: 1 <= n <= 9}, input: [n]}", "is a condition, not a range"},
      {"{vars: {n: 9..1}, input: [n]}", "is empty"},
      {"{vars: {n: 1..}, input: [n]}", "needs both ends"},
      {"{vars: {n: 1..2×10^5}, input: [n]}", "Use ASCII"},
      {"{vars: {n: 0..1.5}, input: [n]}", "For a real number"},
      {"{vars: {n: 1..10^100}, input: [n]}", "{digits:"},
      {"{vars: {n: 1..9, k: 1..n}, input: [k n]}", "\"n\" is not known at this point"},
      {"{vars: {n: 1..9, k: 1..n}, input: [{repeat: 2, line: n}, k]}", "is not known"},
      {"{vars: {n: 1..9, k: 1..9}, input: [n]}", "\"k\" does not occur"},
      {"{vars: {a: 1..9}, input: ['a[2]'], require: a > 1}", "can never be checked"},
      {"{vars: {a: 1..9}, input: [{repeat: 2, line: a, against: a > a'}]}",
       "names no earlier repeat"},
      {"{vars: {a: 1..9}, input: [a], require: a + 1}", "is not a condition"},
      {"{vars: {s: {string: a-z, length: 3}}, input: [s], require: s > 1}", "write len(s)"},
      {"{vars: {x: {real: 0..1}}, input: [x]}", "\"decimals\" is missing"},
      {"{vars: {a: 1..9}, input: [{array: a, size: 2, is: unique}]}",
       "distinct, sorted and reversed"},
      {"{vars: {a: 1..9}, input: [{array: a, length: 2}]}", "unknown key \"length\""},
      {"{vars: {a: 1..9}, input: [{repeat: 1..5, line: a}]}", "one value, not a range"},
      {"{vars: {a: 1..9}, input: [{until: eof, line: a}, a]}", "nothing can follow"},
      {"{vars: {a: 1..9}, input: [{one_of: [1 a, 1 a a]}]}", "a literal of its own"},
      {"{vars: {a: 1..9}, input: [ASK a]}", "single quotes"},
      {"input:\n- grid: g\n  rows: 1\n  cols: 1\n  fill: .\n  wall: #\n", "Put symbols such as #"},
      {"input: [{grid: g, rows: 1, cols: 1, fill: .x, wall: x}]", "is given twice"},
      {"{version: 2, input: [1], novelty: 1}", "a later Gavel"},
      {"", "\"input\" is missing"},
  };
  for (const auto& [yaml, cause] : mistakes)
    EXPECT_THAT(complaint_about(yaml), HasSubstr(cause)) << yaml;
}

TEST(ParseSpec, RefusesWhatPassesItsLimits) {
  const auto bounded_by = [](const std::string& most) {
    return complaint_about("{vars: {n: 0.." + most + "}, input: [n]}");
  };
  EXPECT_EQ(bounded_by(std::string(32, '(') + "1" + std::string(32, ')')), "accepted");
  EXPECT_THAT(bounded_by(std::string(33, '(') + "1" + std::string(33, ')')),
              HasSubstr("32 brackets"));
  EXPECT_THAT(bounded_by(std::string(100'000, '-') + "1"), HasSubstr("longer than 1000"));
  EXPECT_THAT(bounded_by("9^9^9^9"), HasSubstr("37 digits"));
  EXPECT_THAT(bounded_by("factorial(10^30)"), HasSubstr("37 digits"));
  EXPECT_EQ(bounded_by("1^10^30"), "accepted");

  std::string nested = "1";
  for (int depth = 0; depth < 17; ++depth) nested = "{repeat: 1, do: " + nested + "}";
  EXPECT_THAT(complaint_about("input: " + nested), HasSubstr("more than 16 deep"));
  EXPECT_THAT(complaint_about("input: [" + joined(std::vector<std::string>(501, "1"), ",") + "]"),
              HasSubstr("more than 500"));
}

TEST(Describe, ListsTheMazesConstraints) {
  EXPECT_EQ(describe(*spec_of(kMazeSpec)), R"(- $1 \le T \le 10$
- $1 \le W, H \le 50$
- $1 \le L \le 10^{6}$
- $1 \le M \le 10$
- $0 \le \mathit{value}_{i} \le 10^{6}$
- $M + 2 \le W \cdot H$
- The grid holds exactly $1$ of `@`, exactly $1$ of `<` and each of the first $M$ of `A` to `J` exactly once
- Every other cell is `.` or `*`
)");
}

TEST(Describe, ListsStructuresAndGroups) {
  EXPECT_EQ(describe(*spec_of(kMixedSpec)), R"(- $1 \le T \le 100$
- $2 \le n \le 300$
- $n - 1 \le m \le \min(\lfloor n \cdot (n - 1) / 2 \rfloor, 500)$
- $1 \le q \le 20$
- $-10^{9} \le a_{i} \le 10^{9}$
- $1 \le l \le n$
- $l \le r \le n$
- $0 \le x \le 1$, with at most 6 digits after the decimal point
- $|s| = n$, made of `a` to `z`
- The sum of $n$ over all test cases is at most $400$
- $a$ is strictly increasing
- $p$ is a permutation of $1$ to $n$
- The edges $(u, v)$ form a tree on the nodes $1$ to $n$
- The edges $(u, v)$ form a connected undirected graph on the nodes $1$ to $n$, without loops or repeated edges

Further constraints of the groups:

- `small`: $n \le 10$
)");
}

TEST(Describe, KeepsBracketsThatMatter) {
  EXPECT_THAT(
      describe(*spec_of("{vars: {a: 1..200000, x1: 0..a-(a-1)*(-2)^2}, input: [a x1]}")),
      HasSubstr(
          "$1 \\le a \\le 2 \\cdot 10^{5}$\n- $0 \\le x_{1} \\le a - (a - 1) \\cdot (-2)^{2}$"));
}

}  // namespace
}  // namespace gavel::spec
