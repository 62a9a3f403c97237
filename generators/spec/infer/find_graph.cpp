#include <algorithm>
#include <functional>

#include "generators/spec/check/relations.hpp"
#include "generators/spec/infer/distinct.hpp"
#include "generators/spec/infer/yaml_text.hpp"

namespace gavel::spec::inference {
namespace {

constexpr Int kMostGraphNodes = 10'000'000;
/// With fewer edges than this in all tests, a property may be chance.
constexpr std::size_t kTellingEdges = 20;

/// The edges that one repeat holds in all tests.
class EdgeLists {
 public:
  EdgeLists(const Observations& observations, int repeat, int from, int to, int nodes, int first)
      : from_(observations.series(from).values),
        to_(observations.series(to).values),
        graphs_(observations.stretches(repeat)),
        nodes_(observations.spread(nodes, observations.scope(repeat).parent)),
        first_(first) {}

  std::size_t edge_count() const { return from_.size(); }

  bool all_edges(const std::function<bool(std::int64_t, std::int64_t)>& holds) const {
    return std::ranges::equal(from_, to_, holds);
  }

  bool has_one_edge_fewer_than_nodes() const {
    return std::ranges::equal(graphs_, nodes_, [](Stretch graph, std::int64_t nodes) {
      return Int{graph.size()} == nodes - 1;
    });
  }

  /// Whether all graphs have the properties of `rules`, of which `simple` is left to `is_simple`.
  bool keep(const Graph& rules) const {
    for (std::size_t index = 0; index < graphs_.size(); ++index) {
      if (check_graph(rules, static_cast<int>(nodes_[index]), links(index))) return false;
    }
    return true;
  }

  bool is_simple(bool directed) const {
    return std::ranges::all_of(graphs_, [&](Stretch graph) {
      std::vector<std::uint64_t> keys;
      keys.reserve(graph.size());
      for (std::size_t at = graph.begin; at < graph.end; ++at) {
        const bool swap = !directed && from_[at] > to_[at];
        keys.push_back(static_cast<std::uint64_t>(swap ? to_[at] << 32 | from_[at]
                                                       : from_[at] << 32 | to_[at]));
      }
      return all_differ(keys);
    });
  }

  /// Whether each graph has a path between the nodes that these values name for it.
  bool reach(const Series& sources, const Series& targets, bool directed) const {
    Graph rules{.directed = directed};
    rules.nodes.first = first_;
    for (std::size_t index = 0; index < graphs_.size(); ++index) {
      if (!path_finder(rules, links(index))(sources.values[index], targets.values[index]))
        return false;
    }
    return true;
  }

 private:
  std::vector<Link> links(std::size_t index) const {
    std::vector<Link> edges;
    edges.reserve(graphs_[index].size());
    for (std::size_t at = graphs_[index].begin; at < graphs_[index].end; ++at) {
      edges.emplace_back(from_[at] - first_, to_[at] - first_);
    }
    return edges;
  }

