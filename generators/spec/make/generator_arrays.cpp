#include "generators/spec/make/generator.hpp"
#include "generators/spec/make/shapes.hpp"

namespace gavel::spec {

Order Generator::order_of(int variable) {
  const std::string& shape = shape_of(variable);
  if (shape == "sorted") return Order::Sorted;
  if (shape == "reversed") return Order::Reversed;
  const std::uint64_t roll = shape.empty() ? random_.below(20) : 2;
  return roll == 0 ? Order::Sorted : roll == 1 ? Order::Reversed : Order::Any;
}

std::vector<Int> Generator::draw_distinct(int variable, std::size_t size, Interval interval) {
  const Mood& mood = mood_of(variable);
  const Aim aim = aim_of(variable);
  const Int width = aim == Aim::Free ? size + mood.spread : size - 1;
  if (aim == Aim::Max || (aim == Aim::Free && mood.style == Style::Large)) {
    interval.least = std::max(interval.least, interval.most - width);
  } else if (aim == Aim::Min || mood.style == Style::Small) {
    const Int start =
        aim == Aim::Min ? interval.least : std::min(-width / 2, interval.most - width);
    interval.least = interval.nearest(start);
    interval.most = interval.nearest(interval.least + width);
  }
  const Int span = interval.most - interval.least;
  const Int stride = span / INT64_MAX + 1;
  std::vector<Int> chosen;
  for (const std::int64_t step :
       random_.distinct(size, 0, static_cast<std::int64_t>(span / stride))) {
    chosen.push_back(interval.least + step * stride);
  }
  return chosen;
}

bool Generator::draw_elements(const Field& field, std::size_t size, std::vector<Value>& elements) {
  const Variable& variable = spec_.variables[field.variable];
  if (field.parents) {
    const auto parents =
        make_parents(random_, static_cast<int>(size) + 1, settings_.of("tree").shape);
    for (const gen::Edge& edge : gen::edges_of(parents)) {
      elements.push_back({edge.first + field.numbering->first});
    }
    return true;
  }
  if (size == 0) return true;
  const Interval allowed = spec_.allowed(field, settings_.group, values_);
  const auto too_few = [&] {
    return unmet(field.size->place, variable.name + " has too few different values");
  };
  if (field.distinct && !variable.is_text() && variable.traits.empty()) {
    const Interval interval = wanted(field.variable, allowed);
    if (interval.most - interval.least + 1 < Int{size}) return too_few();
    for (const Int units : draw_distinct(field.variable, size, interval))
      elements.push_back({units});
    return true;
  }

  std::set<std::pair<Int, std::string>> seen;
  Int bytes = 0;
  for (int misses = 0; elements.size() < size;) {
    std::optional<Int> units = draw(field.variable, allowed);
    if (!units) return false;
    if (misses > 8) {
      const Interval interval = wanted(field.variable, allowed);
      units = snap(variable, interval, draw_uniform(random_, interval)).value_or(*units);
    }
    Value value = finish_value(field.variable, *units);
    if (field.distinct && !seen.emplace(value.units, value.text).second) {
      if (!can_waste(0) || ++misses > 1000) return too_few();
      unsettle(Line{{field}}, misses);
      continue;
    }
    misses = 0;
    if (variable.is_text()) limit_output(bytes += value.units, variable.place);
    elements.push_back(std::move(value));
  }
  return true;
}

/// Scales the elements towards one end of their range until their sum is in its own.
bool Generator::meet_sum(const Field& field, std::vector<Value>& elements) {
  const Interval each = wanted(field.variable, spec_.allowed(field, settings_.group, values_));
  const Interval sums = field.sum->interval(values_, spec_.variables[field.variable].decimals);
  const Number count{std::ssize(elements)};
  const Interval possible =
      sums.within({(count * Number{each.least}).units, (count * Number{each.most}).units});
  if (possible.empty()) return unmet(field.sum->place, "no array has the sum " + field.sum->text);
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

std::optional<std::vector<Value>> Generator::draw_array(const Field& field) {
  const Variable& variable = spec_.variables[field.variable];
  const std::optional<Int> count = amount(*field.size);
  if (!count) return std::nullopt;
  limit_output(2 * *count, field.size->place);
  const auto size = static_cast<std::size_t>(*count);
  std::vector<Value> elements;
  elements.reserve(size);
  if (!draw_elements(field, size, elements)) return std::nullopt;
  if (field.sum && !meet_sum(field, elements)) return std::nullopt;

  const Order order =
      field.order == Order::Any && !field.parents ? order_of(field.variable) : field.order;
  if (order != Order::Any) {
    std::sort(elements.begin(), elements.end(), [&](const Value& left, const Value& right) {
      return left.precedes(right, variable);
    });
  }
  if (order == Order::Reversed) std::reverse(elements.begin(), elements.end());

  if (field.diagonal) elements[round_].units = field.diagonal->floor(variable.decimals);
  if (field.symmetric) {
    matrix_.resize(round_ * size);
    for (std::size_t row = 0; row < round_; ++row)
      elements[row].units = matrix_[row * size + round_];
    for (const Value& element : elements) matrix_.push_back(element.units);
  }
  return elements;
}

}  // namespace gavel::spec
