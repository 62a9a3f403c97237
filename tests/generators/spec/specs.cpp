#include "tests/generators/spec/specs.hpp"

#include <vector>

#include "judge/base/text.hpp"
#include "judge/package/input_yaml.hpp"

namespace gavel::spec {
namespace {

/// In all of these, ? becomes the piece's number, and n is a size of 1 or more.
struct Piece {
  std::string vars;
  std::string items;
  std::string require;
};

const std::vector<Piece>& pieces() {
  static const std::vector<Piece> all = {
      {"a?: -10^18..10^18", "'a?[n]'"},
      {"a?: 1..2*n", "{array: a?, size: n, is: [distinct, sorted]}"},
      {"a?: 0..2^64-1", "{array: a?, size: n+1, is: [distinct]}"},
      {"a?: -5..5", "{array: a?, size: n-1, is: [reversed]}"},
      {"a?: 0..100", "{array: a?, size: n, sum: n..2*n}"},
      {"a?: {integer: 2..10^12, is: [prime]}", "{array: a?, size: 3, is: [distinct]}"},
      {"a?: {integer: -9..9, is: [odd]}, b?: {one_of: [-1, 1]}", "a? b?", "a? * b? > 0"},
      {"x?: {real: -1.5..10^3, decimals: 0..6}, y?: {real: x?..10^3, decimals: 6}", "x? y?"},
      {"s?: {string: a-z, length: n}", "s?"},
      {"s?: {string: 'a-c', first: A-Z, length: 1..5}",
       "{array: s?, size: n, is: [distinct, sorted]}"},
      {"d?: {digits: 1..60, is: [signed]}", "{repeat: n, line: d?, sorted: d?}"},
      {"", "{permutation: p?, size: n, from: 0}"},
      {"a?: 1..9", "{matrix: a?, rows: n, cols: n, is: [symmetric], diagonal: 0}"},
      {"a?: 0..1, k?: 1..4", "k?, {matrix: a?, rows: n, cols: k?}"},
      {"w?: 1..10^9", "{tree: n, line: u? v? w?}"},
      {"", "{tree: n, parents: p?, from: 0}"},
      {"m?: n-1..n*(n-1)/2", "m?, {graph: n, edges: m?, line: u? v?, is: [simple, connected]}",
       "u? < v?"},
      {"m?: 0..30", "m?, {graph: n, edges: m?, line: u? v?, is: [directed, acyclic], from: 0}"},
      {"m?: 0..30, s?: 1..n, t?: 1..n",
       "m?, {graph: n, edges: m?, line: u? v?, is: [directed]}, s? t?", "reaches(s?, t?)"},
      {"m?: 0..n-1", "m?, {graph: n, edges: m?, line: u? v?, is: [acyclic]}"},
      {"x?: 1..n, y?: 1..2", "{points: n, line: x? y?, is: [distinct, sorted]}"},
      {"x?: -10^9..10^9, y?: 0..9",
       "{points: n, line: x? y?, pairs: \"abs(x? - x?') > y? + y?'\"}"},
      {"l?: 0..50, r?: l?..l?+3, x?: -9..99",
       "{repeat: n-1, line: l? r?}, {repeat: 2, line: x?, against: \"x? < l?' or x? > r?'\"}"},
      {"l?: 1..3*n, r?: l?+1..3*n", "{intervals: n, line: l? r?, is: [disjoint]}"},
      {"l?: 0..10^6, r?: 0..10^6", "{intervals: n, line: l? r?, is: [sorted]}"},
      {"q?: 0..9, l?: 1..n, r?: l?..n", "q?, {repeat: q?, one_of: [1 l?, 2 l? r?, \"'ASK' l?\"]}"},
      {"c?: {one_of: [R, G, B]}", "{repeat: n+2, line: c?, covers: c?}"},
      {"k?: 0..5, a?: 1..n", "{repeat: n, line: 'k? a?[k?]', sum: {k?: 2*n}}"},
      {"R?: 0..6, a?: 0..2, b?: 0..2", "{repeat: R?, until: 0 0, line: a? b?}"},
      {"a?: 0..10^9, b?: 0..10^9, c?: 0..10^9", "a? b? c?", "a? + b? == c?"},
      {"h?: 1..40, w?: 1..40", "h? w?, {grid: g?, rows: h?, cols: w?, fill: '01'}",
       "h? * w? <= 50"},
      {"k?: 0..3",
       "k?, {grid: g?, rows: n+3, cols: 6, fill: '.xy', wall: '#', is: [bordered], "
       "count: {S: 1, '$': 0..4, '12': 1..}, once: {of: ABC, first: k?}}"},
  };
  return all;
}

}  // namespace

std::shared_ptr<const Spec> spec_of(const std::string& yaml) {
  return read_input_spec(parse_yaml(yaml, "input.yaml"));
}

const char* const kMazeSpec = R"(
vars: {T: 1..10, W: 1..50, H: 1..50, L: 1..10^6, M: 1..10, value: 0..10^6}
require: [M + 2 <= W * H]
input:
  - T
  - repeat: T
    do:
      - ""
      - W H L M
      - value[M]
      - grid: maze
        rows: H
        cols: W
        fill: "."
        wall: "*"
        count: {"@": 1, "<": 1}
        once: {of: ABCDEFGHIJ, first: M}
)";

const char* const kMixedSpec = R"(
vars:
  T: 1..100
  n: 2..300
  m: n-1..min(n*(n-1)/2, 500)
  q: 1..20
  a: -10^9..10^9
  l: 1..n
  r: l..n
  x: {real: 0..1, decimals: 0..6}
  s: {string: a-z, length: n}
input:
  - T
  - repeat: T
    sum: {n: 400}
    do:
      - n m q
      - x s
      - {array: a, size: n, is: [distinct, sorted]}
      - {permutation: p, size: n}
      - {tree: n, line: u v}
      - {graph: n, edges: m, line: u v a, is: [simple, connected]}
      - {repeat: q, one_of: ["1 l a", "2 l r", "'ASK' l"]}
groups:
  small: {n: ..10}
)";

std::string random_spec(gen::Random& random) {
  std::string vars = "n: 1.." + std::to_string(random.between(1, 14));
  std::string items = "n";
  std::vector<std::string> conditions;
  for (auto number = random.between(1, 3); number > 0; --number) {
    const Piece piece = random.pick(pieces());
    const auto numbered = [&](const std::string& text) {
      return replaced(text, "?", std::to_string(number));
    };
    if (!piece.vars.empty()) vars += ", " + numbered(piece.vars);
    items += ", " + numbered(piece.items);
    if (!piece.require.empty()) conditions.push_back('"' + numbered(piece.require) + '"');
  }
  const std::vector<std::string> frames = {"[?]", "[T, {repeat: T, sum: {n: 16}, do: [?]}]",
                                           "[{repeat: T, until: eof, do: [?]}]",
                                           "[{repeat: T, until: '0', do: [?]}]"};
  const std::string frame = random.pick(frames);
  if (frame != frames[0]) vars += ", T: 1..4";
  return "vars: {" + vars + "}\ninput: " + replaced(frame, "?", items) + "\nrequire: [" +
         joined(conditions, ", ") + "]\ngroups: {small: {n: ..3}}\n";
}

}  // namespace gavel::spec
