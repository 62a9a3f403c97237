#include "generators/spec/make/arrays.hpp"

#include <set>

#include "generators/spec/make/shapes.hpp"

namespace gavel::spec {
namespace {

bool draw_elements(Draft& draft, ValueChooser& chooser, const Field& field, std::size_t size,
                   std::vector<Value>& elements) {
  const Variable& variable = draft.spec.variables[field.variable];
  if (field.parents) {
    const auto parents =
        make_parents(draft.random, static_cast<int>(size) + 1, draft.settings.of("tree").shape);
    for (const gen::Edge& edge : gen::edges_of(parents)) {
      elements.push_back({edge.first + field.numbering->first});
    }
    return true;
  }
  if (size == 0) return true;
  const Interval allowed = draft.allowed(field);
  const auto too_few = [&] {
    return draft.unmet(field.size->place, variable.name + " has too few different values");
  };
  if (field.distinct && !variable.is_text() && variable.traits.empty()) {
    const Interval interval = draft.wanted(field.variable, allowed);
    if (interval.most - interval.least + 1 < Int{size}) return too_few();
    for (const Int units : chooser.draw_distinct(field.variable, size, interval))
      elements.push_back({units});
    return true;
  }

  std::set<std::pair<Int, std::string>> seen;
  Int bytes = 0;
  for (int misses = 0; elements.size() < size;) {
    chooser.position() = {std::ssize(elements), Int{size}};
    std::optional<Int> units = chooser.draw(field.variable, allowed);
    if (!units) return false;
    if (misses > 8) {
      const Interval interval = draft.wanted(field.variable, allowed);
      units = snap(variable, interval, draw_uniform(draft.random, interval)).value_or(*units);
    }
    Value value = chooser.finish_value(field.variable, *units);
    if (field.distinct && !seen.emplace(value.units, value.text).second) {
      if (!draft.can_waste(0) || ++misses > 1000) return too_few();
      chooser.loosen(Line{{field}}, misses);
      continue;
    }
    misses = 0;
    chooser.resume_shapes();
    if (variable.is_text()) draft.limit_output(bytes += value.units, variable.place);
    elements.push_back(std::move(value));
  }
  return true;
}

bool meet_sum(Draft& draft, const Field& field, std::vector<Value>& elements) {
  const Interval each = draft.wanted(field.variable, draft.allowed(field));
  const Interval sums =
      field.sum->interval(draft.values, draft.spec.variables[field.variable].decimals);
  return scale_to_sum(elements, each, sums) ||
         draft.unmet(field.sum->place, "no array has the sum " + field.sum->text);
}

}  // namespace

bool scale_to_sum(std::vector<Value>& elements, const Interval& each, const Interval& sums) {
  const Number count{std::ssize(elements)};
  const Interval possible =
      sums.within({(count * Number{each.least}).units, (count * Number{each.most}).units});
  if (possible.empty()) return false;
  Int total = 0;
  for (const Value& element : elements) total += element.units;
  const Int target = possible.nearest(total);
  if (total == target) return true;

  const Int end = total > target ? each.least : each.most;
  const Int kept = magnitude(target - count.units * end);
  const Int divisor = kept == 0 ? kEndless : magnitude(total - count.units * end) / kept + 1;
  Int missing = target;
  for (Value& element : elements) {
    element.units = end + (element.units - end) / divisor;
    missing -= element.units;
  }
  // First an even share each, then whatever those at a bound could not take.
  for (const bool even : {true, false}) {
    Int left = count.units;
    for (Value& element : elements) {
      const Int moved = each.nearest(element.units + missing / (even ? left-- : 1));
      missing -= moved - std::exchange(element.units, moved);
    }
  }
  return true;
}

void refuse_if_too_long(const Draft& draft, const ValueChooser& chooser,
                        const std::vector<const Field*>& fields, Int count, Place place) {
  constexpr Int kLongList = 4'000'000;
  constexpr int kSamples = 1000;
  if (count < kLongList) return;
  Draft trial = draft.without_text();
  ValueChooser sampler(trial, chooser);
  std::string sample;
  for (int index = 0; index < kSamples; ++index) {
    sampler.position() = {count * index / kSamples, count};
    for (const Field* field : fields) {
      const Variable& variable = draft.spec.variables[field->variable];
      const Interval allowed = trial.allowed(*field);
      if (allowed.empty() || variable.is_text()) continue;
      const Int units = field->numbering || field->distinct
                            ? allowed.nearest(count * index / kSamples)
                            : sampler.draw(field->variable, allowed).value_or(allowed.least);
      trial.values.of[field->variable] = variable.meaning(units);
      append(sample, Value{units}, variable);
      sample += ' ';
    }
  }
  // The margin keeps an input just under the limit from being refused by chance.
  draft.limit_output(count * std::ssize(sample) / kSamples * 9 / 10, place);
}

std::optional<std::vector<Value>> draw_array(Draft& draft, ValueChooser& chooser,
                                             const Field& field) {
  const Variable& variable = draft.spec.variables[field.variable];
  const std::optional<Int> count = draft.amount(*field.size);
  if (!count) return std::nullopt;
  draft.limit_output(2 * *count, field.size->place);
  refuse_if_too_long(draft, chooser, {&field}, *count, field.size->place);
  const auto size = static_cast<std::size_t>(*count);
  std::vector<Value> elements;
  elements.reserve(size);
  const ListPosition outer = chooser.position();
  const bool drawn = draw_elements(draft, chooser, field, size, elements);
  chooser.position() = outer;
  if (!drawn) return std::nullopt;
  if (field.sum && !meet_sum(draft, field, elements)) return std::nullopt;

  const Order order =
      field.order == Order::Any && !field.parents ? chooser.order_of(field.variable) : field.order;
  if (order != Order::Any) {
    std::sort(elements.begin(), elements.end(), [&](const Value& left, const Value& right) {
      return left.precedes(right, variable);
    });
  }
  if (order == Order::Reversed) std::reverse(elements.begin(), elements.end());
  return elements;
}

}  // namespace gavel::spec
