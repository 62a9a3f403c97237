#include <set>

#include <gmock/gmock.h>

#include "generators/spec/answer.hpp"
#include "generators/spec/candidates.hpp"
#include "generators/spec/describe.hpp"
#include "generators/spec/generate.hpp"
#include "generators/spec/mutate.hpp"
#include "generators/spec/plan.hpp"
#include "generators/spec/shrink.hpp"
#include "generators/spec/validate.hpp"
#include "tests/generators/spec/specs.hpp"

// Figures, brackets, exact sums and the other rules that chance alone would not meet.

namespace gavel::spec {
namespace {

struct Structure {
  std::string name;
  std::string yaml;
  std::string described;  ///< A part of the constraint list.
  std::string valid;      ///< As small as an input can be.
  std::string invalid;
  std::string fault;
};

std::string with_plane(const std::string& item) {
  return "{vars: {n: 1..30, x: -99..99, y: 0..10^18}, input: [n, " + item + "]}";
}

std::string with_corners(const std::string& bounds_of_c, const std::string& item) {
  return "{vars: {n: 1..30, a: 0..19, b: 0..20, c: " + bounds_of_c + ", d: 0..20}, input: [n, {" +
         item + ", line: a b c d}]}";
}

std::vector<Structure> structures() {
  return {
      {"ConvexPolygon",
       with_plane("{polygon: n, line: x y, is: [convex, no_collinear, clockwise]}"),
       "convex polygon, in clockwise order", "3\n0 0\n0 1\n1 0\n", "3\n0 0\n1 0\n0 1\n",
       "not in clockwise order"},
      {"SimplePolygon", with_plane("{polygon: n, line: x y}"), "simple polygon",
       "3\n0 0\n0 1\n1 0\n", "4\n0 0\n1 1\n1 0\n0 1\n", "not simple"},
      {"RealPolygon",
       "{vars: {n: 3..30, x: {real: -1..1, decimals: 0..4}, y: {real: 0..9, decimals: 0..4}}, "
       "input: [n, {polygon: n, line: x y, is: convex}]}",
       "may lie on a line", "3\n0 0\n0 1\n0.5 0\n", "4\n0 0\n1 0\n0.1 0.1\n0 1\n", "not convex"},
      {"Segments", with_corners("0..20", "segments: n, is: disjoint"), "share a point",
       "1\n0 0 0 1\n", "2\n0 0 1 1\n1 1 2 0\n", "meets segment 1"},
      {"TouchingSegments", with_corners("a+1..20", "segments: n, is: no_crossing"),
       "except for an end", "1\n0 0 1 1\n", "2\n0 0 2 2\n0 2 2 0\n", "crosses segment 1"},
      {"Rectangles", with_corners("a+1..20", "rectangles: n, is: disjoint"), "share a point",
       "1\n0 0 1 1\n", "2\n0 0 1 1\n1 1 2 2\n", "meets rectangle 1"},
      {"TouchingRectangles", with_corners("1..20", "rectangles: n, is: no_overlap"), "may touch",
       "1\n0 0 1 1\n", "2\n0 0 2 2\n1 1 3 3\n", "overlaps rectangle 1"},
      {"FreeRectangles", with_corners("1..20", "rectangles: n"), "a < c", "1\n0 0 1 1\n",
       "1\n1 0 1 1\n", "a < c"},
      {"Brackets", "{vars: {n: 1..30, s: {brackets: '()[]', length: 2*n}}, input: [n, s]}",
       "balanced", "1\n()\n", "2\n([)]\n", "would close \"[\""},
      {"LastLetter", "{vars: {s: {string: 'ab ', first: ab, last: b, length: 1..30}}, input: [s]}",
       "ending with", "b\n", "ba\n", "ends with \"a\""},
      {"ExactSum",
       "{vars: {n: 1..30, S: n..9*n, a: 1..9}, input: [n S, {repeat: n, line: a, sum: {a: S..S}}]}",
       "The sum of $a$ is", "1 1\n1\n", "2 5\n2\n2\n", "the sum of a is 4, below S"},
      {"ExactSumOfSizes",
       "{vars: {T: 1..30, k: 1..10, a: 0..1}, "
       "input: [T, {repeat: T, line: 'k a[k]', sum: {k: 10..10}}]}",
       "The sum of $k$", "1\n10 0 0 0 0 0 0 0 0 0 0\n", "1\n1 0\n", "is 1, below 10"},
      {"RequiredLine",
       "{vars: {q: 1..30, a: 1..9}, "
       "input: [q, {repeat: q, one_of: [1 a, 2 a, 3 a], at_least_one: [3]}]}",
       "At least one line begins with", "1\n3 1\n", "1\n2 1\n", "\"3\""},
      {"RequiredValues",
       "{vars: {q: 1..30, a: 1..10^9, b: 1..10^9}, "
       "input: [q, {repeat: q, do: [a, b], at_least_one: [a == 12345, b > a]}]}",
       "At least one entry has", "1\n12345\n12346\n", "1\n1\n2\n", "a == 12345"},
      {"UnstatedSize", "{vars: {k: 1..9, a: 1..9}, input: ['k a[2..30]']}", "2 \\le", "1 1 1\n",
       "1 1\n", "outside 2..30"},
      {"NamedUnstatedSize",
       "{vars: {n: 1..30, a: 1..99, k: 1..n}, "
       "input: [{array: a, size: n, until: eol, is: distinct}, k]}",
       "distinct", "1\n1\n", "1 2\n3\n", "k is 3, outside"},
      {"DirectedWithoutSinks",
       "{vars: {n: 2..30, m: n..60}, "
       "input: [n m, {graph: n, edges: m, line: u v, is: [directed, no_loops, no_sinks]}]}",
       "outgoing edge", "2 2\n1 2\n2 1\n", "2 2\n1 2\n1 2\n", "no edge leaves node 2"},
      {"UndirectedWithoutSinks",
       "{vars: {n: 3..30}, input: [n, {graph: n, edges: n, line: u v, is: [simple, no_sinks]}]}",
       "has a cycle", "3\n1 2\n2 3\n1 3\n", "5\n1 2\n2 3\n1 3\n3 4\n4 1\n", "has no cycle"},
      {"SomeFloor",
       "{vars: {h: 1..9, w: 2..9}, "
       "input: [h w, {grid: g, rows: h, cols: w, fill: ., wall: '#', count: {.: 1.., S: 1}}]}",
       "`.`", "1 2\n.S\n", "1 2\n#S\n", "\".\""},
  };
}

class Structures : public ::testing::TestWithParam<Structure> {
 protected:
  std::shared_ptr<const Spec> spec_ = spec_of(GetParam().yaml);
};

TEST_P(Structures, AreValidatedAndDescribed) {
  EXPECT_FALSE(validate(*spec_, GetParam().valid));
  EXPECT_THAT(validate(*spec_, GetParam().invalid).value_or(Fault{}).message,
              ::testing::HasSubstr(GetParam().fault));
  EXPECT_THAT(describe(*spec_), ::testing::HasSubstr(GetParam().described));
}

TEST_P(Structures, AreGeneratedInEveryShape) {
  std::set<std::string> inputs;
  for (const NamedRequest& test : default_plan(*spec_)) {
    SCOPED_TRACE(test.name);
    const std::string input = generate(*spec_, test.request);
    EXPECT_FALSE(validate(*spec_, input)) << input;
    inputs.insert(input);
  }
  EXPECT_GT(inputs.size(), 20);
  for (const Knob& knob : knobs(*spec_)) {
    for (const std::string& choice : knob.choices) {
      // One value for all rounds may rule out what some round must be like.
      if (choice == "min" || choice == "max") continue;
      EXPECT_NO_THROW(generate(*spec_, {1, "", {{knob.name, choice}}})) << knob.name << choice;
    }
  }
}

TEST_P(Structures, AreEditedAndShrunk) {
  const std::string input = generate(*spec_, {1, "", {{"all_sizes", "max"}}});
  int edited = 0;
  for (std::uint64_t seed = 0; seed < 10; ++seed) edited += mutate(*spec_, input, seed) ? 1 : 0;
  EXPECT_GE(edited, 8);
  const Shrunk shrunk = shrink(*spec_, input, [](auto) { return 0; }, {.escape_runs = 0});
  EXPECT_FALSE(validate(*spec_, shrunk.input));
  EXPECT_LE(shrunk.input.size(), 2 * GetParam().valid.size()) << shrunk.input;
}

INSTANTIATE_TEST_SUITE_P(, Structures, ::testing::ValuesIn(structures()),
                         [](const auto& test) { return test.param.name; });

TEST(Brackets, HaveTheirShapes) {
  const auto spec = spec_of("{vars: {s: {brackets: '()', length: 6}}, input: [s]}");
  EXPECT_EQ(generate(*spec, {1, "", {{"s", "nested"}}}), "((()))\n");
  EXPECT_EQ(generate(*spec, {1, "", {{"s", "flat"}}}), "()()()\n");
  std::set<std::string> all;
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    all.insert(generate(*spec, {seed, "", {{"s", "uniform"}}}));
  }
  EXPECT_EQ(all.size(), 5);
}

TEST(EdgeConditions, AreMetAtFullSizeWhateverTheShape) {
  const auto spec = spec_of(R"(
vars: {n: 2..200, w: 1..9}
input: [n, {tree: n, line: u v w}]
groups:
  line: {require: [v == u + 1]}
  star: {require: [u == 1]}
  heap: {require: [u == v / 2]}
  near: {require: [abs(u - v) <= 3]}
  mild: {require: [u + v != 3]}
)");
  for (const char* group : {"line", "star", "heap", "near"}) {
    EXPECT_THAT(Candidates(*spec, group).varied(1, 9).settings,
                ::testing::Contains(::testing::Pair("tree", "fitted")));
    EXPECT_THAT(generate(*spec, {1, group, {{"tree", "fitted"}, {"n", "max"}}}),
                ::testing::StartsWith("200\n"));
  }
  for (const NamedRequest& test : Candidates(*spec, "mild").boundaries()) {
    EXPECT_THAT(test.request.settings, ::testing::Each(::testing::Key(::testing::Ne("tree"))));
  }
  EXPECT_THAT(generate(*spec, {1, "line", {{"tree", "star"}, {"n", "200"}}}),
              ::testing::StartsWith("200\n"));
}

TEST(AnswerPromise, NamesTheLineThatBreaksIt) {
  const auto spec =
      spec_of("{vars: {n: 1..9}, input: [n], answer: {never: [-1, no way], numbers: ..10^18}}");
  const auto fault_of = [&](std::string_view answer) {
    const std::optional<Fault> fault = validate_answer(*spec, answer);
    return fault ? std::to_string(fault->line) + " " + fault->message : "";
  };
  EXPECT_EQ(fault_of("1000000000000000000\n-1 2\nno\n"), "");
  EXPECT_EQ(fault_of("3\nCase #2: -1\r\n"), "2 the answer is \"-1\", which it must never be");
  EXPECT_EQ(fault_of("no  way"), "1 the answer is \"no way\", which it must never be");
  EXPECT_EQ(fault_of("1000000000000000001\n"),
            "1 the answer holds \"1000000000000000001\", outside ..10^18");
  EXPECT_THAT(describe(*spec), ::testing::HasSubstr("The answer is never `-1` or `no way`"));
}

}  // namespace
}  // namespace gavel::spec
