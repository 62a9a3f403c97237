#include "generators/spec/infer/observations.hpp"

#include <algorithm>

namespace gavel::spec::inference {
namespace {

/// False if the series first needs a wider type or a coarser scale, which this gives it.
bool add_real(Series& series, const Decimal& number) {
  const int decimals = static_cast<int>(number.fraction.size());
  series.least_decimals = std::min(series.least_decimals, decimals);
  series.decimals = std::max(series.decimals, decimals);
  while ((number.whole + Int{1}) * power_of_ten(series.scale_limit) >= Int{1} << 63 &&
         series.scale_limit > 0) {
    --series.scale_limit;
  }
  const int scale = std::min(series.decimals, series.scale_limit);
  if (series.type != Series::Type::Real || scale != series.scale) {
    series.type = Series::Type::Real;
    series.scale = scale;
    return false;
  }
  std::int64_t units = number.whole;
  for (int place = 0; place < scale; ++place) {
    units = units * 10 + (place < decimals ? number.fraction[place] - '0' : 0);
  }
  series.add(number.is_negative ? -units : units);
  if (number.fraction.find_first_not_of('0', scale) == std::string_view::npos) return true;
  if (number.is_negative) {
    series.seen.least = std::min(series.seen.least, -Int{units} - 1);
  } else {
    series.seen.most = std::max(series.seen.most, Int{units} + 1);
  }
  return true;
}

}  // namespace

Observations::Observations(const Layout& layout) : series_(layout.ids), scopes_(layout.ids) {
  const auto add_series = [&](int id, int owner) {
    series_[id].scope = owner;
    order_.push_back(id);
  };
  const auto add_slots = [&](const std::vector<Slot>& slots, int owner) {
    for (const Slot& slot : slots) {
      if (slot.counter != kNoId) add_series(slot.counter, owner);
      if (slot.size) scopes_[slot.id].parent = owner;
      add_series(slot.id, slot.size ? slot.id : owner);
      if (slot.is_rest_of_line) series_[slot.id].type = Series::Type::Text;
    }
  };
  for_each_step(layout.steps, [&](const Step& step, int owner) {
    add_slots(step.slots, owner);
    for (const LineKind& kind : step.kinds) {
      scopes_[kind.id].parent = owner;
      add_slots(kind.slots, kind.id);
    }
    if (step.kind == Step::Kind::Repeat) scopes_[step.id].parent = owner;
    if (step.counter != kNoId) add_series(step.counter, owner);
  });
}

bool Observations::encloses(int outer, int inner) const {
  while (inner != outer && inner != kNoId) inner = scopes_[inner].parent;
  return inner == outer;
}

std::vector<Stretch> Observations::stretches(int id) const {
  const std::vector<std::uint32_t>& starts = scopes_[id].starts;
  std::vector<Stretch> all;
  for (std::size_t next = 1; next < starts.size(); ++next) {
    all.push_back({starts[next - 1], starts[next]});
  }
  return all;
}

std::vector<std::int64_t> Observations::spread(int id, int inner) const {
  const Series& outer = series_[id];
  std::vector<std::int64_t> values;
  for (std::size_t index = 0; index < outer.values.size(); ++index) {
    values.resize(first_within(inner, outer.scope, index + 1), outer.values[index]);
  }
  return values;
}

void Observations::add_other(int id, std::string_view word) {
  Series& series = series_[id];
  if (series.is_text()) {
    series.words.push_back(word);
    series.add(static_cast<std::int64_t>(word.size()));
    return;
  }
  const std::optional<Decimal> number = read_decimal(word);
  if (!number || number->fraction.size() > std::size_t{kMaxDecimals}) {
    treat_as_text(id);
  } else if (!add_real(series, *number)) {
    is_stale_ = true;
  }
}

void Observations::add_count(int id, std::size_t count) {
  series_[id].add(static_cast<std::int64_t>(count));
}

void Observations::finish() {
  for (Scope& each : scopes_) {
    if (each.parent != kNoId) each.starts.push_back(each.size);
  }
}

void Observations::treat_as_text(int id) {
  series_[id].type = Series::Type::Text;
  series_[id].scale = 0;
  is_stale_ = true;
}

void Observations::restart() {
  for (Scope& each : scopes_) each = {.parent = each.parent};
  for (Series& each : series_) {
    each.values.clear();
    each.words.clear();
    each.seen = {kEndless, -kEndless};
  }
  is_stale_ = false;
}

}  // namespace gavel::spec::inference
