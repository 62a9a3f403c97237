#include "generators/spec/make/generator.hpp"

namespace gavel::spec {

bool Generator::write_line(const Item& item) {
  std::vector<Slot> slots;
  for (const Field& field : item.as<Line>()->fields) {
    if (field.variable >= 0 && !field.size) slots.push_back({&field});
  }
  if (!settle(item, slots)) return false;
  for (const int sum : item.sums) totals_[sum] = totals_[sum] + spec_.sums[sum].term.value(values_);

  bool first = true;
  const auto separate = [&] {
    if (!std::exchange(first, false)) text_ += ' ';
  };
  auto slot = slots.begin();
  for (const Field& field : item.as<Line>()->fields) {
    if (field.variable < 0) {
      separate();
      text_ += field.literal;
      continue;
    }
    const Variable& variable = spec_.variables[field.variable];
    if (!field.size) {
      values_.of[field.variable] = variable.meaning(slot->units);
      latest_[field.variable] = finish_value(field.variable, (slot++)->units);
      separate();
      append(text_, latest_[field.variable], variable);
      continue;
    }
    const auto elements = draw_array(field);
    if (!elements) return false;
    for (const Value& element : *elements) {
      separate();
      append(text_, element, variable);
    }
  }
  text_ += '\n';
  return true;
}

Value Generator::finish_value(int variable, Int units) {
  const Variable& declared = spec_.variables[variable];
  if (!declared.is_text()) return {units};
  limit_output(units, declared.place);
  const Mood& mood = mood_of(variable);
  return draw_text(random_, declared, units, mood, mood.salt == 0 ? "uniform" : shape_of(variable));
}

/// Chooses the line's single values so that its conditions hold.
bool Generator::settle(const Item& item, std::vector<Slot>& slots) {
  constexpr int kTries = 24;
  constexpr int kNearTries = 12;
  const auto is_free = [&](const Slot& slot) {
    return aim_of(slot.field->variable) == Aim::Free && !forced_[slot.field->variable];
  };
  const Int scale = scale_;
  // Values that `all_values` sends to one end may have to differ: they first spread out near it.
  const bool follows_wish = std::any_of(slots.begin(), slots.end(), [&](const Slot& slot) {
    return follows_all_values(slot.field->variable);
  });
  for (int attempt = follows_wish ? -kNearTries : 0; attempt < kTries; ++attempt) {
    scale_ = scale;
    const Int leeway = attempt < 0 ? (Int{1} << (kNearTries + attempt)) - 1 : 0;
    if (draw_slots(item, slots, leeway)) {
      if (conditions_hold(item)) return true;
      // Chance has had its turn: move one value, a free one if that will do.
      if (attempt < 0 || attempt % 6 == 5 || std::none_of(slots.begin(), slots.end(), is_free)) {
        for (const bool free_ones : {true, false}) {
          for (std::size_t index = slots.size(); index-- > 0;) {
            if (is_free(slots[index]) == free_ones && repair(item, slots, index)) return true;
          }
        }
      }
    }
    if (!can_waste(0)) break;
    unsettle(*item.as<Line>(), attempt);
  }
  return false;
}

bool Generator::draw_slots(const Item& item, std::vector<Slot>& slots, Int leeway) {
  for (Slot& slot : slots) {
    const int index = slot.field->variable;
    const Variable& variable = spec_.variables[index];
    Interval allowed = spec_.allowed(*slot.field, settings_.group, values_);
    for (const int sum : item.sums) {
      if (spec_.sums[sum].term.sole_variable() != index || !variable.words.empty()) continue;
      const Int left = (allowances_[sum] - totals_[sum]).floor(variable.decimals);
      allowed.most = std::min(allowed.most, std::max(left, allowed.least));
    }
    std::optional<Int> units = forced_[index] ? forced_[index] : draw(index, allowed);
    if (units && leeway > 0 && follows_all_values(index)) {
      const Interval near = allowed.within({*units - leeway, *units + leeway});
      units = snap(variable, allowed, draw_uniform(random_, near));
    }
    if (!units) return false;
    if (!allowed.contains(*units)) {
      return unmet(variable.place, "no value of " + variable.name + " keeps its bounds");
    }
    slot.units = *units;
    values_.of[index] = variable.meaning(*units);
    drawn_[index] = true;
    if (variable.is_size && index != case_counter_) {
      scale_ = std::max(scale_, std::min(*units, kMaxCount));
    }
  }
  return true;
}

/// Sets one slot, and moves the later ones only as far as their bounds demand.
bool Generator::holds_with(const Item& item, std::vector<Slot>& slots, std::size_t index,
                           Int units) {
  slots[index].units = units;
  for (Slot& slot : slots) {
    const int variable = slot.field->variable;
    const Interval allowed = wanted(variable, spec_.allowed(*slot.field, settings_.group, values_));
    const std::optional<Int> kept = snap(spec_.variables[variable], allowed, slot.units);
    if (!kept || forced_[variable].value_or(*kept) != *kept) return false;
    slot.units = *kept;
    values_.of[variable] = spec_.variables[variable].meaning(*kept);
  }
  return conditions_hold(item);
}

/// Looks for the value of one slot, nearest to its present one, with which the conditions hold.
bool Generator::repair(const Item& item, std::vector<Slot>& slots, std::size_t index) {
  const int variable = slots[index].field->variable;
  if (forced_[variable]) return false;
  const std::vector<Slot> before = slots;
  const auto holds_at = [&](Int units) {
    slots = before;
    return holds_with(item, slots, index, units);
  };
  Int bad = before[index].units;
  holds_at(bad);
  const Interval interval =
      wanted(variable, spec_.allowed(*slots[index].field, settings_.group, values_));
  for (Int good : {bad - 1, bad + 1, interval.nearest(0), interval.least, interval.most}) {
    if (!interval.contains(good) || !holds_at(good)) continue;
    while (magnitude(good - bad) > 1) {
      const Int middle = bad + (good - bad) / 2;
      (holds_at(middle) ? good : bad) = middle;
    }
    return holds_at(good);
  }
  slots = before;
  if (solve(item, slots, index, interval)) return true;
  // A product of sizes may need several of them to give way.
  return holds_at(spec_.variables[variable].is_size ? interval.least : bad);
}

/// Bisects for a root of one of the line's equations.
bool Generator::solve(const Item& item, std::vector<Slot>& slots, std::size_t index,
                      Interval interval) {
  for (const int condition : item.conditions) {
    const Expression& equation = spec_.conditions[condition].expression;
    const Term& root = equation.terms.back();
    if (root.operation != Operation::Equal || !equation.uses(slots[index].field->variable))
      continue;
    const auto is_below = [&] {
      return equation.value_of(root.left, values_) < equation.value_of(root.right, values_);
    };
    try {
      if (holds_with(item, slots, index, interval.least)) return true;
      const bool below_at_least = is_below();
      for (Interval rest = interval; !rest.empty();) {
        const Int middle = rest.least + (rest.most - rest.least) / 2;
        if (holds_with(item, slots, index, middle)) return true;
        rest = is_below() == below_at_least ? Interval{middle + 1, rest.most}
                                            : Interval{rest.least, middle - 1};
      }
    } catch (const SpecError& error) {
      unmet(error.place(), error.what());
    }
  }
  return false;
}

}  // namespace gavel::spec
