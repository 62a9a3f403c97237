#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "generators/spec/infer/findings.hpp"

namespace gavel::spec::inference {
namespace {

/// A bound may use this many of the first values in reach, and as many of the last.
constexpr std::ptrdiff_t kBoundSourcesAtEachEnd = 5;
/// A relation that holds this often is no chance.
constexpr std::size_t kTellingPlaces = 12;
/// Up to this, many formulas have the same value.
constexpr Int kSmallBound = 3;
/// Past this many places, a relation between two values of a line is checked but no longer rated.
constexpr std::size_t kRatedPlaces = 50'000;

/// How a value stands to a formula, over all places where the formula has one value.
struct Gap {
  Formula formula;
  Interval difference{kEndless, -kEndless};  ///< The value minus the formula.
  Interval bound{kEndless, -kEndless};       ///< The formula's own values.
  std::size_t places = 0;
  std::size_t at_least = 0;  ///< The places with the least difference.
  std::size_t at_most = 0;
  /// The places where the value passes half of a bound that is not small.
  std::size_t near = 0;
  bool is_ever_equal = false;

  void add(const Interval& values, Int formula_value) {
    ++places;
    bound = {std::min(bound.least, formula_value), std::max(bound.most, formula_value)};
    const Int low = values.least - formula_value;
    const Int high = values.most - formula_value;
    if (low < difference.least) std::tie(difference.least, at_least) = std::pair(low, 0);
    if (high > difference.most) std::tie(difference.most, at_most) = std::pair(high, 0);
    at_least += low == difference.least ? 1 : 0;
    at_most += high == difference.most ? 1 : 0;
    near += formula_value > kSmallBound && 2 * values.most > formula_value ? 1 : 0;
    is_ever_equal = is_ever_equal || (low <= 0 && high >= 0);
  }
};

/// Finds the relations of one series to the single values before it.
class RelationFinder {
 public:
  RelationFinder(const Fit& fit, int id, std::vector<int> sources)
      : fit_(fit), own_(fit.observations.series(id)), id_(id), sources_(std::move(sources)) {}

  std::vector<Relation> find() && {
    std::vector<Gap> below;
    std::vector<Gap> above;
    for (const int source : sources_) {
      const bool is_beside = series(source).scope == own_.scope && !own_.is_text();
      const Gap gap = measure(Formula::of(source), is_beside);
      if (const std::optional<Relation> equal = as_equality(gap)) return {*equal};
      if (gap.difference.most <= 0) below.push_back(gap);
      if (gap.difference.least >= 0 && is_beside) above.push_back(gap);
      const bool is_exact = own_.type == Series::Type::Integer && series(source).scale == 0;
      const bool is_ordered = gap.difference.most <= 0 || gap.difference.least >= 0;
      if (is_beside && !gap.is_ever_equal && !(is_ordered && is_exact) && overlaps(source)) {
        add_difference(gap);
      }
    }
    if (own_.is_constant()) return {};
    add_upper_bounds(below);
    add_lower_bounds(above);
    if (own_.type != Series::Type::Real) add_compound_bound(below);
    return std::move(relations_);
  }

 private:
  const Series& series(int id) const { return fit_.observations.series(id); }

  /// The least and the greatest value in each occurrence of a scope that encloses the series.
  const std::vector<Interval>& extremes_in(int scope) {
    std::vector<Interval>& extremes = extremes_[scope];
    const std::size_t count = fit_.observations.scope(scope).size;
    for (std::size_t index = extremes.size(); index < count; ++index) {
      const auto values = fit_.observations.within(own_.scope, scope, index).of(own_.values);
      if (values.empty()) {
        extremes.push_back({kEndless, -kEndless});
      } else {
        const auto [least, most] = std::ranges::minmax(values);
        extremes.push_back({least, most});
      }
    }
    return extremes;
  }

  /// In the series' units. It stops early once the formula is no bound, unless `may_differ` and the
  /// value has not equalled it yet.
  Gap measure(const Formula& formula, bool may_differ = false) {
    const Observations& observations = fit_.observations;
    const Series& left = series(formula.first);
    const Series& right = formula.second == kNoId ? left : series(formula.second);
    const bool is_left_outer = observations.encloses(left.scope, right.scope);
    const int outer = is_left_outer ? left.scope : right.scope;
    const int inner = is_left_outer ? right.scope : left.scope;
    const std::vector<Interval>* extremes = inner == own_.scope ? nullptr : &extremes_in(inner);
    const Int factor = power_of_ten(own_.scale - left.scale);
    const bool may_be_below = formula.form == Formula::Form::Same;

    Gap gap{formula};
    for (std::size_t index = 0; index < observations.scope(outer).size; ++index) {
      const Stretch stretch = observations.within(inner, outer, index);
      for (std::size_t at = stretch.begin; at < stretch.end; ++at) {
        const Interval values =
            extremes ? (*extremes)[at] : Interval{own_.values[at], own_.values[at]};
        if (values.empty()) continue;
        gap.add(values, factor * formula.value(left.values[is_left_outer ? index : at],
                                               right.values[is_left_outer ? at : index]));
        const bool is_no_bound =
            gap.difference.most > 1 && (gap.difference.least < 0 || !may_be_below);
        if (is_no_bound && (gap.is_ever_equal || !may_differ)) return gap;
        if (gap.places == kRatedPlaces && outer == own_.scope && may_be_below && factor == 1) {
          return with_all_places(gap, left);
        }
      }
    }
    return gap;
  }

