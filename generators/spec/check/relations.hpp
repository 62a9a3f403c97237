#pragma once

#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include "generators/spec/check/document.hpp"

// Rules that relate many values to each other. The validator and the generator share them. Each
// check returns the broken rule in words, or nothing.

namespace gavel::spec {

using Breach = std::optional<std::string>;

/// Graphs, grids and arrays past this many nodes, cells or values are refused.
inline constexpr Int kMaxCount = 1'000'000'000;

/// An edge between nodes that count from 0.
using Link = std::pair<int, int>;

/// The index of the first value that equals an earlier one.
std::optional<std::size_t> first_repeated(const std::vector<Int>& values);

struct GraphBreach {
  std::string message;
  std::optional<std::size_t> edge;  ///< The one at fault, if it is one.
};

std::optional<GraphBreach> check_graph(const Graph& graph, int nodes,
                                       const std::vector<Link>& edges);
/// For `Values::reaches`. It takes labels as the input has them.
std::function<bool(Int, Int)> path_finder(const Graph& graph, const std::vector<Link>& edges);

/// `cells` counts the grid's cells by symbol.
Breach check_symbols(const Grid& grid, const std::vector<Int>& cells, const Values& values);

/// The rules between the rounds of one repeat. `latest` holds each variable's latest value.
class RoundRules {
 public:
  RoundRules(const Spec& spec, const Repeat& repeat, Values& values)
      : spec_(spec), repeat_(repeat) {
    for (const RequiredRound& required : repeat.at_least_one) missing_.push_back(&required);
    if (repeat.kept_as >= 0) values.kept[repeat.kept_as].clear();
  }

  /// Remembers the round that has just ended, unless it clashes with an earlier one.
  Breach add(const std::vector<Value>& latest, Values& values);
  /// Whether that round may follow the one before it.
  Breach follow(const std::vector<Value>& latest);
  /// The rules that only all rounds together can keep.
  Breach finish() const;
  /// The entries of `at_least_one` that no round has met so far.
  const std::vector<const RequiredRound*>& missing() const { return missing_; }

  /// Compares two rounds by the values of the variables under `sorted`.
  bool precedes(const std::vector<Value>& left, const std::vector<Value>& right) const;
  std::vector<Value> sort_key(const std::vector<Value>& latest) const;

 private:
  std::string names(const std::vector<int>& variables) const;
  /// Checks a condition between the current round and each of `rounds`.
  Breach check_against(const Expression& condition, const std::vector<std::vector<Number>>& rounds,
                       const std::string& whose, Values& values) const;

  const Spec& spec_;
  const Repeat& repeat_;
  std::unordered_map<std::string, std::size_t> keys_;  ///< With the round of each, from 1.
  std::vector<Value> previous_;
  std::set<std::pair<int, Int>> covered_;
  std::set<std::pair<Int, Int>> intervals_;
  std::vector<std::vector<Number>> rounds_;
  std::vector<const RequiredRound*> missing_;
};

}  // namespace gavel::spec
