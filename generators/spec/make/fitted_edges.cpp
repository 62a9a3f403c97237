#include "generators/spec/make/fitted_edges.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "generators/spec/check/components.hpp"

namespace gavel::spec {
namespace {

/// Whether the condition uses an end of the edge, and no other value of the edge's line.
bool is_about_ends(const Repeat& repeat, const Expression& condition) {
  const Graph& graph = *repeat.graph;
  const auto is_other = [&](const Field& field) {
    return field.variable != graph.from && field.variable != graph.to &&
           condition.uses(field.variable);
  };
  return (condition.uses(graph.from) || condition.uses(graph.to)) &&
         !condition.uses(Operation::Reaches) &&
         std::ranges::none_of(repeat.body[0].as<Line>()->fields, is_other);
}

bool is_edge_condition(const Repeat& repeat, const Expression& condition) {
  const bool compares_the_ends = condition.terms.size() == 3 &&
                                 condition.uses(repeat.graph->from) &&
                                 condition.uses(repeat.graph->to);
  return !compares_the_ends && is_about_ends(repeat, condition);
}

/// Whether the condition refuses, in both directions, over a quarter of a small graph's edges.
bool refuses_many_edges(const Spec& spec, int group, const Graph& graph,
                        const Expression& condition) {
  constexpr int kNodes = 16;
  Values values{std::vector<Number>(spec.variables.size())};
  weigh(spec, Settings{group, std::vector<Setting>(spec.variables.size())}, spec.items, kNodes,
        values);
  const auto holds = [&](int from, int to) {
    values.of[graph.from] = {graph.nodes.first + from};
    values.of[graph.to] = {graph.nodes.first + to};
    try {
      return condition.holds(values);
    } catch (const SpecError&) {
      return false;
    }
  };
  int refused = 0;
  for (int high = 1; high < kNodes; ++high) {
    for (int low = 0; low < high; ++low) refused += holds(low, high) || holds(high, low) ? 0 : 1;
  }
  return 4 * refused > kNodes * (kNodes - 1) / 2;
}

class EdgeFitter {
 public:
  EdgeFitter(Draft& draft, const Repeat& repeat, int nodes)
      : draft_(draft), graph_(*repeat.graph), nodes_(nodes), components_(nodes) {
    for (const int index : repeat.body[0].conditions) {
      const Condition& condition = draft.spec.conditions[index];
      if (condition.applies_to(draft.settings.group) &&
          is_about_ends(repeat, condition.expression)) {
        conditions_.push_back(&condition.expression);
      }
    }
  }

  /// Gives each node an edge in turn, until there are `count` or several turns have added none.
  void add_edges(std::size_t count, bool only_bridges) {
    constexpr int kIdleTurns = 3;
    for (int idle = 0; idle < kIdleTurns && edges_.size() < count;) {
      const std::size_t before = edges_.size();
      for (const int node : draft_.random.permutation(nodes_)) {
        if (edges_.size() < count) add_edge_at(node, only_bridges);
      }
      idle = edges_.size() == before ? idle + 1 : 0;
    }
  }

  std::vector<gen::Edge> take() { return std::move(edges_); }

 private:
  /// Tries the partners that the usual conditions leave: those of paths, stars and heaps.
  void add_edge_at(int node, bool only_bridges) {
    gen::Random& random = draft_.random;
    const std::int64_t here = node;
    std::array<std::int64_t, 8> partners = {random.between(0, nodes_ - 1),
                                            here - random.skewed(0, here),
                                            here - 1,
                                            0,
                                            nodes_ - 1,
                                            here / 2,
                                            (here - 1) / 2,
                                            (here + 1) % nodes_};
    if (random.chance(1, 2)) random.shuffle(partners);
    const bool turned_first = random.chance(1, 2);
    for (const std::int64_t partner : partners) {
      if (partner < 0) continue;
      const auto other = static_cast<int>(partner);
      for (const bool turned : {turned_first, !turned_first}) {
        if (add(turned ? gen::Edge(node, other) : gen::Edge(other, node), only_bridges)) return;
      }
    }
  }