  Gap with_all_places(Gap gap, const Series& other) const {
    gap.bound = other.seen;
    for (std::size_t at = gap.places; at < own_.values.size(); ++at) {
      const Int difference = Int{own_.values[at]} - other.values[at];
      gap.difference = {std::min(gap.difference.least, difference),
                        std::max(gap.difference.most, difference)};
      gap.is_ever_equal = gap.is_ever_equal || difference == 0;
    }
    return gap;
  }

  std::optional<Relation> as_equality(const Gap& gap) const {
    const Int offset = gap.difference.least;
    if (offset != gap.difference.most || magnitude(offset) > (own_.scale == 0 ? 1 : 0))
      return std::nullopt;
    // Constants that are small or differ by one are related by chance.
    if (own_.is_constant() && (offset != 0 || own_.seen.most < 2)) return std::nullopt;
    Formula other = gap.formula;
    other.offset = static_cast<std::int64_t>(offset);
    return Relation{Relation::Kind::Equal, other};
  }

  bool overlaps(int source) const {
    const Int factor = power_of_ten(own_.scale - series(source).scale);
    const Interval& other = series(source).seen;
    return !own_.seen.within({other.least * factor, other.most * factor}).empty();
  }

  void add_difference(const Gap& gap) {
    // Among many values, two are seldom equal anyway. So this is claimed only of neighbours with
    // like ranges, as the ends of an edge or a query are.
    const Int width = own_.seen.most - own_.seen.least;
    const Int other_width = gap.bound.most - gap.bound.least;
    const bool is_neighbour = sources_.end() - std::ranges::find(sources_, gap.formula.first) <= 2;
    if (!is_neighbour || width > 2 * other_width || other_width > 2 * width) return;
    relations_.push_back(
        {Relation::Kind::Differs, gap.formula, Int{gap.places} < 3 * width && gap.near < 200});
  }

  /// Whether the value reaches the bound, or one less, in a fair share of the places.
  bool reaches(const Gap& gap) const {
    return gap.difference.most >= (own_.scale == 0 ? -1 : 0) && 5 * gap.at_most >= gap.places;
  }

  /// Whether the value grows with the bound. Small values are below a large one anyway.
  bool follows(const Gap& gap) const { return 2 * own_.seen.most > gap.bound.most; }

  void add_upper_bound(const Gap& gap) {
    const bool is_reached = gap.difference.most >= (own_.scale == 0 ? -1 : 0);
    Relation bound{Relation::Kind::AtMost, gap.formula};
    if (own_.type != Series::Type::Real) {
      bound.other.offset = static_cast<std::int64_t>(std::max<Int>(gap.difference.most, -1));
    }
    const bool is_simple = gap.formula.form == Formula::Form::Same;
    bound.is_weak =
        !reaches(gap) &&
        !(follows(gap) && (is_simple ? is_reached || gap.places >= kTellingPlaces : is_reached));
    bound.suffices = is_reached && 10 * own_.seen.most >= 9 * (gap.bound.most - 1);
    bound.reached =
        is_reached ? static_cast<double>(gap.at_most) / static_cast<double>(gap.places) : 0;
    relations_.push_back(bound);
  }

  /// Whether the constant bounds leave room to break this one.
  bool matters_above(const Gap& gap) const {
    if (gap.places == 0) return false;
    if (own_.seen.most >= gap.bound.least && !series(gap.formula.first).is_constant()) return true;
    // A count may shrink below those of the tests.
    return is_count(fit_.layout, gap.formula.first) &&
           (series(gap.formula.first).scope == own_.scope || gap.difference.most >= -1);
  }

  void add_upper_bounds(std::vector<Gap> gaps) {
    std::erase_if(gaps, [&](const Gap& gap) { return !matters_above(gap); });
    std::ranges::stable_sort(gaps, std::greater(), [](const Gap& gap) {
      return std::tuple(gap.near, gap.difference.most, gap.at_most);
    });
    for (std::size_t index = 0; index < std::min<std::size_t>(gaps.size(), 2); ++index) {
      const Gap& gap = gaps[index];
      // Values that lie far below a count are not its indices.
      const bool is_beside = series(gap.formula.first).scope == own_.scope;
      const bool is_index = reaches(gap) || (follows(gap) && gap.near > 0);
      if (!is_index && (!is_beside || index > 0 || own_.type == Series::Type::Real)) continue;
      if (index == 0 || !is_at_most(gaps[0].formula.first, gap.formula.first)) add_upper_bound(gap);
    }
  }

