#include "generators/spec/make/size_limits.hpp"

#include "generators/spec/check/relations.hpp"
#include "generators/spec/make/figure_columns.hpp"
#include "generators/spec/make/graph_layouts.hpp"
#include "generators/spec/make/shapes.hpp"

namespace gavel::spec {
namespace {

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

/// How many rounds it takes to reach the least value of a sum, where constants tell.
Int fewest_rounds(const Draft& draft, const Sum& sum) {
  const int term = sum.term.sole_variable();
  if (!sum.least || !sum.least->constant || term < 0) return 0;
  const std::optional<Expression>& most = draft.spec.variables[term].range.most;
  if (!most || !most->constant || *most->constant <= Number{0}) return 0;
  const int decimals = draft.spec.variables[term].decimals;
  const Int each = std::max<Int>(1, most->constant->floor(decimals));
  return (sum.least->constant->ceiling(decimals) + each - 1) / each;
}

}  // namespace

SizeLimits::SizeLimits(const Draft& draft, Int size) : draft_(draft), size_(size) {
  if (const Repeat* cases = draft.spec.cases()) case_counter_ = cases->count.sole_variable();
  for_each_item(draft.spec.items, [&](const Item& item) {
    if (const Repeat* repeat = item.as<Repeat>()) repeats_.push_back(repeat);
  });
}

Interval SizeLimits::narrow(int variable, Interval interval, Aim aim) const {
  if (interval.most == kEndless) interval = capped(interval, interval.least + kUnboundedRounds - 1);
  interval = feasible(variable, interval);
  // A size that is to be as large as its range allows still gives way to the shape of its graph.
  const Setting& setting = draft_.settings.variables[variable];
  if (!setting.steers() || (setting.range && aim == Aim::Max)) {
    interval = as_requested(variable, interval, aim);
  }
  // This comes last, since it takes time in proportion to the largest count.
  for (const Repeat* repeat : repeats_) {
    if (!repeat->figures || repeat->count.sole_variable() != variable) continue;
    interval = possible_figure_counts(draft_, *repeat->figures, interval);
  }
  return interval;
}

Int SizeLimits::least_term(const Repeat& repeat, int sum, bool honour_aims) const {
  Settings assumed = draft_.settings;
  if (!honour_aims) {
    assumed.all_sizes = {};
    for (Setting& setting : assumed.variables) setting.aim = Aim::Free;
  }
  Values values = draft_.values;
  weigh(draft_.spec, assumed, repeat.body, 0, values);
  return draft_.spec.sums[sum].term.value(values).ceiling();
}

/// Leaves out the counts that the repeats further on could not have.
Interval SizeLimits::feasible(int variable, Interval interval) const {
  for (const Repeat* repeat : repeats_) {
    if (repeat->count.sole_variable() != variable) continue;
    for (const int sum : repeat->sums) {
      const std::optional<Number>& limit = draft_.spec.sums[sum].limit.constant;
      const Int each = least_term(*repeat, sum, !draft_.settings.variables[variable].steers());
      if (limit && each > 0) interval = capped(interval, limit->floor() / each);
      if (!draft_.spec.sums[sum].least) continue;
      interval.least = interval.nearest(fewest_rounds(draft_, draft_.spec.sums[sum]));
    }
    if (repeat->figures && repeat->figures->kind == Figures::Kind::Polygon) {
      interval.least = interval.nearest(3);
    }
    if (!repeat->at_least_one.empty()) {
      interval.least = interval.nearest(std::ssize(repeat->at_least_one));
    }
    if (!repeat->covers.empty()) {
      interval.least = interval.nearest(std::ssize(draft_.spec.variables[repeat->covers[0]].words));
    }
    const int nodes = repeat->graph ? repeat->graph->nodes.count.sole_variable() : -1;
    if (nodes >= 0 && nodes != variable && drawn_[nodes]) {
      const Interval possible = possible_edges(*repeat->graph, draft_.values.of[nodes].floor());
      interval = {interval.nearest(possible.least), interval.nearest(possible.most)};
    }
  }
  return interval;
}

/// Narrows a size that the settings leave free to what the request's size and shapes call for.
Interval SizeLimits::as_requested(int variable, Interval interval, Aim aim) const {
  Int reach = variable == case_counter_ ? std::max<Int>(size_, 10) : size_;
  for (const Repeat* repeat : repeats_) {
    if (!repeat->graph || repeat->graph->tree) continue;
    const std::string& shape = draft_.settings.of(repeat->graph->name).shape;
    const int edges = repeat->count.sole_variable();
    const int nodes = repeat->graph->nodes.count.sole_variable();
    if (edges < 0 || nodes < 0) continue;
    if (variable == nodes && (shape == "dense" || edges_of_layout(shape, 2))) {
      Values values = draft_.values;
      weigh(draft_.spec, draft_.settings, draft_.spec.items, kMaxCount, values);
      interval.most = largest_fitting(capped(interval, kMaxCount), [&](Int count) {
        return edges_of_layout(shape, count).value_or(count * (count - 1) / 2) <=
               values.of[edges].floor();
      });
    } else if (variable == edges) {
      reach = 2 * size_;
      const Int count = draft_.values.of[nodes].floor();
      if (shape == "sparse" || shape == "path") interval = capped(interval, count + count / 8);
      if (const auto most = edges_of_layout(shape, count)) interval = capped(interval, *most);
      if (shape == "dense") interval.least = interval.most = interval.nearest(count * count);
    }
  }
  const bool wants_most = aim == Aim::Max;
  if (!wants_most && variable != case_counter_) interval = capped(interval, size_cap_);
  if (!wants_most && size_ > 0) {
    interval = capped(interval, std::max(reach, interval.least + (reach + 1) / 2 - 1));
  }
  if (variable == case_counter_) {
    Values values = draft_.values;
    const Int each = weigh(draft_.spec, draft_.settings, draft_.spec.cases()->body, 0, values);
    interval = capped(interval, kUsualWeight / std::max<Int>(each, 1));
  }
  return interval;
}

void SizeLimits::fit(const std::vector<Item>& items, Int room) {
  Values values = draft_.values;
  size_cap_ = largest_fitting({1, size_ > 0 ? 2 * size_ + 10 : kMaxCount}, [&](Int cap) {
    return weigh(draft_.spec, draft_.settings, items, cap, values) <= room;
  });
  // Sizes that are set may fill the room alone. The others then still get a share of it.
  const Int fixed = weigh(draft_.spec, draft_.settings, items, 0, values);
  if (fixed > room / 2 && fixed < kMaxCount) fit(items, 2 * fixed);
}

}  // namespace gavel::spec
