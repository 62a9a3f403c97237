#include "generators/spec/check/relations.hpp"

#include <unordered_map>

#include "generators/spec/check/components.hpp"
#include "generators/spec/language/syntax.hpp"

namespace gavel::spec {
namespace {

/// Labels the nodes that have edges from 0 up, so that memory follows the input's size and not a
/// count that it states. Returns how many there are.
int pack_labels(std::vector<Link>& edges) {
  std::unordered_map<int, int> labels;
  for (auto& [from, to] : edges) {
    from = labels.try_emplace(from, labels.size()).first->second;
    to = labels.try_emplace(to, labels.size()).first->second;
  }
  return static_cast<int>(labels.size());
}

bool has_directed_cycle(int nodes, std::vector<Link> edges) {
  std::sort(edges.begin(), edges.end());
  std::vector<int> incoming(nodes);
  for (const Link& edge : edges) ++incoming[edge.second];
  std::vector<int> order;
  for (int node = 0; node < nodes; ++node) {
    if (incoming[node] == 0) order.push_back(node);
  }
  for (std::size_t index = 0; index < order.size(); ++index) {
    const int node = order[index];
    auto edge = std::lower_bound(edges.begin(), edges.end(), Link{node, 0});
    for (; edge != edges.end() && edge->first == node; ++edge) {
      if (--incoming[edge->second] == 0) order.push_back(edge->second);
    }
  }
  return std::ssize(order) < nodes;
}

std::optional<GraphBreach> check_structure(const Graph& graph, int nodes,
                                           const std::vector<Link>& edges) {
  Components components(nodes);
  for (std::size_t index = 0; index < edges.size(); ++index) {
    if (!components.join(edges[index]) && graph.acyclic && !graph.directed) {
      return GraphBreach{"this edge closes a cycle", index};
    }
  }
  for (int node = 1; graph.connected && node < nodes; ++node) {
    if (components.find(node) == 0) continue;
    return GraphBreach{"the graph is not connected: nothing joins the nodes " +
                       std::to_string(graph.nodes.first) + " and " +
                       std::to_string(graph.nodes.first + node)};
  }
  if (graph.acyclic && graph.directed && has_directed_cycle(nodes, edges)) {
    return GraphBreach{"the graph has a cycle"};
  }
  return std::nullopt;
}

/// Needs at least as many edges as nodes, so that memory follows the input's size.
std::optional<GraphBreach> find_sink(const Graph& graph, int nodes,
                                     const std::vector<Link>& edges) {
  // In an undirected graph, the nodes of a component share its edges.
  Components components(nodes);
  for (const Link& edge : edges) {
    if (!graph.directed) components.join(edge);
  }
  std::vector<Int> spare_edges(nodes);
  for (const Link& edge : edges) ++spare_edges[components.find(edge.first)];
  for (int node = 0; node < nodes; ++node) {
    if (--spare_edges[components.find(node)] >= 0) continue;
    const std::string label = std::to_string(graph.nodes.first + node);
    return GraphBreach{graph.directed ? "no edge leaves node " + label
                                      : "the component of node " + label + " has no cycle"};
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::size_t> first_repeated(const std::vector<Int>& values) {
  const auto rises = [](Int left, Int right) { return left >= right; };
  if (std::adjacent_find(values.begin(), values.end(), rises) == values.end()) return std::nullopt;
  std::vector<Int> sorted = values;
  std::sort(sorted.begin(), sorted.end());
  if (std::adjacent_find(sorted.begin(), sorted.end()) == sorted.end()) return std::nullopt;
  std::set<Int> seen;
  std::size_t index = 0;
  while (seen.insert(values[index]).second) ++index;
  return index;
}

std::optional<GraphBreach> check_graph(const Graph& graph, int nodes,
                                       const std::vector<Link>& edges) {
  std::vector<Int> keys;
  for (std::size_t index = 0; index < edges.size(); ++index) {
    auto [from, to] = edges[index];
    if (graph.no_loops && from == to) return GraphBreach{"this edge is a loop", index};
    if (!graph.directed && from > to) std::swap(from, to);
    if (graph.simple) keys.push_back(Int{from} * nodes + to);
  }
  if (const auto twin = first_repeated(keys)) return GraphBreach{"this edge is given twice", twin};
  if (graph.no_sinks) {
    if (std::ssize(edges) < nodes) return GraphBreach{"no_sinks needs as many edges as nodes"};
    if (auto sink = find_sink(graph, nodes, edges)) return sink;
  }
  if (!graph.connected && !graph.acyclic) return std::nullopt;
  if (nodes <= std::ssize(edges) + 1) return check_structure(graph, nodes, edges);
  if (graph.connected) return GraphBreach{"the graph is not connected: it has too few edges"};
  std::vector<Link> packed = edges;
  const int used = pack_labels(packed);
  return check_structure(graph, used, packed);
}

std::function<bool(Int, Int)> path_finder(const Graph& graph, const std::vector<Link>& edges) {
  auto arcs = std::make_shared<std::vector<Link>>(edges);
  if (!graph.directed) {
    for (const auto& [from, to] : edges) arcs->emplace_back(to, from);
  }
  std::sort(arcs->begin(), arcs->end());
  return [arcs, first = graph.nodes.first](Int from, Int to) {
    if (from == to) return true;
    if (from < first || from > kMaxCount) return false;
    std::vector<int> open = {static_cast<int>(from - first)};
    std::unordered_set<int> seen = {open[0]};
    while (!open.empty()) {
      const int node = open.back();
      open.pop_back();
      auto arc = std::lower_bound(arcs->begin(), arcs->end(), Link{node, 0});
      for (; arc != arcs->end() && arc->first == node; ++arc) {
        if (arc->second == to - first) return true;
        if (seen.insert(arc->second).second) open.push_back(arc->second);
      }
    }
    return false;
  };
}

Breach check_symbols(const Grid& grid, const std::vector<Int>& cells, const Values& values) {
  const auto report = [&](std::string_view symbols, Int found, const std::string& wanted) {
    return grid.name + " has " + to_string({found}) + " of " + in_quotes(symbols) + ", not " +
           wanted;
  };
  for (const Grid::Count& count : grid.counts) {
    Int found = 0;
    for (const char symbol : count.symbols) found += cells[symbol];
    if (!count.range.interval(values).contains(found)) {
      return report(count.symbols, found, count.range.text);
    }
  }
  if (!grid.once_count) return std::nullopt;
  const Int letters = grid.once_count->value(values).floor();
  const std::string reason = grid.once_count->text + " is " + to_string({letters});
  if (letters > std::ssize(grid.once))
    return reason + ", more than " + in_quotes(grid.once) + " has";
  for (int index = 0; index < std::ssize(grid.once); ++index) {
    const Int wanted = index < letters ? 1 : 0;
    if (cells[grid.once[index]] == wanted) continue;
    return report(grid.once.substr(index, 1), cells[grid.once[index]],
                  to_string({wanted}) + " (" + reason + ")");
  }
  return std::nullopt;
}

std::string RoundRules::names(const std::vector<int>& variables) const {
  std::vector<std::string> words;
  for (const int variable : variables) words.push_back(spec_.variables[variable].name);
  return listed(words);
}

Breach RoundRules::check_against(const Expression& condition,
                                 const std::vector<std::vector<Number>>& rounds,
                                 const std::string& whose, Values& values) const {
  for (std::size_t round = 0; round < rounds.size(); ++round) {
    values.primed = &rounds[round];
    if (condition.holds(values)) continue;
    std::vector<std::string> facts;
    for (const Term& term : condition.terms) {
      if (term.variable < 0) continue;
      const std::string& name = spec_.variables[term.variable].name;
      const bool primed = term.operation == Operation::Primed;
      const Number value = (primed ? rounds[round] : values.of)[term.variable];
      std::string fact = term.operation == Operation::Length ? "len(" + name + ")" : name;
      fact += (primed ? "' is " : " is ") + to_string(with_fewest_decimals(value));
      if (std::find(facts.begin(), facts.end(), fact) == facts.end()) facts.push_back(fact);
    }
    return in_quotes(condition.text) + " does not hold between this round and round " +
           std::to_string(round + 1) + whose + " (" + listed(facts, ", ") + ")";
  }
  return std::nullopt;
}

Breach RoundRules::add(const std::vector<Value>& latest, Values& values) {
  std::string key;
  for (const int variable : repeat_.distinct) {
    append(key, latest[variable], spec_.variables[variable]);
    key += '\n';
  }
  if (const auto earlier = keys_.find(key); earlier != keys_.end()) {
    std::vector<std::string> facts;
    for (const int variable : repeat_.distinct) {
      const Variable& declared = spec_.variables[variable];
      facts.push_back(declared.name + " is " + shown(latest[variable], declared));
    }
    return listed(facts) + ", as in round " + std::to_string(earlier->second) +
           ", but the rounds must be distinct";
  }
  if (repeat_.pairs) {
    if (Breach breach = check_against(*repeat_.pairs, rounds_, "", values)) return breach;
  }
  if (repeat_.against) {
    Breach breach = check_against(*repeat_.against, values.kept[repeat_.opponent],
                                  " of the earlier repeat", values);
    if (breach) return breach;
  }
  if (!repeat_.disjoint.empty()) {
    const Int left = latest[repeat_.disjoint[0]].units;
    const Int right = latest[repeat_.disjoint[1]].units;
    const auto after = intervals_.upper_bound({right, kEndless});
    if (after != intervals_.begin() && std::prev(after)->second >= left) {
      return "this interval meets an earlier one";
    }
    intervals_.emplace(left, right);
  }
  if (!key.empty()) keys_.emplace(std::move(key), keys_.size() + 1);
  if (repeat_.pairs) rounds_.push_back(values.of);
  if (repeat_.kept_as >= 0) values.kept[repeat_.kept_as].push_back(values.of);
  for (const int variable : repeat_.covers) covered_.emplace(variable, latest[variable].units);
  std::erase_if(missing_, [&](const RequiredRound* required) {
    return required->condition ? required->condition->holds(values)
                               : required->text == values.chosen_line;
  });
  return std::nullopt;
}

std::vector<Value> RoundRules::sort_key(const std::vector<Value>& latest) const {
  std::vector<Value> key;
  for (const int variable : repeat_.sorted) key.push_back(latest[variable]);
  return key;
}

bool RoundRules::precedes(const std::vector<Value>& left, const std::vector<Value>& right) const {
  for (std::size_t index = 0; index < right.size(); ++index) {
    if (left[index] == right[index]) continue;
    return left[index].precedes(right[index], spec_.variables[repeat_.sorted[index]]);
  }
  return false;
}

Breach RoundRules::follow(const std::vector<Value>& latest) {
  std::vector<Value> key = sort_key(latest);
  if (precedes(key, previous_)) return "the rounds are not sorted by " + names(repeat_.sorted);
  previous_ = std::move(key);
  return std::nullopt;
}

Breach RoundRules::finish() const {
  for (const int variable : repeat_.covers) {
    const Variable& declared = spec_.variables[variable];
    for (std::size_t word = 0; word < declared.words.size(); ++word) {
      if (covered_.contains({variable, word})) continue;
      return declared.name + " is never " + in_quotes(declared.words[word]);
    }
  }
  if (missing_.empty()) return std::nullopt;
  return (missing_[0]->condition ? "no round has " : "no line begins with ") +
         in_quotes(missing_[0]->text);
}

}  // namespace gavel::spec
