#include "generators/spec/make/generator.hpp"

namespace gavel::spec {
namespace {

struct SortedRound {
  std::vector<Value> key;
  std::string text;
};

}  // namespace

bool Generator::write_repeat(const Item& item) {
  const Repeat& repeat = *item.as<Repeat>();
  if (repeat.end != Repeat::End::Count) {
    const int counter = repeat.count.sole_variable();
    const std::optional<Int> rounds =
        draw(counter, spec_.allowed(counter, settings_.group, values_));
    if (!rounds) return false;
    values_.of[counter] = {*rounds};
  }
  const std::optional<Int> count = amount(repeat.count);
  if (!count) return false;
  if (&repeat == spec_.cases()) fit_sizes(repeat.body, kUsualWeight / std::max<Int>(*count, 1));
  const auto columns = plan_columns(item, *count);
  if (!columns) return false;

  const bool written = write_rounds(item, *count, *columns);
  for (const Column& column : *columns) forced_[column.variable].reset();
  if (repeat.end == Repeat::End::Sentinel) (text_ += repeat.sentinel) += '\n';
  return written;
}

/// Gives the next round its share of each sum, and keeps enough for the rounds after it.
void Generator::allot_sums(const Repeat& repeat, const std::vector<Int>& least, Int rounds_left) {
  for (std::size_t index = 0; index < repeat.sums.size(); ++index) {
    const int sum = repeat.sums[index];
    const Expression& term = spec_.sums[sum].term;
    allowances_[sum] = spec_.sums[sum].limit.value(values_);
    if (rounds_left == 1) continue;
    const Int left = (allowances_[sum] - totals_[sum]).floor();
    const Int spare = std::max<Int>(0, left - least[index] * rounds_left);
    const bool even = std::any_of(term.variables.begin(), term.variables.end(),
                                  [&](int variable) { return aim_of(variable) == Aim::Max; });
    const Int share = std::min(spare, (even ? spare : 2 * spare) / rounds_left);
    allowances_[sum] = std::min(allowances_[sum], totals_[sum] + Number{least[index] + share});
  }
}

bool Generator::write_rounds(const Item& item, Int count, const std::vector<Column>& columns) {
  const Repeat& repeat = *item.as<Repeat>();
  std::vector<Int> least;
  for (const int sum : repeat.sums) {
    totals_[sum] = {};
    least.push_back(least_term(repeat, sum, false));
  }
  const bool cases = &repeat == spec_.cases();
  RoundRules rules(spec_, repeat, values_);
  std::vector<SortedRound> sorted;
  for (std::size_t round = 0; Int{round} < count; ++round) {
    if (cases) {
      scale_ = 0;
      std::fill(moods_.begin(), moods_.end(), std::nullopt);
      std::fill(drawn_.begin(), drawn_.end(), false);
    }
    for (const Column& column : columns) {
      const Int units = column.units[round];
      forced_[column.variable] = units == kEndless ? std::nullopt : std::optional(units);
    }
    allot_sums(repeat, least, count - round);
    round_ = round;
    const std::size_t start = text_.size();
    if (!write_round(item, rules)) return false;
    if (!repeat.sorted.empty()) sorted.push_back({rules.sort_key(latest_), text_.substr(start)});
  }
  if (const Breach breach = rules.finish()) return unmet(item.place, *breach);

  for (const SortedRound& round : sorted) text_.resize(text_.size() - round.text.size());
  std::stable_sort(sorted.begin(), sorted.end(), [&](const auto& left, const auto& right) {
    return rules.precedes(left.key, right.key);
  });
  for (const SortedRound& round : sorted) text_ += round.text;
  return true;
}

bool Generator::write_round(const Item& item, RoundRules& rules) {
  constexpr int kTries = 60;
  const Repeat& repeat = *item.as<Repeat>();
  const std::size_t start = text_.size();
  const std::vector<Number> totals = totals_;
  for (int attempt = 0; attempt < kTries; ++attempt) {
    if (write_block(repeat.body)) {
      Breach breach;
      if (repeat.end == Repeat::End::Sentinel &&
          std::string_view(text_).substr(start).starts_with(repeat.sentinel + '\n')) {
        breach = "every round begins like the closing line";
      } else if (repeat.relates_rounds()) {
        breach = rules.add(latest_, values_);
      }
      if (!breach) return true;
      unmet(item.place, *breach);
    }
    if (!can_waste(text_.size() - start + (repeat.pairs ? round_ : 0))) break;
    text_.resize(start);
    totals_ = totals;
    unsettle(repeat.body, attempt);
    // The share of a sum is an estimate, and may be what stands in the way.
    if (attempt == kTries / 2) allot_sums(repeat, {}, 1);
  }
  return false;
}

}  // namespace gavel::spec
