#include "generators/spec/validate.hpp"

#include <gmock/gmock.h>

#include "tests/generators/spec/specs.hpp"

namespace gavel::spec {
namespace {

/// "line:column message" for each input, or "" if it is valid.
void expect_faults(const std::string& yaml,
                   const std::vector<std::pair<std::string, std::string>>& inputs,
                   const std::string& group = {}) {
  const auto spec = spec_of(yaml);
  for (const auto& [input, expected] : inputs) {
    const std::optional<Fault> fault = validate(*spec, input, {group});
    const std::string found = fault ? std::to_string(fault->line) + ":" +
                                          std::to_string(fault->column) + " " + fault->message
                                    : "";
    EXPECT_EQ(found, expected) << input;
  }
}

TEST(Validate, IsStrictToTheByte) {
  expect_faults(
      "{vars: {n: 0..3, a: -5..5}, input: ['n a[n]']}",
      {{"2 -5 5\n", ""},
       {"0\n", ""},
       {"0 \n", "1:2 expected the end of the line, found a space at the end of the line"},
       {"1 1", "1:4 expected the end of the line, found the end of the file"},
       {"1 1\r\n",
        "1:4 expected the end of the line, found a carriage return (a Windows line end)"},
       {"1 1\n\n", "2:1 expected the end of the file, found an empty line"},
       {"\xef\xbb\xbf"
        "0\n",
        "1:1 expected the integer n, found a byte-order mark"},
       {"2 1\n", "1:4 expected a space and then a value of a[2], found the end of the line"},
       {"1 01\n", "1:3 a is \"01\", which has a leading zero"},
       {"1 -0\n", "1:3 a is \"-0\", which is a negative zero"},
       {"1 +1\n", "1:3 expected the integer a, found \"+1\""},
       {"1 1.0\n", "1:3 expected the integer a, found \"1.0\""},
       {"1 \x1b[2J\n", "1:3 expected the integer a, found \"\\x1b[2J\""},
       {"2 1 6\n", "1:5 a is 6, outside -5..5"},
       {"", "1:1 expected the integer n, found the end of the file"}});
}

TEST(Validate, ReadsNumbersExactly) {
  expect_faults(
      "{vars: {a: 0..2^64-1, x: {real: -0.1..1, decimals: 1..18}}, input: [a x]}",
      {{"18446744073709551615 1.0\n", ""},
       {"0 -0.0\n", ""},
       {"18446744073709551616 1.0\n", "1:1 a is 18446744073709551616, outside 0..2^64-1"},
       {"340282366920938463463374607431768211457 1.0\n",
        "1:1 a is \"340282366920938463463374607431768211457\", which has too many digits"},
       {"0 1.000000000000000001\n", "1:3 x is 1.000000000000000001, outside -0.1..1"},
       {"0 1\n", "1:3 x is \"1\", which has no decimals"},
       {"0 .5\n", "1:3 expected the number x, found \".5\""}});
  expect_faults(
      "{vars: {p: {integer: 1..10^18, is: prime}}, input: [p]}",
      {{"999999999999999989\n", ""}, {"3215031751\n", "1:1 p is 3215031751, but must be prime"}});
}

TEST(Validate, ReadsTexts) {
  expect_faults(
      "vars: {s: {string: a-c, length: 0..3}, d: {digits: 1..50, is: signed}, "
      "c: {one_of: [NO, NOT]}}\ninput: [c d s]",
      {{"NOT -123456789012345678901234567890123456789012345 abc\n", ""},
       {"NO 0 \n", ""},
       {"N 0 a\n", "1:1 expected c (NO or NOT), found \"N\""},
       {"NO 007 a\n", "1:4 d is \"007\", which has a leading zero"},
       {"NO - a\n", "1:4 the length of d is 0, outside 1..50"},
       {"NO 0 abd\n", "1:8 s holds \"d\", which is not among \"abc\""},
       {"NO 0 abcabc\n", "1:6 the length of s is above 3"}});
}

TEST(Validate, ChecksArrays) {
  expect_faults("{vars: {a: 1..9}, input: [{array: a, size: 3, is: distinct, sum: ..9}]}",
                {{"3 1 2\n", ""},
                 {"3 1 3\n", "1:5 a is 3 twice, but its values must be distinct"},
                 {"3 1 6\n", "1:1 the sum of a is 10, outside ..9"}});
  expect_faults("{vars: {a: 1..9}, input: [{array: a, size: 3, is: sorted}]}",
                {{"1 1 2\n", ""}, {"1 3 2\n", "1:5 a is 2 after 3, but must not fall"}});
  expect_faults("input: [{permutation: p, size: 2, from: 0}, {tree: 3, parents: q}]",
                {{"1 0\n1 2\n", ""},
                 {"1 2\n1 1\n", "1:3 p is 2, outside 0..1"},
                 {"1 0\n2 1\n", "2:1 q is 2, but the parent of node 2 must have a lower label"}});
  expect_faults(
      "{vars: {a: 1..9}, input: [{matrix: a, rows: 2, cols: 2, is: symmetric, diagonal: 0}]}",
      {{"0 4\n4 0\n", ""},
       {"0 4\n5 0\n", "2:1 a is 5, but the matrix must be symmetric"},
       {"0 4\n4 1\n", "2:3 the diagonal must be 0"}});
}

TEST(Validate, ChecksGraphs) {
  const auto graph = [](const std::string& is) {
    return "{vars: {n: 1..10^9, m: 0..9}, input: [n m, {graph: n, edges: m, line: u v, is: [" + is +
           "]}]}";
  };
  expect_faults(
      graph("simple, connected"),
      {{"3 2\n1 2\n3 1\n", ""},
       {"3 2\n1 2\n2 1\n", "3:1 this edge is given twice"},
       {"3 2\n1 2\n3 3\n", "3:1 this edge is a loop"},
       {"3 1\n1 4\n", "2:3 v is 4, outside 1..3"},
       {"4 3\n1 2\n2 3\n1 3\n", "2:1 the graph is not connected: nothing joins the nodes 1 and 4"},
       {"1000000000 0\n", "2:1 the graph is not connected: it has too few edges"}});
  expect_faults(graph("directed, acyclic"),
                {{"1000000000 3\n1 2\n2 3\n1 3\n", ""},
                 {"3 3\n1 2\n2 3\n3 1\n", "2:1 the graph has a cycle"}});
  expect_faults("input: [{tree: 4, line: u v}]",
                {{"1 2\n3 4\n2 3\n", ""}, {"1 2\n2 3\n3 1\n", "3:1 this edge closes a cycle"}});
  expect_faults(
      "{input: [{graph: 3, edges: 2, line: u v, is: directed}], require: 'reaches(1, 3)'}",
      {{"2 3\n1 2\n", ""}, {"3 2\n1 2\n", "1:1 \"reaches(1, 3)\" does not hold"}});
}

TEST(Validate, ChecksGrids) {
  expect_faults(
      kMazeSpec,
      {{"1\n\n2 2 5 1\n7\n@A\n*<\n", ""},
       {"1\n\n2 2 5 3\n", "3:1 \"M + 2 <= W * H\" does not hold (M is 3, W is 2, H is 2)"},
       {"1\n\n2 2 5 1\n7\n@A\n#<\n",
        "6:1 expected cell 1 of 2, one of \".*ABCDEFGHIJ@<\", found \"#<\""},
       {"1\n\n2 2 5 1\n7\n@A\n@<\n", "5:1 maze has 2 of \"@\", not 1"},
       {"1\n\n2 2 5 1\n7\n@A\nB<\n", "5:1 maze has 1 of \"B\", not 0 (M is 1)"}});
  expect_faults("input: [{grid: g, rows: 3, cols: 3, fill: ., wall: X, is: bordered}]",
                {{"XXX\nX.X\nXXX\n", ""}, {"XXX\nX..\nXXX\n", "2:3 the border of g must be wall"}});
}

TEST(Validate, ChecksRepeats) {
  expect_faults(
      "{vars: {R: 1..2, a: 0..9, b: 0..9}, input: [{repeat: R, until: 0 0, line: a b, sum: {a*b: "
      "10}}]}",
      {{"0 1\n2 5\n0 0\n", ""},
       {"1 1\n", "2:1 expected the closing line \"0 0\", found the end of the file"},
       {"0 0\n", "1:1 R is 0, outside 1..2"},
       {"1 1\n2 5\n0 0\n", "2:1 the sum of a*b has reached 11, above 10"}});
  expect_faults(
      "{vars: {x: 0..9, c: {one_of: [L, R]}}, input: [{until: eof, line: x c, distinct: x, sorted: "
      "x, covers: c}]}",
      {{"1 R\n2 L\n", ""},
       {"1 R\n1 L\n", "2:1 x is 1, as in round 1, but the rounds must be distinct"},
       {"2 R\n1 L\n", "2:1 the rounds are not sorted by x"},
       {"1 R\n", "1:1 c is never \"L\""}});
  expect_faults(
      "{vars: {l: 0..9, r: 0..9}, input: [{intervals: 2, line: l r, is: disjoint, pairs: l != "
      "2*l'}]}",
      {{"5 6\n1 4\n", ""},
       {"5 6\n1 5\n", "2:1 this interval meets an earlier one"},
       {"6 5\n", "1:1 \"l <= r\" does not hold (l is 6, r is 5)"},
       {"1 1\n2 2\n",
        "2:1 \"l != 2*l'\" does not hold between this round and round 1 (l is 2, l' is 1)"}});
  expect_faults(
      "{vars: {n: 0..2, a: 0..9, x: 0..9}, input: [{repeat: 2, do: [n, {repeat: n, line: a}, "
      "{repeat: 1, line: x, against: x != a'}]}]}",
      {{"1\n5\n6\n0\n5\n", ""},
       {"2\n4\n5\n5\n",
        "4:1 \"x != a'\" does not hold between this round and round 2 of the earlier repeat (x is "
        "5, a' is 5)"}});
  expect_faults("{vars: {x: 0..9}, input: [{one_of: [1 x, 10]}]}",
                {{"10\n", ""}, {"2 1\n", "1:1 expected \"1\" or \"10\", found \"2\""}});
}

TEST(Validate, KeepsAGroupsRules) {
  const std::string yaml =
      "{vars: {n: 1..99, k: 1..n}, input: [n k], groups: {small: {n: ..9, require: k != 2}}}";
  expect_faults(yaml, {{"10 2\n", ""}, {"5 6\n", "1:3 k is 6, outside 1..n (n is 5)"}});
  expect_faults(yaml,
                {{"10 1\n", "1:1 n is 10, outside ..9 of the group \"small\""},
                 {"9 2\n", "1:1 \"k != 2\" does not hold (k is 2)"}},
                "small");
  EXPECT_THROW(validate(*spec_of(yaml), "1 1\n", {"large"}), SpecError);
}

TEST(Validate, TurnsImpossibleArithmeticIntoAFault) {
  expect_faults("{vars: {a: 0..99, b: 0..9^a/a}, input: [a b]}",
                {{"0 0\n", "1:3 cannot work out \"9^a/a\": it divides by zero"},
                 {"99 0\n", "1:4 cannot work out \"9^a/a\": it has more than 37 digits"}});
}

TEST(Validate, WorksOutExpressionsAsMathematicsDoes) {
  for (const char* truth : {"-2^2 == -4", "2^3^2 == 512", "-7/2 == -4", "-7%2 == 1", "10-3-2 == 5",
                            "2e5 == 200_000", "1e-2 == 0.01", "010 == 10", "2**3 == 8", "1 < 2 < 3",
                            "not 3 < 2 < 4", "min(3, 1, 2) == gcd(9, 4)",
                            "factorial(5) == abs(-120)", "1.0/8 == 0.125", "a == 0 or 1/a > 0"}) {
    expect_faults(
        "{vars: {a: 0..0}, input: [a], require: 'a == 0 and (" + std::string(truth) + ")'}",
        {{"0\n", ""}});
  }
}

TEST(Validate, NotesWhichBoundsAreReached) {
  const auto spec = spec_of("{vars: {n: 1..3, a: 0..n}, input: [n, 'a[n]']}");
  std::vector<Bound> bounds;
  ASSERT_FALSE(validate(*spec, "3\n1 3 2\n", {.bounds = &bounds}));
  std::string report;
  for (const Bound& bound : bounds) report += bound.name + (bound.reached ? "! " : "? ");
  EXPECT_EQ(report, "n = 1? n = 3! a = 0? a = n! ");
}

TEST(Validate, ListsTheBoundsOfAGroupOnlyForItsInputs) {
  const auto spec = spec_of("{vars: {n: 1..9}, input: [n], groups: {small: {n: ..3}}}");
  std::vector<Bound> bounds;
  ASSERT_FALSE(validate(*spec, "3\n", {.bounds = &bounds}));
  EXPECT_EQ(bounds.size(), 2);
  ASSERT_FALSE(validate(*spec, "3\n", {"small", &bounds}));
  EXPECT_EQ(bounds.back().name, "n = 3 in group small");
  EXPECT_TRUE(bounds.back().reached);
}

TEST(Validate, CountsColumnsAcrossBuffers) {
  std::string input;
  for (int index = 0; index < 50'000; ++index) input += "123 ";
  expect_faults("{vars: {a: 0..999}, input: ['a[50001]']}",
                {{input + "1000\n", "1:200001 a is 1000, outside 0..999"}});
}

}  // namespace
}  // namespace gavel::spec