  bool add(const gen::Edge& edge, bool only_bridges) {
    const auto [from, to] = edge;
    if (from == to && graph_.no_loops) return false;
    if (only_bridges && components_.find(from) == components_.find(to)) return false;
    // Edges that all lead the same way form no cycle.
    const bool is_dag = graph_.directed && graph_.acyclic;
    if (is_dag && !edges_.empty() && (from < to) != (edges_[0].first < edges_[0].second)) {
      return false;
    }
    if (!keeps_conditions(from, to)) return false;
    const gen::Edge key = graph_.directed || from < to ? edge : gen::Edge(to, from);
    if (graph_.simple && !used_.insert(key).second) return false;
    components_.join(edge);
    edges_.push_back(edge);
    return true;
  }

  bool keeps_conditions(int from, int to) {
    for (const auto& [variable, node] : {std::pair(graph_.from, from), std::pair(graph_.to, to)}) {
      const Int label = graph_.nodes.first + node;
      if (!draft_.allowed(variable).contains(label)) return false;
      draft_.values.of[variable] = {label};
    }
    try {
      return std::ranges::all_of(conditions_, [&](const Expression* condition) {
        return condition->holds(draft_.values);
      });
    } catch (const SpecError& error) {
      return draft_.unmet(error.place(), error.what());
    }
  }

  Draft& draft_;
  const Graph& graph_;
  int nodes_;
  std::vector<const Expression*> conditions_;
  Components components_;
  std::set<gen::Edge> used_;
  std::vector<gen::Edge> edges_;
};

}  // namespace

bool has_edge_conditions(const Spec& spec, const Repeat& repeat) {
  return repeat.graph && std::ranges::any_of(repeat.body[0].conditions, [&](int index) {
           return is_edge_condition(repeat, spec.conditions[index].expression);
         });
}

std::optional<Request> with_fitted_edges(const Spec& spec, Request request) {
  const int group = spec.find_group(request.group);
  bool has_changed = false;
  for_each_item(spec.items, [&](const Item& item) {
    const Repeat* repeat = item.as<Repeat>();
    if (repeat == nullptr || !repeat->graph) return;
    const auto applies = [&](int index) {
      const Condition& condition = spec.conditions[index];
      return condition.applies_to(group) && is_edge_condition(*repeat, condition.expression);
    };
    const std::pair<std::string, std::string> setting(repeat->graph->name, kFittedShape);
    if (std::ranges::none_of(repeat->body[0].conditions, applies) ||
        std::ranges::count(request.settings, setting) > 0) {
      return;
    }
    std::erase_if(request.settings, [&](const auto& other) {
      return other.first == setting.first && spec.find_variable(other.first) < 0;
    });
    request.settings.push_back(setting);
    has_changed = true;
  });
  return has_changed ? std::optional(std::move(request)) : std::nullopt;
}

Request with_fitted_edges_if_needed(const Spec& spec, const Request& request) {
  const int group = spec.find_group(request.group);
  bool is_needed = false;
  for_each_item(spec.items, [&](const Item& item) {
    const Repeat* repeat = item.as<Repeat>();
    if (repeat == nullptr || !repeat->graph) return;
    for (const int index : repeat->body[0].conditions) {
      const Condition& condition = spec.conditions[index];
      is_needed |= condition.applies_to(group) &&
                   is_edge_condition(*repeat, condition.expression) &&
                   refuses_many_edges(spec, group, *repeat->graph, condition.expression);
    }
  });
  return is_needed ? with_fitted_edges(spec, request).value_or(request) : request;
}

std::vector<gen::Edge> make_fitted_edges(Draft& draft, const Repeat& repeat, int nodes,
                                         std::size_t count) {
  if (nodes == 0) return {};
  const Graph& graph = *repeat.graph;
  const bool is_forest = graph.acyclic && !graph.directed;
  EdgeFitter fitter(draft, repeat, nodes);
  if (graph.connected || is_forest) {
    fitter.add_edges(std::min<std::size_t>(count, nodes - 1), true);
  }
  if (!is_forest) fitter.add_edges(count, false);
  std::vector<gen::Edge> edges = fitter.take();
  if (draft.random.chance(1, 4)) std::sort(edges.begin(), edges.end());
  return edges;
}

}  // namespace gavel::spec
