#include "generators/spec/make/generator.hpp"
#include "generators/spec/make/shapes.hpp"

namespace gavel::spec {
namespace {

/// After this many failed attempts at the whole input, `all_sizes` and `all_values` are dropped.
constexpr int kWishAttempts = 8;
/// After this many, `min` and `max` are only approached.
constexpr int kExactAttempts = 16;
/// The rounds of a repeat that nothing bounds.
constexpr Int kUnboundedRounds = 100;

/// The largest number of the interval that `fits`, or else its least.
Int largest_fitting(Interval interval, const std::function<bool(Int)>& fits) {
  if (fits(interval.most)) return interval.most;
  while (interval.least < interval.most) {
    const Int middle = interval.most - (interval.most - interval.least) / 2;
    if (fits(middle)) {
      interval.least = middle;
    } else {
      interval.most = middle - 1;
    }
  }
  return interval.least;
}

Interval capped(const Interval& interval, Int cap) {
  return {interval.least, interval.nearest(cap)};
}

}  // namespace

Interval Generator::wanted(int variable, const Interval& allowed) const {
  return settings_.variables[variable].narrow(allowed, values_, spec_.variables[variable].decimals);
}

Aim Generator::aim_of(int variable) const {
  const Setting& own = settings_.variables[variable];
  const Variable& declared = spec_.variables[variable];
  if (own.steers()) return own.aim;
  if (attempt_ >= kWishAttempts) return Aim::Free;
  if (declared.is_size) return settings_.all_sizes.aim;
  const bool loosened = moods_[variable] && moods_[variable]->salt == 0;
  return own.shape.empty() && !loosened ? settings_.all_values.aim : Aim::Free;
}

bool Generator::follows_all_values(int variable) const {
  return aim_of(variable) != Aim::Free && !forced_[variable] &&
         !spec_.variables[variable].is_size && !settings_.variables[variable].steers();
}

const std::string& Generator::shape_of(int variable) const {
  const std::string& own = settings_.variables[variable].shape;
  return own.empty() && !spec_.variables[variable].is_size ? settings_.all_values.shape : own;
}

Mood& Generator::mood_of(int variable) {
  std::optional<Mood>& mood = moods_[variable];
  if (!mood) {
    const Int scale = scale_ > 0 ? scale_ : size_ > 0 ? size_ : 30;
    mood = draw_mood(random_, spec_.variables[variable], scale, modest_);
    mood->style = style_named(shape_of(variable)).value_or(mood->style);
  }
  return *mood;
}

void Generator::unsettle(const Line& line, int attempt) {
  if (attempt < 3) return;
  for (const Field& field : line.fields) {
    if (field.variable < 0) continue;
    Mood& mood = mood_of(field.variable);
    if (attempt % 4 == 2) {
      mood = draw_mood(random_, spec_.variables[field.variable], std::max<Int>(scale_, 3), false);
    } else if (mood.style != Style::Small && mood.style != Style::Large) {
      mood.style = Style::Uniform;
    }
    mood.spread = std::min(kMaxCount * kMaxCount, 2 * mood.spread);
    // No salt gives uniform strings, and frees the variable from `all_values`.
    mood.salt = 0;
  }
}

void Generator::unsettle(const std::vector<Item>& items, int attempt) {
  for_each_item(items, [&](const Item& item) {
    if (const Line* line = item.as<Line>()) unsettle(*line, attempt);
  });
}

std::optional<Int> Generator::draw(int variable, const Interval& allowed) {
  const Variable& declared = spec_.variables[variable];
  const Interval interval = wanted(variable, allowed);
  std::optional<Int> units;
  if (!interval.empty()) {
    const Aim aim = aim_of(variable);
    if (declared.is_size && declared.decimals == 0) {
      units = draw_size(variable, interval);
    } else if (aim == Aim::Free) {
      units = draw_units(random_, mood_of(variable), interval);
    } else {
      units = aim == Aim::Min ? interval.least : interval.most;
    }
    if (aim != Aim::Free && attempt_ >= kExactAttempts) {
      const Int gap = draw_skewed(random_, {0, interval.most - interval.least});
      units = interval.nearest(*units + (aim == Aim::Min ? gap : -gap));
    }
    if (!declared.traits.empty()) units = snap(declared, interval, *units);
  }
  if (!units) {
    const auto& range = settings_.variables[variable].range;
    unmet(declared.place, "no value of " + declared.name + " keeps its bounds" +
                              (range ? " and the setting " + range->text : ""));
  }
  return units;
}

Int Generator::least_term(const Repeat& repeat, int sum, bool honour_aims) {
  Settings assumed = settings_;
  if (!honour_aims) {
    assumed.all_sizes = {};
    for (Setting& setting : assumed.variables) setting.aim = Aim::Free;
  }
  Values values = values_;
  weigh(spec_, assumed, repeat.body, 0, values);
  return spec_.sums[sum].term.value(values).ceiling();
}

/// Leaves out the counts that the repeats further on could not have.
Interval Generator::feasible_size(int variable, Interval interval) {
  for (const Repeat* repeat : repeats_) {
    if (repeat->count.sole_variable() != variable) continue;
    for (const int sum : repeat->sums) {
      const std::optional<Number>& limit = spec_.sums[sum].limit.constant;
      const Int each = least_term(*repeat, sum, !settings_.variables[variable].steers());
      if (limit && each > 0) interval = capped(interval, limit->floor() / each);
    }
    if (!repeat->covers.empty()) {
      interval.least = interval.nearest(std::ssize(spec_.variables[repeat->covers[0]].words));
    }
    const int nodes = repeat->graph ? repeat->graph->nodes.count.sole_variable() : -1;
    if (nodes >= 0 && nodes != variable && drawn_[nodes]) {
      const Interval possible = possible_edges(*repeat->graph, values_.of[nodes].floor());
      interval = {interval.nearest(possible.least), interval.nearest(possible.most)};
    }
  }
  return interval;
}

/// Narrows a size that the settings leave free to what the request's size and shapes call for.
Interval Generator::comfortable_size(int variable, Interval interval) {
  Int reach = variable == case_counter_ ? std::max<Int>(size_, 10) : size_;
  for (const Repeat* repeat : repeats_) {
    if (!repeat->graph || repeat->graph->tree) continue;
    const std::string& shape = settings_.of(repeat->graph->name).shape;
    const int edges = repeat->count.sole_variable();
    const int nodes = repeat->graph->nodes.count.sole_variable();
    if (edges < 0 || nodes < 0) continue;
    if (variable == nodes && shape == "dense") {
      Values values = values_;
      weigh(spec_, settings_, spec_.items, kMaxCount, values);
      interval.most = largest_fitting(capped(interval, kMaxCount), [&](Int count) {
        return count * (count - 1) / 2 <= values.of[edges].floor();
      });
    } else if (variable == edges) {
      reach = 2 * size_;
      const Int count = values_.of[nodes].floor();
      if (shape == "sparse" || shape == "path") interval = capped(interval, count + count / 8);
      if (shape == "dense") interval.least = interval.most = interval.nearest(count * count);
    }
  }
  const bool wants_most = aim_of(variable) == Aim::Max;
  if (!wants_most && variable != case_counter_) interval = capped(interval, size_cap_);
  if (!wants_most && size_ > 0) {
    interval = capped(interval, std::max(reach, interval.least + (reach + 1) / 2 - 1));
  }
  if (variable == case_counter_) {
    Values values = values_;
    const Int each = weigh(spec_, settings_, spec_.cases()->body, 0, values);
    interval = capped(interval, kUsualWeight / std::max<Int>(each, 1));
  }
  return interval;
}

Int Generator::draw_size(int variable, Interval interval) {
  if (interval.most == kEndless) interval = capped(interval, interval.least + kUnboundedRounds - 1);
  interval = feasible_size(variable, interval);
  if (!settings_.variables[variable].steers()) interval = comfortable_size(variable, interval);
  const Aim aim = aim_of(variable);
  if (aim != Aim::Free) return aim == Aim::Min ? interval.least : interval.most;
  if (!spec_.variables[variable].is_text() && style_named(shape_of(variable))) {
    return draw_units(random_, mood_of(variable), interval);
  }

  const std::uint64_t roll = random_.below(20);
  const Int span = interval.most - interval.least;
  // A few cases cost no more to run than one. Thousands leave each of them little room.
  if (variable == case_counter_ && span < 100)
    return roll < 18 ? interval.most : draw_uniform(random_, interval);
  if (roll < 5) return interval.most;
  if (roll < 9 || variable == case_counter_) return draw_skewed(random_, interval);
  if (roll < 12) return draw_uniform(random_, {interval.most - span / 8, interval.most});
  return draw_uniform(random_, interval);
}

void Generator::fit_sizes(const std::vector<Item>& items, Int room) {
  Values values = values_;
  size_cap_ = largest_fitting({1, size_ > 0 ? 2 * size_ + 10 : kMaxCount}, [&](Int cap) {
    return weigh(spec_, settings_, items, cap, values) <= room;
  });
  // Sizes that are set may fill the room alone. The others then still get a share of it.
  const Int fixed = weigh(spec_, settings_, items, 0, values);
  if (fixed > room / 2 && fixed < kMaxCount) fit_sizes(items, 2 * fixed);
}

}  // namespace gavel::spec