  /// Whether one earlier value is never above another.
  bool is_at_most(int lower, int upper) const {
    const Observations& observations = fit_.observations;
    if (series(lower).scale != series(upper).scale) return false;
    const int outer = series(lower).scope;
    const int scope =
        observations.encloses(outer, series(upper).scope) ? series(upper).scope : outer;
    return std::ranges::equal(observations.spread(lower, scope), observations.spread(upper, scope),
                              std::less_equal());
  }

  void add_lower_bounds(std::vector<Gap> gaps) {
    std::erase_if(gaps, [&](const Gap& gap) {
      const bool is_far_above = gap.difference.least > 1 && own_.seen.most > 100 * gap.bound.most;
      return gap.places == 0 || is_far_above ||
             (own_.seen.least >= gap.bound.most && !is_count(fit_.layout, id_));
    });
    std::ranges::stable_sort(gaps, {}, [](const Gap& gap) { return gap.difference.least; });
    for (std::size_t index = 0; index < std::min<std::size_t>(gaps.size(), 2); ++index) {
      const Gap& gap = gaps[index];
      if (index > 0 && is_at_most(gap.formula.first, gaps[0].formula.first)) continue;
      const bool is_alike = own_.seen.most <= 2 * gap.bound.most || 5 * gap.at_least >= gap.places;
      Relation bound{Relation::Kind::AtLeast, gap.formula,
                     gap.places < kTellingPlaces || !is_alike};
      if (own_.type != Series::Type::Real && gap.difference.least > 0) bound.other.offset = 1;
      bound.suffices = own_.seen.least <= gap.bound.least + bound.other.offset;
      relations_.push_back(bound);
    }
  }

  /// The closest bound such as n*m, 2^n, n+1 or n-l+1, where no single value explains as much.
  void add_compound_bound(const std::vector<Gap>& below) {
    using enum Formula::Form;
    const auto is_bound = [&](int source) {
      return std::ranges::any_of(below,
                                 [&](const Gap& gap) { return gap.formula.first == source; });
    };
    std::vector<Formula> formulas;
    for (const int left : sources_) {
      if (series(left).type == Series::Type::Real || series(left).is_constant()) continue;
      const bool is_outer = series(left).scope != own_.scope || own_.values.size() < 100'000;
      if (!is_bound(left) && is_outer && series(left).seen.least >= 0) {
        formulas.insert(
            formulas.end(),
            {Formula::of(left), {Double, left}, {Product, left, left}, {PowerOfTwo, left}});
        if (is_count(fit_.layout, id_)) formulas.push_back({Pairs, left});
      }
      for (const int right : sources_) {
        const Series& other = series(right);
        if (right == left || other.type == Series::Type::Real || other.is_constant()) continue;
        if (is_bound(left) && other.scope == own_.scope && other.seen.least >= 0) {
          formulas.push_back({Difference, left, right});
        }
        if (right > left && is_outer && !is_bound(left) && !is_bound(right)) {
          formulas.insert(formulas.end(), {{Sum, left, right}, {Product, left, right}});
        }
      }
    }
    std::optional<Gap> best;
    for (const Formula& formula : formulas) {
      const Gap gap = measure(formula);
      const bool is_reached = gap.difference.most >= -1 && gap.at_most >= 2;
      if (gap.difference.most > 1 || gap.near < 2 || own_.seen.most <= gap.bound.least) continue;
      const bool must_be_reached = formula.form == Difference || formula.form == Sum ||
                                   formula.form == Double || gap.difference.most == 1;
      if (must_be_reached ? !is_reached || !reaches(gap) || gap.places < kTellingPlaces
                          : !is_reached && !follows(gap))
        continue;
      if (!best || std::pair(gap.near, gap.at_most) > std::pair(best->near, best->at_most))
        best = gap;
    }
    if (!best) return;
    add_upper_bound(*best);
    if (best->difference.least == best->difference.most && best->difference.most >= -1) {
      relations_ = {{Relation::Kind::Equal, relations_.back().other}};
    }
  }