  const std::vector<std::int64_t>& from_;
  const std::vector<std::int64_t>& to_;
  std::vector<Stretch> graphs_;
  std::vector<std::int64_t> nodes_;
  int first_;
};

/// The value outside the repeat whose labels from `first` on are the ends of the edges.
std::optional<int> node_count_of(const Fit& fit, const Findings& findings, int from, int to,
                                 int first) {
  const Observations& observations = fit.observations;
  const int scope = observations.series(from).scope;
  for (const int end : {to, from}) {
    for (const Relation& bound : findings.values[end].relations) {
      const int nodes = bound.other.first;
      const Series& count = observations.series(nodes);
      if (bound.kind != Relation::Kind::AtMost || bound.other.form != Formula::Form::Same ||
          bound.reached < 0.2 || count.scope == scope || count.type != Series::Type::Integer ||
          count.seen.least < 1 || count.seen.most > kMostGraphNodes) {
        continue;
      }
      const auto is_label = [&](std::int64_t label, std::int64_t size) {
        return label < first + size;
      };
      const std::vector<std::int64_t> sizes = observations.spread(nodes, scope);
      if (std::ranges::equal(observations.series(from).values, sizes, is_label) &&
          std::ranges::equal(observations.series(to).values, sizes, is_label)) {
        return nodes;
      }
    }
  }
  return std::nullopt;
}

/// The last two neighbouring values beside the repeat that are always nodes, as a start and a goal
/// are.
std::optional<std::pair<int, int>> terminals_of(const Fit& fit, const Step& repeat, int nodes,
                                                int first) {
  const Observations& observations = fit.observations;
  const int scope = observations.scope(repeat.id).parent;
  const auto is_node = [&](const Slot& slot) {
    const Series& labels = observations.series(slot.id);
    return !slot.size && labels.type == Series::Type::Integer && labels.seen.least >= first &&
           slot.id != nodes && !is_count(fit.layout, slot.id) &&
           std::ranges::equal(
               labels.values, observations.spread(nodes, scope),
               [&](std::int64_t label, std::int64_t count) { return label < first + count; });
  };
  std::optional<std::pair<int, int>> terminals;
  for_each_line(fit.layout.steps, [&](const std::vector<Slot>& slots, int owner) {
    for (std::size_t index = 1; index < slots.size() && owner == scope; ++index) {
      if (is_node(slots[index - 1]) && is_node(slots[index]))
        terminals = {slots[index - 1].id, slots[index].id};
    }
  });
  return terminals;
}

}  // namespace

bool find_graph(const Fit& fit, const Step& repeat, Findings& findings) {
  const Observations& observations = fit.observations;
  const std::vector<Slot>& slots = *only_line_of(repeat);
  if (repeat.end != Step::End::Count || slots.size() < 2 || slots[0].size || slots[1].size)
    return false;
  const int from = slots[0].id;
  const int to = slots[1].id;
  for (const int end : {from, to}) {
    const Series& labels = observations.series(end);
    if (labels.type != Series::Type::Integer || labels.seen.least < 0 || is_count(fit.layout, end))
      return false;
  }
  const int first =
      observations.series(from).seen.least == 0 || observations.series(to).seen.least == 0 ? 0 : 1;
  const std::optional<int> nodes = node_count_of(fit, findings, from, to, first);
  if (!nodes) return false;

  const EdgeLists edges(observations, repeat.id, from, to, *nodes, first);
  const bool has_no_loops = edges.all_edges(std::not_equal_to());
  const bool rises = edges.all_edges(std::less_equal());
  const bool falls = !rises && edges.all_edges(std::greater_equal());
  // Ranges l..r, some of one position.
  if ((rises || falls) && !has_no_loops) return false;
  const bool is_connected = edges.keep({.connected = true});
  const bool is_tree = is_connected && edges.has_one_edge_fewer_than_nodes();
  // Bounds on the two ends say as much of these, and need no search to generate.
  if ((rises || falls) &&
      (!is_connected || (is_tree && if_distinct(observations, {rises ? to : from}, "")))) {
    return false;
  }

  const std::vector<std::string>& names = findings.names;
  const std::string line =
      ", line: " + yaml_value(line_text(slots, names)) + (first == 0 ? ", from: 0" : "");
  const bool is_weak = edges.edge_count() < kTellingEdges;
  ItemFindings item;
  if (is_tree && repeat.count == Formula::of(*nodes, -1)) {
    item.head = "tree: " + names[*nodes] + line;
    for (const int end : {from, to}) {
      const std::optional<Rule> once = if_distinct(observations, {end}, "");
      if (!once || once->is_weak || is_weak) continue;
      findings.doubts.push_back("the tree's edges are directed: no node is " + names[end] +
                                " twice");
      break;
    }
  } else {
    const bool is_forest = has_no_loops && edges.keep({.acyclic = true});
    const bool is_dag = has_no_loops && !is_forest && !rises && !falls && !is_weak &&
                        edges.keep({.directed = true, .acyclic = true});
    bool is_simple = has_no_loops && edges.is_simple(false);
    bool is_directed = is_dag;
    if (has_no_loops && !is_simple && edges.is_simple(true)) is_simple = is_directed = true;
    bool has_path = false;
    if (const auto ends = terminals_of(fit, repeat, *nodes, first)) {
      const auto reach = [&](bool directed) {
        return edges.reach(observations.series(ends->first), observations.series(ends->second),
                           directed);
      };
      if (!is_directed && !is_simple) is_directed = reach(true);
      if ((is_directed || !is_connected) && reach(is_directed)) {
        findings.conditions.push_back(
            {"reaches(" + names[ends->first] + ", " + names[ends->second] + ")", is_weak});
        has_path = true;
      }
    }
    if (is_directed) item.properties.push_back({"directed"});
    if (has_no_loops) item.properties.push_back({is_simple ? "simple" : "no_loops", is_weak});
    if (is_connected) item.properties.push_back({"connected", is_weak});
    if (is_forest || is_dag) item.properties.push_back({"acyclic", is_weak});
    if (item.properties.empty() && !has_path) return false;
    item.head = "graph: " + names[*nodes] + ", edges: " + repeat.count.text(names) + line;
  }
  if (rises || falls)
    findings.conditions.push_back({names[from] + (rises ? " < " : " > ") + names[to], is_weak});
  findings.items[repeat.id] = std::move(item);
  findings.values[from].is_declared = findings.values[to].is_declared = false;
  return true;
}

}  // namespace gavel::spec::inference
