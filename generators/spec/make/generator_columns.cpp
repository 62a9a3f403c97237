#include "generators/spec/make/generator.hpp"
#include "generators/spec/make/shapes.hpp"

// Some rules span the rounds of a repeat, and chance would not meet them. The variables that they
// concern get all their values beforehand, as columns; `kEndless` leaves one round's value free.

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

/// Whether any value within the variable's bounds will do, whatever else its round holds.
bool is_independent(const Spec& spec, const Settings& settings, const Repeat& repeat, int index) {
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
  return !variable.is_size && variable.traits.empty() &&
         std::count_if(fields.begin(), fields.end(), is_own) == 1 &&
         std::none_of(fields.begin(), fields.end(), constrains) &&
         std::none_of(
             spec.conditions.begin(), spec.conditions.end(),
             [&](const Condition& condition) { return condition.expression.uses(index); }) &&
         std::none_of(spec.sums.begin(), spec.sums.end(),
                      [&](const Sum& sum) { return sum.term.uses(index); });
}

}  // namespace

std::optional<std::vector<Generator::Column>> Generator::plan_columns(const Item& item, Int count) {
  const Repeat& repeat = *item.as<Repeat>();
  std::vector<Column> columns;
  if (repeat.graph) {
    if (!plan_edges(item, count, columns)) return std::nullopt;
  } else if (!repeat.disjoint.empty()) {
    if (!plan_intervals(item, count, columns)) return std::nullopt;
  } else if (!repeat.distinct.empty()) {
    if (!plan_distinct(item, count, columns)) return std::nullopt;
  } else if (!repeat.relates_rounds() && &repeat != spec_.cases()) {
    plan_orders(repeat, count, columns);
  }
  for (const int variable : repeat.covers) {
    Column column{variable, std::vector<Int>(static_cast<std::size_t>(count), kEndless)};
    const std::size_t words = std::min(spec_.variables[variable].words.size(), column.units.size());
    std::iota(column.units.begin(), column.units.begin() + words, 0);
    random_.shuffle(column.units);
    if (repeat.distinct.empty() || columns.empty()) columns.push_back(std::move(column));
  }
  return columns;
}

bool Generator::plan_edges(const Item& item, Int count, std::vector<Column>& columns) {
  const Repeat& repeat = *item.as<Repeat>();
  Graph graph = *repeat.graph;
  const std::optional<Int> nodes = amount(graph.nodes.count);
  if (!nodes) return false;

  // A spec may ask for the lower or the higher end first, by a bound or by a condition.
  const auto allows = [&](Int from, Int to) {
    values_.of[graph.from] = {graph.nodes.first + from};
    values_.of[graph.to] = {graph.nodes.first + to};
    const auto holds = [&](const Condition& condition) {
      const Expression& test = condition.expression;
      return !condition.applies_to(settings_.group) || test.variables.size() != 2 ||
             !test.uses(graph.from) || !test.uses(graph.to) || test.uses(Operation::Reaches) ||
             test.holds(values_);
    };
    return spec_.allowed(graph.to, settings_.group, values_).contains(graph.nodes.first + to) &&
           std::all_of(spec_.conditions.begin(), spec_.conditions.end(), holds);
  };
  const bool rising = allows(0, 1);
  const bool falling = allows(1, 0);
  if (!allows(0, 0)) graph.no_loops = true;
  if (rising != falling && graph.directed) graph.acyclic = true;
  if (!possible_edges(graph, *nodes).contains(count)) {
    return unmet(item.place, "no such graph has " + to_string({*nodes}) + " nodes and " +
                                 to_string({count}) + " edges");
  }

  std::vector<gen::Edge> edges =
      make_edges(random_, graph, static_cast<int>(*nodes), count, settings_.of(graph.name).shape);
  columns = {{graph.from}, {graph.to}};
  for (auto& [from, to] : edges) {
    if (rising != falling && (from < to) != rising) std::swap(from, to);
    columns[0].units.push_back(from + graph.nodes.first);
    columns[1].units.push_back(to + graph.nodes.first);
  }
  if (spec_.needs_paths()) values_.reaches = path_finder(*repeat.graph, edges);
  return true;
}