  const Fit& fit_;
  const Series& own_;
  int id_;
  std::vector<int> sources_;
  std::map<int, std::vector<Interval>> extremes_;
  std::vector<Relation> relations_;
};

/// The different values, if there are at most `most`.
template <typename Value>
std::set<Value> few_values_of(const std::vector<Value>& values, std::size_t most) {
  std::set<Value> different;
  for (std::size_t index = 0; index < values.size(); ++index) {
    if (index > 0 && values[index] == values[index - 1]) continue;
    different.insert(values[index]);
    if (different.size() > most) return {};
  }
  return different;
}

/// Words that come again and again, such as commands or the names of the months.
std::vector<std::string> vocabulary_of(const Series& series) {
  const std::set<std::string_view> words = few_values_of(series.words, 60);
  const bool is_repeated = series.words.size() >= words.size() * (words.size() <= 12 ? 2 : 5);
  const auto is_word = [](std::string_view word) {
    return !word.empty() && word.size() <= 30 &&
           std::ranges::all_of(word, [](char symbol) { return symbol > ' ' && symbol <= '~'; });
  };
  if (!is_repeated || !std::ranges::all_of(words, is_word)) return {};
  return {words.begin(), words.end()};
}

/// A few small integers with gaps between them, such as -1 and 1.
std::vector<std::string> choice_of_integers(const Series& series) {
  const Int width = series.seen.most - series.seen.least + 1;
  if (width <= 2 || width > 1000) return {};
  const std::set<std::int64_t> values = few_values_of(series.values, 6);
  if (Int{values.size()} == width || series.values.size() < 10 * values.size()) return {};
  std::vector<std::string> words;
  for (const std::int64_t value : values) words.push_back(std::to_string(value));
  return words;
}

std::vector<Rule> traits_of(const Series& series) {
  if (series.is_constant()) return {};
  const std::span<const std::int64_t> values = series.values;
  const auto first = values.first(std::min<std::size_t>(values.size(), 1000));
  const std::size_t different = std::set(first.begin(), first.end()).size();
  const auto all = [&](const auto& has_trait) { return std::ranges::all_of(values, has_trait); };
  std::vector<Rule> traits;
  if (different >= 5 && all([](std::int64_t value) { return is_prime(value); })) {
    traits.push_back({"prime", different < 8});
  } else if (different >= 4 && all([](std::int64_t value) { return value % 2 != 0; })) {
    traits.push_back({"odd", different < 8});
  } else if (different >= 4 && all([](std::int64_t value) { return value % 2 == 0; })) {
    traits.push_back({"even", different < 8});
  }
  if (series.seen.contains(0) && all([](std::int64_t value) { return value != 0; })) {
    const auto is_unit = [](std::int64_t value) { return value == 1 || value == -1; };
    traits.push_back({"nonzero", std::ranges::count_if(first, is_unit) < 6});
  }
  return traits;
}

}  // namespace

const Relation* ValueFindings::find(Relation::Kind kind) const {
  const auto found = std::ranges::find(relations, kind, &Relation::kind);
  return found == relations.end() ? nullptr : &*found;
}

void find_relations(const Fit& fit, Findings& findings) {
  const Observations& observations = fit.observations;
  // Expressions cannot use the sizes that have no name in the spec, or none outside their repeat.
  std::set<int> unnamed;
  for_each_step(fit.layout.steps, [&](const Step& step, int) {
    unnamed.insert(step.counter);
    if (step.slots.size() < 2 || step.slots.back().counter == kNoId) return;
    unnamed.insert(step.slots.back().counter);
    findings.values[step.slots.back().counter].is_declared = false;
  });

  std::vector<int> singles;
  for (const int id : observations.order()) {
    const Series& series = observations.series(id);
    ValueFindings& found = findings.values[id];
    if (series.values.empty()) continue;
    std::vector<int> sources;
    for (const int earlier : singles) {
      const Series& other = observations.series(earlier);
      const bool is_comparable = other.type != Series::Type::Real ||
                                 (series.type == Series::Type::Real && other.scale <= series.scale);
      if (is_comparable && observations.encloses(other.scope, series.scope))
        sources.push_back(earlier);
    }
    if (std::ssize(sources) > 2 * kBoundSourcesAtEachEnd) {
      sources.erase(sources.begin() + kBoundSourcesAtEachEnd,
                    sources.end() - kBoundSourcesAtEachEnd);
    }
    found.relations = RelationFinder(fit, id, std::move(sources)).find();

    const bool is_size = is_count(fit.layout, id);
    if (series.is_text() && found.find(Relation::Kind::Equal) == nullptr) {
      found.words = vocabulary_of(series);
    } else if (series.type == Series::Type::Integer) {
      if (found.relations.empty() && !is_size) found.words = choice_of_integers(series);
      if (found.words.empty()) found.traits = traits_of(series);
    }
    if (!found.words.empty()) found.relations.clear();
    const bool is_word = series.is_text() && !found.words.empty();
    if (series.scope != id && !is_word && !unnamed.contains(id)) singles.push_back(id);
  }
}

}  // namespace gavel::spec::inference
