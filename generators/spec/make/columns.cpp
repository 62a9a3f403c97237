#include "generators/spec/make/columns.hpp"

#include "generators/spec/check/relations.hpp"
#include "generators/spec/make/arrays.hpp"
#include "generators/spec/make/figure_columns.hpp"
#include "generators/spec/make/fitted_edges.hpp"
#include "generators/spec/make/outline_points.hpp"
#include "generators/spec/make/shapes.hpp"

namespace gavel::spec {
namespace {

/// The fields that each round has exactly once.
std::vector<const Field*> single_fields(const Repeat& repeat) {
  std::vector<const Field*> fields;
  for (const Item& item : repeat.body) {
    if (item.as<Line>() == nullptr) continue;
    for (const Field& field : item.as<Line>()->fields) {
      if (field.variable >= 0 && !field.size) fields.push_back(&field);
    }
  }
  return fields;
}

/// Whether each round has the variable once, with bounds that use no other value of the round.
bool has_steady_bounds(const Spec& spec, const Settings& settings, const Repeat& repeat,
                       int index) {
  const Variable& variable = spec.variables[index];
  const std::vector<const Field*> fields = single_fields(repeat);
  const auto constrains = [&](const Field* field) {
    const Range* tighter = spec.group_range(settings.group, index);
    const std::optional<Range>& wanted = settings.variables[index].range;
    return variable.range.uses(field->variable) ||
           (tighter != nullptr && tighter->uses(field->variable)) ||
           (wanted && wanted->uses(field->variable));
  };
  const auto is_own = [&](const Field* field) { return field->variable == index; };
  return variable.traits.empty() && std::count_if(fields.begin(), fields.end(), is_own) == 1 &&
         std::none_of(fields.begin(), fields.end(), constrains);
}

/// Whether any value within the variable's bounds will do, whatever else its round holds.
bool is_independent(const Spec& spec, const Settings& settings, const Repeat& repeat, int index) {
  return !spec.variables[index].is_size && has_steady_bounds(spec, settings, repeat, index) &&
         std::none_of(
             spec.conditions.begin(), spec.conditions.end(),
             [&](const Condition& condition) { return condition.expression.uses(index); }) &&
         std::none_of(spec.sums.begin(), spec.sums.end(),
                      [&](const Sum& sum) { return sum.term.uses(index); });
}

/// The edges of the graph's layout. Adds a column for the weights if the layout depends on them and
/// the settings leave them free. The weight is the first value of an edge's line after its ends.
std::vector<gen::Edge> plan_layout(Draft& draft, const Repeat& repeat, const Graph& graph,
                                   int nodes, Int count, std::vector<Column>& columns) {
  const std::vector<const Field*> fields = single_fields(repeat);
  const int weight = fields.size() > 2 ? fields[2]->variable : -1;
  const bool sets_weights =
      weight >= 0 && is_independent(draft.spec, draft.settings, repeat, weight) &&
      !draft.spec.variables[weight].is_text() && !draft.settings.variables[weight].steers() &&
      draft.settings.variables[weight].shape.empty() && !draft.allowed(weight).empty();
  const Interval weights = sets_weights ? draft.allowed(weight) : Interval{1, kMaxCount};
  std::vector<gen::Edge> edges;
  Column column{weight};
  for (const WeightedEdge& edge : make_laid_out_edges(
           draft.random, graph, nodes, count, draft.settings.of(graph.name).shape, weights)) {
    edges.push_back(edge.ends);
    column.units.push_back(edge.weight ? weights.nearest(*edge.weight) : kEndless);
  }
  if (sets_weights) columns.push_back(std::move(column));
  return edges;
}

bool plan_edges(Draft& draft, const Item& item, Int count, std::vector<Column>& columns) {
  const Repeat& repeat = *item.as<Repeat>();
  Graph graph = *repeat.graph;
  const std::optional<Int> nodes = draft.amount(graph.nodes.count);
  if (!nodes) return false;

  const std::string& shape = draft.settings.of(graph.name).shape;
  const bool is_fitted = shape == kFittedShape;

  // A spec may ask for the lower or the higher end first, by a bound or by a condition.
  const auto allows = [&](Int from, Int to) {
    draft.values.of[graph.from] = {graph.nodes.first + from};
    draft.values.of[graph.to] = {graph.nodes.first + to};
    const auto holds = [&](const Condition& condition) {
      const Expression& test = condition.expression;
      return !condition.applies_to(draft.settings.group) || test.variables.size() != 2 ||
             !test.uses(graph.from) || !test.uses(graph.to) || test.uses(Operation::Reaches) ||
             test.holds(draft.values);
    };
    return draft.allowed(graph.to).contains(graph.nodes.first + to) &&
           std::all_of(draft.spec.conditions.begin(), draft.spec.conditions.end(), holds);
  };
  const bool rising = is_fitted || allows(0, 1);
  const bool falling = is_fitted || allows(1, 0);
  if (!is_fitted && !allows(0, 0)) graph.no_loops = true;
  if (rising != falling && graph.directed) graph.acyclic = true;
  if (!possible_edges(graph, *nodes).contains(count)) {
    return draft.unmet(item.place, "no such graph has " + to_string({*nodes}) + " nodes and " +
                                       to_string({count}) + " edges");
  }

  columns = {{graph.from}, {graph.to}};
  const auto node_count = static_cast<int>(*nodes);
  std::vector<gen::Edge> edges;
  if (is_fitted) {
    edges = make_fitted_edges(draft, repeat, node_count, static_cast<std::size_t>(count));
  } else if (std::ranges::count(graph_layouts(graph), shape) > 0) {
    edges = plan_layout(draft, repeat, graph, node_count, count, columns);
  } else {
    edges = make_edges(draft.random, graph, node_count, count, shape);
  }
  if (std::ssize(edges) < count) {
    constexpr std::size_t kWastePerNode = 30;
    draft.can_waste(kWastePerNode * node_count);
    return draft.unmet(item.place, "found only " + std::to_string(edges.size()) + " of " +
                                       to_string({count}) + " edges that keep their conditions");
  }
  for (auto& [from, to] : edges) {
    if (rising != falling && (from < to) != rising) std::swap(from, to);
    columns[0].units.push_back(from + graph.nodes.first);
    columns[1].units.push_back(to + graph.nodes.first);
  }
  if (draft.spec.needs_paths()) draft.values.reaches = path_finder(*repeat.graph, edges);
  return true;
}

bool plan_intervals(Draft& draft, ValueChooser& chooser, const Item& item, Int count,
                    std::vector<Column>& columns) {
  const int left = item.as<Repeat>()->disjoint[0];
  const int right = item.as<Repeat>()->disjoint[1];
  const Interval starts = draft.wanted(left, draft.allowed(left));
  const auto ends_after = [&](Int start) {
    draft.values.of[left] = draft.spec.variables[left].meaning(start);
    return draft.wanted(right, draft.allowed(right));
  };
  const Int shortest = std::max<Int>(0, ends_after(starts.least).least - starts.least);
  const Int last = std::min(ends_after(starts.most).most, starts.most + shortest);
  // Sorted points with ties become disjoint intervals once each is pushed past those before it.
  const Interval squeezed = {starts.least, last - count * (shortest + 1) + 1};
  if (count > 0 && squeezed.empty()) return draft.unmet(item.place, "so many intervals do not fit");
  std::vector<Int> points;
  for (Int index = 0; index < 2 * count; ++index) {
    points.push_back(draw_units(draft.random, chooser.distribution_of(left), squeezed));
  }
  std::sort(points.begin(), points.end());
  columns = {{left}, {right}};
  for (const int index : draft.random.permutation(static_cast<int>(count))) {
    const Int start = points[2 * index] + index * (shortest + 1);
    const Int length = points[2 * index + 1] - points[2 * index] + shortest;
    columns[0].units.push_back(start);
    columns[1].units.push_back(ends_after(start).nearest(start + length));
  }
  return true;
}

bool plan_distinct(Draft& draft, ValueChooser& chooser, const Item& item, Int count,
                   std::vector<Column>& columns) {
  const Repeat& repeat = *item.as<Repeat>();
  std::vector<Interval> sides;
  Int tuples = 1;
  for (const int variable : repeat.distinct) {
    if (!is_independent(draft.spec, draft.settings, repeat, variable)) return true;
    sides.push_back(draft.wanted(variable, draft.allowed(variable)));
    tuples *= std::clamp<Int>(sides.back().most - sides.back().least + 1, 0, kMaxCount);
    tuples = std::min(tuples, 4 * kMaxCount);
  }
  if (tuples < count)
    return draft.unmet(item.place, "there are too few different values for the rounds");
  const auto size = static_cast<std::size_t>(count);
  if (sides.size() == 1 && size > 0) {
    columns.push_back(
        {repeat.distinct[0], chooser.draw_distinct(repeat.distinct[0], size, sides[0])});
    return true;
  }
  // Among many tuples, drawing again after a clash is quick, and leaves the distributions their
  // say.
  if (tuples > 3 * count) return true;
  std::vector<std::int64_t> codes =
      draft.random.distinct(size, 0, static_cast<std::int64_t>(tuples) - 1);
  for (std::size_t index = 0; index < sides.size(); ++index) {
    const auto width = static_cast<std::int64_t>(sides[index].most - sides[index].least + 1);
    columns.push_back({repeat.distinct[index]});
    for (std::int64_t& code : codes) {
      columns.back().units.push_back(sides[index].least + code % width);
      code /= width;
    }
  }
  return true;
}

/// Puts most points that follow a polygon on its outline or beside it, where chance puts none.
void plan_points_near_polygon(Draft& draft, const Repeat& repeat, Int count,
                              std::vector<Column>& columns) {
  const std::vector<const Field*> fields = single_fields(repeat);
  const auto is_coordinate = [&](const Field* field) {
    return !draft.spec.variables[field->variable].is_text() &&
           is_independent(draft.spec, draft.settings, repeat, field->variable);
  };
  if (draft.polygon.empty() || fields.size() != 2 || !std::ranges::all_of(fields, is_coordinate) ||
      draft.random.chance(1, 4)) {
    return;
  }
  Column x{fields[0]->variable};
  Column y{fields[1]->variable};
  const Interval width = draft.wanted(x.variable, draft.allowed(x.variable));
  const Interval height = draft.wanted(y.variable, draft.allowed(y.variable));
  for (Int round = 0; round < count; ++round) {
    const Point point = point_near_outline(draft.random, draft.polygon);
    const bool is_used =
        width.contains(point.x) && height.contains(point.y) && draft.random.chance(5, 6);
    x.units.push_back(is_used ? point.x : kEndless);
    y.units.push_back(is_used ? point.y : kEndless);
  }
  columns = {std::move(x), std::move(y)};
}

/// Lets a list with one value to a line be sorted, as an array may be.
void plan_orders(Draft& draft, ValueChooser& chooser, const Repeat& repeat, Int count,
                 std::vector<Column>& columns) {
  const std::vector<const Field*> fields = single_fields(repeat);
  if (fields.empty() || repeat.end == Repeat::End::Sentinel) return;
  const int variable = fields[0]->variable;
  const Order order = chooser.order_of(variable);
  if (order == Order::Any || !is_independent(draft.spec, draft.settings, repeat, variable)) return;
  const Interval allowed = draft.allowed(*fields[0]);
  Column column{variable};
  for (Int round = 0; round < count; ++round) {
    column.units.push_back(chooser.draw(variable, allowed).value_or(kEndless));
  }
  std::sort(column.units.begin(), column.units.end());
  if (order == Order::Reversed) std::reverse(column.units.begin(), column.units.end());
  columns.push_back(std::move(column));
}

/// Plans the term of a sum that has a least value, if the term is one variable. Chance has to meet
/// any other.
bool plan_sum(Draft& draft, ValueChooser& chooser, const Repeat& repeat, const Sum& sum, Int count,
              std::vector<Column>& columns) {
  const int variable = sum.term.sole_variable();
  const auto is_own = [&](const Column& column) { return column.variable == variable; };
  if (!sum.least || variable < 0 || !draft.spec.variables[variable].words.empty() ||
      !has_steady_bounds(draft.spec, draft.settings, repeat, variable) ||
      std::ranges::any_of(columns, is_own)) {
    return true;
  }
  const Interval allowed = draft.allowed(variable);
  const ListPosition outer = chooser.position();
  std::vector<Value> terms;
  for (Int round = 0; round < count; ++round) {
    chooser.position() = {round, count};
    terms.push_back({chooser.draw(variable, allowed).value_or(allowed.least)});
  }
  chooser.position() = outer;
  const int decimals = draft.spec.variables[variable].decimals;
  const Interval totals = {sum.least->value(draft.values).ceiling(decimals),
                           sum.limit.value(draft.values).floor(decimals)};
  if (!scale_to_sum(terms, draft.wanted(variable, allowed), totals)) {
    return draft.unmet(sum.limit.place, to_string({count}) + " values of " + sum.term.text +
                                            " cannot have the sum that they must have");
  }
  columns.push_back({variable});
  for (const Value& term : terms) columns.back().units.push_back(term.units);
  return true;
}

}  // namespace

std::optional<std::vector<Column>> plan_columns(Draft& draft, ValueChooser& chooser,
                                                const Item& item, Int count) {
  const Repeat& repeat = *item.as<Repeat>();
  if (repeat.sums.empty() && &repeat != draft.spec.cases()) {
    refuse_if_too_long(draft, chooser, single_fields(repeat), count, item.place);
  }
  std::vector<Column> columns;
  plan_points(draft, chooser, repeat, count, columns);
  if (!columns.empty()) return columns;
  if (repeat.graph) {
    if (!plan_edges(draft, item, count, columns)) return std::nullopt;
  } else if (repeat.figures) {
    if (!plan_figures(draft, chooser, item, count, columns)) return std::nullopt;
  } else if (!repeat.disjoint.empty()) {
    if (!plan_intervals(draft, chooser, item, count, columns)) return std::nullopt;
  } else if (!repeat.distinct.empty()) {
    if (!plan_distinct(draft, chooser, item, count, columns)) return std::nullopt;
  } else if (!repeat.relates_rounds() && &repeat != draft.spec.cases()) {
    plan_points_near_polygon(draft, repeat, count, columns);
    if (columns.empty()) plan_orders(draft, chooser, repeat, count, columns);
  }
  for (const int variable : repeat.covers) {
    Column column{variable, std::vector<Int>(static_cast<std::size_t>(count), kEndless)};
    const std::size_t words =
        std::min(draft.spec.variables[variable].words.size(), column.units.size());
    std::iota(column.units.begin(), column.units.begin() + words, 0);
    draft.random.shuffle(column.units);
    if (repeat.distinct.empty() || columns.empty()) columns.push_back(std::move(column));
  }
  for (const int sum : repeat.sums) {
    if (!plan_sum(draft, chooser, repeat, draft.spec.sums[sum], count, columns))
      return std::nullopt;
  }
  return columns;
}

}  // namespace gavel::spec
