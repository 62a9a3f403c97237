#include "generators/spec/make/line_solver.hpp"

namespace gavel::spec {
namespace {

class LineSolver {
 public:
  LineSolver(Draft& draft, ValueChooser& chooser, const Item& item)
      : draft_(draft), chooser_(chooser), item_(item) {
    for (const Field& field : item.as<Line>()->fields) {
      if (field.variable >= 0 && !field.size) singles_.push_back({&field});
    }
  }

  bool settle();
  std::vector<SingleValue> take() { return std::move(singles_); }

 private:
  /// `leeway` is how far a value may stray from the end that `all_values` asks for.
  bool draw_all(Int leeway);
  bool holds_with(std::size_t index, Int units);
  bool repair(std::size_t index);
  bool solve_equation(std::size_t index, Interval interval);

  Draft& draft_;
  ValueChooser& chooser_;
  const Item& item_;
  std::vector<SingleValue> singles_;
};

bool LineSolver::settle() {
  constexpr int kTries = 24;
  constexpr int kNearTries = 12;
  const auto is_free = [&](const SingleValue& single) {
    return chooser_.aim_of(single.field->variable) == Aim::Free &&
           !chooser_.planned(single.field->variable);
  };
  const Int scale = chooser_.scale();
  // Values that `all_values` sends to one end may have to differ: they first spread out near it.
  const bool follows_wish =
      std::any_of(singles_.begin(), singles_.end(), [&](const SingleValue& single) {
        return chooser_.follows_all_values(single.field->variable);
      });
  for (int attempt = follows_wish ? -kNearTries : 0; attempt < kTries; ++attempt) {
    chooser_.reset_scale(scale);
    const Int leeway = attempt < 0 ? (Int{1} << (kNearTries + attempt)) - 1 : 0;
    if (draw_all(leeway)) {
      if (draft_.conditions_hold(item_)) return true;
      // Chance has had its turn: move one value, a free one if that will do.
      if (attempt < 0 || attempt % 6 == 5 ||
          std::none_of(singles_.begin(), singles_.end(), is_free)) {
        for (const bool free_ones : {true, false}) {
          for (std::size_t index = singles_.size(); index-- > 0;) {
            if (is_free(singles_[index]) == free_ones && repair(index)) return true;
          }
        }
      }
    }
    if (!draft_.can_waste(0)) break;
    chooser_.loosen(*item_.as<Line>(), attempt);
  }
  return false;
}

bool LineSolver::draw_all(Int leeway) {
  for (SingleValue& single : singles_) {
    const int index = single.field->variable;
    const Variable& variable = draft_.spec.variables[index];
    Interval allowed = draft_.allowed(*single.field);
    for (const int sum : item_.sums) {
      if (draft_.spec.sums[sum].term.sole_variable() != index || !variable.words.empty()) continue;
      const Int left = (draft_.allowances[sum] - draft_.totals[sum]).floor(variable.decimals);
      allowed.most = std::min(allowed.most, std::max(left, allowed.least));
    }
    std::optional<Int> units =
        chooser_.planned(index) ? chooser_.planned(index) : chooser_.draw(index, allowed);
    if (units && leeway > 0 && chooser_.follows_all_values(index)) {
      const Interval near = allowed.within({*units - leeway, *units + leeway});
      units = snap(variable, allowed, draw_uniform(draft_.random, near));
    }
    if (!units) return false;
    if (!allowed.contains(*units)) {
      return draft_.unmet(variable.place, "no value of " + variable.name + " keeps its bounds");
    }
    single.units = *units;
    draft_.values.of[index] = variable.meaning(*units);
    chooser_.mark_drawn(index, *units);
  }
  return true;
}

/// Sets one value, and moves the later ones only as far as their bounds demand.
bool LineSolver::holds_with(std::size_t index, Int units) {
  singles_[index].units = units;
  for (SingleValue& single : singles_) {
    const int variable = single.field->variable;
    const Interval allowed = draft_.wanted(variable, draft_.allowed(*single.field));
    const std::optional<Int> kept = snap(draft_.spec.variables[variable], allowed, single.units);
    if (!kept || chooser_.planned(variable).value_or(*kept) != *kept) return false;
    single.units = *kept;
    draft_.values.of[variable] = draft_.spec.variables[variable].meaning(*kept);
  }
  return draft_.conditions_hold(item_);
}

/// Looks for the value of one value, nearest to its present one, with which the conditions hold.
bool LineSolver::repair(std::size_t index) {
  const int variable = singles_[index].field->variable;
  if (chooser_.planned(variable)) return false;
  const std::vector<SingleValue> before = singles_;
  const auto holds_at = [&](Int units) {
    singles_ = before;
    return holds_with(index, units);
  };
  Int bad = before[index].units;
  holds_at(bad);
  const Interval interval = draft_.wanted(variable, draft_.allowed(*singles_[index].field));
  for (Int good : {bad - 1, bad + 1, interval.nearest(0), interval.least, interval.most}) {
    if (!interval.contains(good) || !holds_at(good)) continue;
    while (magnitude(good - bad) > 1) {
      const Int middle = bad + (good - bad) / 2;
      (holds_at(middle) ? good : bad) = middle;
    }
    return holds_at(good);
  }
  singles_ = before;
  if (solve_equation(index, interval)) return true;
  // A product of sizes may need several of them to give way.
  return holds_at(draft_.spec.variables[variable].is_size ? interval.least : bad);
}

/// Bisects for a root of one of the line's equations.
bool LineSolver::solve_equation(std::size_t index, Interval interval) {
  std::vector<const Expression*> conditions;
  for (const int condition : item_.conditions) {
    conditions.push_back(&draft_.spec.conditions[condition].expression);
  }
  if (const Expression* required = draft_.required_of(item_)) conditions.push_back(required);
  for (const Expression* condition : conditions) {
    const Expression& equation = *condition;
    const Term& root = equation.terms.back();
    if (root.operation != Operation::Equal || !equation.uses(singles_[index].field->variable))
      continue;
    const auto is_below = [&] {
      return equation.value_of(root.left, draft_.values) <
             equation.value_of(root.right, draft_.values);
    };
    try {
      if (holds_with(index, interval.least)) return true;
      const bool below_at_least = is_below();
      for (Interval rest = interval; !rest.empty();) {
        const Int middle = rest.least + (rest.most - rest.least) / 2;
        if (holds_with(index, middle)) return true;
        rest = is_below() == below_at_least ? Interval{middle + 1, rest.most}
                                            : Interval{rest.least, middle - 1};
      }
    } catch (const SpecError& error) {
      draft_.unmet(error.place(), error.what());
    }
  }
  return false;
}

}  // namespace

std::optional<std::vector<SingleValue>> solve_line(Draft& draft, ValueChooser& chooser,
                                                   const Item& item) {
  LineSolver solver(draft, chooser, item);
  if (!solver.settle()) return std::nullopt;
  return solver.take();
}

}  // namespace gavel::spec