bool Generator::plan_intervals(const Item& item, Int count, std::vector<Column>& columns) {
  const int left = item.as<Repeat>()->disjoint[0];
  const int right = item.as<Repeat>()->disjoint[1];
  const Interval starts = wanted(left, spec_.allowed(left, settings_.group, values_));
  const auto ends_after = [&](Int start) {
    values_.of[left] = spec_.variables[left].meaning(start);
    return wanted(right, spec_.allowed(right, settings_.group, values_));
  };
  const Int shortest = std::max<Int>(0, ends_after(starts.least).least - starts.least);
  const Int last = std::min(ends_after(starts.most).most, starts.most + shortest);
  // Sorted points with ties become disjoint intervals once each is pushed past those before it.
  const Interval squeezed = {starts.least, last - count * (shortest + 1) + 1};
  if (count > 0 && squeezed.empty()) return unmet(item.place, "so many intervals do not fit");
  std::vector<Int> points;
  for (Int index = 0; index < 2 * count; ++index) {
    points.push_back(draw_units(random_, mood_of(left), squeezed));
  }
  std::sort(points.begin(), points.end());
  columns = {{left}, {right}};
  for (const int index : random_.permutation(static_cast<int>(count))) {
    const Int start = points[2 * index] + index * (shortest + 1);
    const Int length = points[2 * index + 1] - points[2 * index] + shortest;
    columns[0].units.push_back(start);
    columns[1].units.push_back(ends_after(start).nearest(start + length));
  }
  return true;
}

bool Generator::plan_distinct(const Item& item, Int count, std::vector<Column>& columns) {
  const Repeat& repeat = *item.as<Repeat>();
  std::vector<Interval> sides;
  Int tuples = 1;
  for (const int variable : repeat.distinct) {
    if (!is_independent(spec_, settings_, repeat, variable)) return true;
    sides.push_back(wanted(variable, spec_.allowed(variable, settings_.group, values_)));
    tuples *= std::clamp<Int>(sides.back().most - sides.back().least + 1, 0, kMaxCount);
    tuples = std::min(tuples, 4 * kMaxCount);
  }
  if (tuples < count) return unmet(item.place, "there are too few different values for the rounds");
  const auto size = static_cast<std::size_t>(count);
  if (sides.size() == 1 && size > 0) {
    columns.push_back({repeat.distinct[0], draw_distinct(repeat.distinct[0], size, sides[0])});
    return true;
  }
  // Among many tuples, drawing again after a clash is quick, and leaves the moods their say.
  if (tuples > 3 * count) return true;
  std::vector<std::int64_t> codes =
      random_.distinct(size, 0, static_cast<std::int64_t>(tuples) - 1);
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

/// Lets a list with one value to a line be sorted, as an array may be.
void Generator::plan_orders(const Repeat& repeat, Int count, std::vector<Column>& columns) {
  const std::vector<const Field*> fields = single_fields(repeat);
  if (fields.empty() || repeat.end == Repeat::End::Sentinel) return;
  const int variable = fields[0]->variable;
  const Order order = order_of(variable);
  if (order == Order::Any || !is_independent(spec_, settings_, repeat, variable)) return;
  const Interval allowed = spec_.allowed(*fields[0], settings_.group, values_);
  Column column{variable};
  for (Int round = 0; round < count; ++round) {
    column.units.push_back(draw(variable, allowed).value_or(kEndless));
  }
  std::sort(column.units.begin(), column.units.end());
  if (order == Order::Reversed) std::reverse(column.units.begin(), column.units.end());
  columns.push_back(std::move(column));
}

}  // namespace gavel::spec
