#include "generators/spec/make/value_chooser.hpp"

#include "generators/spec/check/relations.hpp"

namespace gavel::spec {
namespace {

/// After this many failed attempts at the whole input, `all_sizes` and `all_values` are dropped.
constexpr int kWishAttempts = 8;
/// After this many, `min` and `max` are only approached.
constexpr int kExactAttempts = 16;

}  // namespace

ValueChooser::ValueChooser(Draft& draft, const Request& request)
    : draft_(&draft),
      size_(std::clamp<Int>(request.size, 0, kMaxCount)),
      sizes_(draft, size_),
      case_salt_(request.seed) {
  for (int variable = 0; variable < std::ssize(draft.spec.variables); ++variable) {
    const bool is_text = draft.spec.variables[variable].is_text();
    number_shapes_.push_back(is_text ? nullptr : find_number_shape(shape_of(variable)));
  }
}

void ValueChooser::restart() {
  begin_case();
  planned_.assign(draft_->spec.variables.size(), std::nullopt);
  // A brute force is often as slow on a large value as on a large size.
  small_values_ = size_ > 0 && draft_->attempt == 0 && (size_ <= 2 || draft_->random.chance(1, 2));
  sizes_.fit(draft_->spec.items, kUsualWeight);
}

void ValueChooser::begin_case() {
  scale_ = 0;
  case_salt_ = gen::Random(case_salt_).next();
  position_ = {};
  distributions_.assign(draft_->spec.variables.size(), std::nullopt);
  sizes_.begin_case();
}

void ValueChooser::mark_drawn(int variable, Int units) {
  sizes_.mark_drawn(variable);
  if (draft_->spec.variables[variable].is_size && variable != sizes_.case_counter()) {
    scale_ = std::max(scale_, std::min(units, kMaxCount));
  }
}

Aim ValueChooser::aim_of(int variable) const {
  const Setting& own = draft_->settings.variables[variable];
  const Variable& declared = draft_->spec.variables[variable];
  if (own.steers()) return own.aim;
  if (draft_->attempt >= kWishAttempts) return Aim::Free;
  if (declared.is_size) return draft_->settings.all_sizes.aim;
  const bool loosened = distributions_[variable] && distributions_[variable]->salt == 0;
  return own.shape.empty() && !loosened ? draft_->settings.all_values.aim : Aim::Free;
}

bool ValueChooser::follows_all_values(int variable) const {
  return aim_of(variable) != Aim::Free && !planned_[variable] &&
         !draft_->spec.variables[variable].is_size &&
         !draft_->settings.variables[variable].steers();
}

const std::string& ValueChooser::shape_of(int variable) const {
  const std::string& own = draft_->settings.variables[variable].shape;
  return own.empty() && !draft_->spec.variables[variable].is_size
             ? draft_->settings.all_values.shape
             : own;
}

Distribution& ValueChooser::distribution_of(int variable) {
  std::optional<Distribution>& distribution = distributions_[variable];
  if (!distribution) {
    const Int scale = scale_ > 0 ? scale_ : size_ > 0 ? size_ : 30;
    distribution =
        draw_distribution(draft_->random, draft_->spec.variables[variable], scale, small_values_);
    distribution->style = style_named(shape_of(variable)).value_or(distribution->style);
  }
  return *distribution;
}

void ValueChooser::loosen(const Line& line, int attempt) {
  if (attempt < 3) return;
  for (const Field& field : line.fields) {
    if (field.variable < 0) continue;
    // One variable's shape may be what helps, such as small radii for circles that must not meet.
    std::erase(set_aside_, field.variable);
    if (has_number_shape(field.variable) && draft_->random.chance(1, 2)) {
      set_aside_.push_back(field.variable);
    }
    Distribution& distribution = distribution_of(field.variable);
    if (attempt % 4 == 2) {
      distribution = draw_distribution(draft_->random, draft_->spec.variables[field.variable],
                                       std::max<Int>(scale_, 3), false);
    } else if (distribution.style != Style::Small && distribution.style != Style::Large) {
      distribution.style = Style::Uniform;
    }
    distribution.spread = std::min(kMaxCount * kMaxCount, 2 * distribution.spread);
    // No salt gives uniform strings, and frees the variable from `all_values`.
    distribution.salt = 0;
  }
}

void ValueChooser::loosen(const std::vector<Item>& items, int attempt) {
  for_each_item(items, [&](const Item& item) {
    if (const Line* line = item.as<Line>()) loosen(*line, attempt);
  });
}

std::optional<Int> ValueChooser::draw(int variable, const Interval& allowed) {
  const Variable& declared = draft_->spec.variables[variable];
  const Interval interval = draft_->wanted(variable, allowed);
  std::optional<Int> units;
  if (!interval.empty()) {
    const Aim aim = aim_of(variable);
    if (declared.is_size && declared.decimals == 0) {
      units = draw_size(variable, interval);
    } else if (aim == Aim::Free) {
      units = draw_free(variable, interval);
    } else {
      units = aim == Aim::Min ? interval.least : interval.most;
    }
    if (aim != Aim::Free && draft_->attempt >= kExactAttempts) {
      const Int gap = draw_skewed(draft_->random, {0, interval.most - interval.least});
      units = interval.nearest(*units + (aim == Aim::Min ? gap : -gap));
    }
    if (!declared.traits.empty()) units = snap(declared, interval, *units);
  }
  if (!units) {
    const auto& range = draft_->settings.variables[variable].range;
    draft_->unmet(declared.place, "no value of " + declared.name + " keeps its bounds" +
                                      (range ? " and the setting " + range->text : ""));
  }
  return units;
}

Int ValueChooser::draw_free(int variable, const Interval& interval) {
  const NumberShape* shape = number_shapes_[variable];
  if (shape == nullptr || (shape->needs_list && position_.count == 1) ||
      std::ranges::count(set_aside_, variable) > 0) {
    return draw_units(draft_->random, distribution_of(variable), interval);
  }
  const Int one = power_of_ten(draft_->spec.variables[variable].decimals);
  return interval.nearest(shape->make({draft_->random, interval, position_, one, case_salt_}));
}

Int ValueChooser::draw_size(int variable, Interval interval) {
  const Aim aim = aim_of(variable);
  interval = sizes_.narrow(variable, interval, aim);
  if (aim != Aim::Free) return aim == Aim::Min ? interval.least : interval.most;
  const bool is_text = draft_->spec.variables[variable].is_text();
  if (has_number_shape(variable) || (!is_text && style_named(shape_of(variable)))) {
    return draw_free(variable, interval);
  }

  const std::uint64_t roll = draft_->random.below(20);
  const Int span = interval.most - interval.least;
  // A few cases cost no more to run than one. Thousands leave each of them little room.
  if (variable == sizes_.case_counter() && span < 100)
    return roll < 18 ? interval.most : draw_uniform(draft_->random, interval);
  if (roll < 5) return interval.most;
  if (roll < 9 || variable == sizes_.case_counter()) return draw_skewed(draft_->random, interval);
  if (roll < 12) return draw_uniform(draft_->random, {interval.most - span / 8, interval.most});
  return draw_uniform(draft_->random, interval);
}

Value ValueChooser::finish_value(int variable, Int units) {
  const Variable& declared = draft_->spec.variables[variable];
  if (!declared.is_text()) return {units};
  draft_->limit_output(units, declared.place);
  const Distribution& distribution = distribution_of(variable);
  return draw_text(draft_->random, declared, units, distribution,
                   distribution.salt == 0 ? "uniform" : shape_of(variable), case_salt_);
}

Order ValueChooser::order_of(int variable) {
  const std::string& shape = shape_of(variable);
  if (shape == "sorted") return Order::Sorted;
  if (shape == "reversed") return Order::Reversed;
  const std::uint64_t roll = shape.empty() ? draft_->random.below(20) : 2;
  return roll == 0 ? Order::Sorted : roll == 1 ? Order::Reversed : Order::Any;
}

std::vector<Int> ValueChooser::draw_distinct(int variable, std::size_t count, Interval interval) {
  if (!has_number_shape(variable) || aim_of(variable) != Aim::Free) {
    return draw_unshaped_distinct(variable, count, interval);
  }
  std::vector<std::pair<Int, std::size_t>> ranked;
  const ListPosition outer = position_;
  for (std::size_t index = 0; index < count; ++index) {
    position_ = {Int{index}, Int{count}};
    ranked.emplace_back(draw_free(variable, interval), index);
  }
  position_ = outer;
  std::ranges::sort(ranked);
  // Equal values move apart, and all keep the order that the shape gave them.
  std::vector<Int> values(count);
  Int least = interval.least;
  Int later = count;
  for (const auto& [units, index] : ranked) {
    values[index] = std::min(std::max(units, least), interval.most - --later);
    least = values[index] + 1;
  }
  return values;
}

std::vector<Int> ValueChooser::draw_unshaped_distinct(int variable, std::size_t count,
                                                      Interval interval) {
  const Distribution& distribution = distribution_of(variable);
  const Aim aim = aim_of(variable);
  const Int width = aim == Aim::Free ? count + distribution.spread : count - 1;
  if (aim == Aim::Max || (aim == Aim::Free && distribution.style == Style::Large)) {
    interval.least = std::max(interval.least, interval.most - width);
  } else if (aim == Aim::Min || distribution.style == Style::Small) {
    const Int start =
        aim == Aim::Min ? interval.least : std::min(-width / 2, interval.most - width);
    interval.least = interval.nearest(start);
    interval.most = interval.nearest(interval.least + width);
  }
  const Int span = interval.most - interval.least;
  const Int stride = span / INT64_MAX + 1;
  std::vector<Int> chosen;
  for (const std::int64_t step :
       draft_->random.distinct(count, 0, static_cast<std::int64_t>(span / stride))) {
    chosen.push_back(interval.least + step * stride);
  }
  return chosen;
}

}  // namespace gavel::spec
