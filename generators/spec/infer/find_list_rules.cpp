#include <algorithm>
#include <functional>
#include <numeric>
#include <set>

#include "generators/spec/check/geometry.hpp"
#include "generators/spec/infer/distinct.hpp"
#include "generators/spec/infer/yaml_text.hpp"

namespace gavel::spec::inference {
namespace {

/// A rule between all pairs of rounds is claimed only of repeats up to this long.
constexpr std::size_t kMostPairedRounds = 2000;
/// Larger polygons are taken to be simple if all smaller ones are, since the check is slow.
constexpr std::size_t kMostCheckedVertices = 5000;

class ListRuleFinder {
 public:
  ListRuleFinder(const Fit& fit, Findings& findings)
      : fit_(fit), observations_(fit.observations), findings_(findings), names_(findings.names) {}

  void run() {
    for_each_line(fit_.layout.steps, [&](const std::vector<Slot>& slots, int) {
      for (const Slot& slot : slots) {
        if (slot.size && !series(slot.id).values.empty()) inspect_array(slot, slots.size() == 1);
      }
    });
    for_each_step(fit_.layout.steps, [&](const Step& step, int) {
      if (step.kind != Step::Kind::Repeat || observations_.scope(step.id).size == 0) return;
      add_limits(step);
      const std::vector<Slot>* slots = only_line_of(step);
      if (slots == nullptr || !findings_.items[step.id].head.empty()) return;
      if (slots->front().size) return inspect_matrix(step, *slots);
      if (!find_graph(fit_, step, findings_)) inspect_rounds(step, *slots);
    });
  }

 private:
  const Series& series(int id) const { return observations_.series(id); }
  bool is_number(int id) const {
    return !series(id).is_text() && findings_.values[id].words.empty();
  }

  /// Whether `holds` for each array of the series, or for its values in each run of a repeat.
  bool all_lists(int id, const std::function<bool(std::span<const std::int64_t>)>& holds) const {
    return std::ranges::all_of(observations_.stretches(series(id).scope),
                               [&](Stretch list) { return holds(list.of(series(id).values)); });
  }

  std::size_t longest_list(int scope) const {
    return std::ranges::max(observations_.stretches(scope), {}, &Stretch::size).size();
  }

  void inspect_array(const Slot& slot, bool is_alone) {
    const int id = slot.id;
    const std::optional<Rule> distinct = if_distinct(observations_, {id}, "distinct");
    std::optional<Rule> order;
    if (is_number(id)) order = if_ordered(observations_, id, 1, "sorted");
    if (is_number(id) && !order) order = if_ordered(observations_, id, -1, "reversed");
    if (!is_alone) {
      // Only an array with a line of its own can have properties.
      for (const std::optional<Rule>& rule : {distinct, order}) {
        if (!rule || rule->is_weak) continue;
        findings_.doubts.push_back("the values of " + names_[id] + " are " + rule->text);
      }
      return;
    }
    if (is_number(id) && !order && slot.counter == kNoId &&
        describe_labels(slot, distinct.has_value()))
      return;
    ItemFindings& item = findings_.items[id];
    if (distinct) item.properties.push_back(*distinct);
    if (order) item.properties.push_back(*order);
    if (is_number(id) && series(id).type == Series::Type::Integer) add_sum(id);
  }

  /// A permutation, or the parents of a tree's nodes.
  bool describe_labels(const Slot& slot, bool is_distinct) {
    const Int first = series(slot.id).seen.least;
    if (series(slot.id).type != Series::Type::Integer || (first != 0 && first != 1)) return false;
    const auto is_permutation = [&](std::span<const std::int64_t> list) {
      return list.empty() || std::ranges::max(list) < first + std::ssize(list);
    };
    const auto are_parents = [&](std::span<const std::int64_t> list) {
      Int most = first;
      return std::ranges::all_of(list, [&](std::int64_t parent) { return parent <= most++; });
    };
    std::string& head = findings_.items[slot.id].head;
    if (is_distinct && all_lists(slot.id, is_permutation)) {
      head = "permutation: " + names_[slot.id] + ", size: " + slot.size->text(names_);
    } else if (*slot.size == Formula::of(slot.size->first, -1) &&
               series(slot.id).seen.most > first + 1 && all_lists(slot.id, are_parents)) {
      head = "tree: " + names_[slot.size->first] + ", parents: " + names_[slot.id];
    } else {
      return false;
    }
    if (first == 0) head += ", from: 0";
    findings_.values[slot.id].is_declared = false;
    return true;
  }

  /// A sum that is constant, or equals or stays below an earlier value.
  void add_sum(int id) {
    std::vector<Int> sums;
    for (const Stretch list : observations_.stretches(id)) {
      const auto values = list.of(series(id).values);
      sums.push_back(std::accumulate(values.begin(), values.end(), Int{0}));
    }
    if (sums.size() < 3 || longest_list(id) < 2 || series(id).is_constant()) return;
    std::vector<Rule>& rules = findings_.items[id].rules;
    if (std::ranges::count(sums, sums[0]) == std::ssize(sums)) {
      return rules.push_back({"sum: " + to_string({sums[0]})});
    }
    const int scope = observations_.scope(id).parent;
    for (const int earlier : observations_.order()) {
      if (earlier == id) return;
      if (series(earlier).type != Series::Type::Integer || !findings_.values[earlier].is_declared ||
          series(earlier).scope == earlier ||
          !observations_.encloses(series(earlier).scope, scope) || is_count(fit_.layout, earlier)) {
        continue;
      }
      const std::vector<std::int64_t> totals = observations_.spread(earlier, scope);
      if (!std::ranges::equal(sums, totals, std::less_equal())) continue;
      const auto ties = std::transform_reduce(sums.begin(), sums.end(), totals.begin(),
                                              std::size_t{0}, std::plus(), std::equal_to());
      if (ties < 2) continue;
      return rules.push_back({(ties == sums.size() ? "sum: " : "sum: ..") + names_[earlier]});
    }
  }

  void inspect_matrix(const Step& repeat, const std::vector<Slot>& slots) {
    const int id = slots[0].id;
    const ItemFindings& row = findings_.items[id];
    if (slots.size() > 1 || repeat.end != Step::End::Count || slots[0].size != repeat.count ||
        !is_number(id) || !row.head.empty() || longest_list(repeat.id) < 3) {
      return;
    }
    const Series& cells = series(id);
    bool is_symmetric = true;
    bool has_constant_diagonal = true;
    for (const Stretch rows : observations_.stretches(repeat.id)) {
      const auto values =
          std::span(cells.values).subspan(observations_.scope(id).starts[rows.begin]);
      const std::size_t size = rows.size();
      for (std::size_t index = 0; index < size; ++index) {
        has_constant_diagonal =
            has_constant_diagonal && values[index * size + index] == cells.values[0];
        for (std::size_t other = 0; other < index && is_symmetric; ++other) {
          is_symmetric = values[index * size + other] == values[other * size + index];
        }
      }
    }
    if (cells.is_constant() || (!is_symmetric && !has_constant_diagonal)) return;
    ItemFindings& item = findings_.items[repeat.id];
    const std::string size = repeat.count.text(names_);
    item.head = "matrix: " + names_[id] + ", rows: " + size + ", cols: " + size;
    if (is_symmetric) item.properties.push_back({"symmetric"});
    if (!has_constant_diagonal) return;
    item.rules.push_back({"diagonal: " + round_number_text({cells.values[0], cells.scale})});
    const auto zeros = std::ranges::count(cells.values, 0);
    if (cells.values[0] == 0 && cells.type == Series::Type::Integer &&
        zeros == observations_.scope(repeat.id).size) {
      findings_.values[id].traits.push_back({"nonzero"});
    }
  }

  void inspect_rounds(const Step& repeat, const std::vector<Slot>& slots) {
    std::vector<int> ids;
    for (const Slot& slot : slots) {
      if (!slot.size) ids.push_back(slot.id);
    }
    if (repeat.end == Step::End::Count && ids.size() == slots.size() && ids.size() >= 2 &&
        std::ranges::all_of(ids, [&](int id) { return is_number(id); }) &&
        series(ids[0]).scale == series(ids[1]).scale &&
        series(ids[0]).decimals == series(ids[1]).decimals &&
        (describe_intervals(repeat, ids) || describe_polygon(repeat, ids))) {
      return;
    }
    std::vector<Rule>& rules = findings_.items[repeat.id].rules;
    for (const int id : ids) {
      if (!is_number(id)) continue;
      if (auto order = if_ordered(observations_, id, 1, "sorted: [" + names_[id] + "]")) {
        rules.push_back(std::move(*order));
        break;
      }
    }
    if (std::optional<Rule> distinct = distinct_key(ids)) rules.push_back(std::move(*distinct));
    if (ids.size() == 3 && are_separate_circles(repeat, ids)) {
      const auto squared = [&](std::size_t index, const char* sign) {
        return "(" + names_[ids[index]] + sign + names_[ids[index]] + "')^2";
      };
      rules.push_back({"pairs: " + yaml_value(squared(0, "-") + " + " + squared(1, "-") + " > " +
                                              squared(2, "+"))});
    }
  }

  /// The fewest values that tell the rounds apart, preferring a key that is no chance.
  std::optional<Rule> distinct_key(const std::vector<int>& ids) const {
    std::vector<std::vector<int>> keys;
    for (const int id : ids) keys.push_back({id});
    for (auto end = ids.begin() + 1; end++ < ids.end() && end - ids.begin() <= 3;)
      keys.emplace_back(ids.begin(), end);
    std::optional<Rule> weak;
    for (const std::vector<int>& key : keys) {
      if (weak && key[0] == ids[0]) break;
      std::vector<std::string> key_names;
      for (const int id : key) key_names.push_back(names_[id]);
      std::optional<Rule> rule =
          if_distinct(observations_, key, "distinct: [" + joined_with(key_names, ", ") + "]");
      if (rule && !rule->is_weak) return rule;
      if (rule && key[0] == ids[0]) weak = std::move(rule);
    }
    return weak;
  }

  std::vector<Point> points_in(Stretch list, const std::vector<int>& ids) const {
    std::vector<Point> points;
    points.reserve(list.size());
    for (std::size_t at = list.begin; at < list.end; ++at) {
      points.push_back({series(ids[0]).values[at], series(ids[1]).values[at]});
    }
    return points;
  }

  bool describe_intervals(const Step& repeat, const std::vector<int>& ids) {
    const Relation* order = findings_.values[ids[1]].find(Relation::Kind::AtLeast);
    if (order == nullptr || order->other.first != ids[0] || longest_list(repeat.id) < 3)
      return false;
    for (const Stretch list : observations_.stretches(repeat.id)) {
      std::vector<Point> intervals = points_in(list, ids);
      std::ranges::sort(intervals);
      const auto meet = [](const Point& left, const Point& right) { return left.y >= right.x; };
      if (std::ranges::adjacent_find(intervals, meet) != intervals.end()) return false;
    }
    ItemFindings& item = findings_.items[repeat.id];
    item.head = "intervals: " + repeat.count.text(names_) +
                ", line: " + line_text(*only_line_of(repeat), names_);
    item.properties = {{"disjoint"}};
    if (auto sorted = if_ordered(observations_, ids[0], 1, "sorted"))
      item.properties.push_back(*sorted);
    return true;
  }

  bool describe_polygon(const Step& repeat, const std::vector<int>& ids) {
    const std::vector<Stretch> lists = observations_.stretches(repeat.id);
    const auto is_in_reach = [&](int id) {
      return series(id).decimals == series(id).scale &&
             std::max(-series(id).seen.least, series(id).seen.most) <= kMaxCoordinate;
    };
    if (ids.size() != 2 || !std::ranges::all_of(ids, is_in_reach)) return false;
    const auto is_simple = [&](Stretch list) {
      return list.size() > kMostCheckedVertices ||
             (list.size() >= 3 && !check_figures({}, points_in(list, ids)));
    };
    const auto is_telling = [](Stretch list) {
      return list.size() >= 6 && list.size() <= kMostCheckedVertices;
    };
    if (std::ranges::none_of(lists, is_telling) || !std::ranges::all_of(lists, is_simple))
      return false;

    std::set<int> directions;
    bool is_convex = true;
    bool has_straight_angle = false;
    for (const Stretch list : lists) {
      const std::vector<Point> points = points_in(list, ids);
      const auto turn_at = [&](std::size_t at) {
        return turn(points[(at > 0 ? at : points.size()) - 1], points[at],
                    points[at + 1 < points.size() ? at + 1 : 0]);
      };
      // The least vertex is on the convex hull.
      const int direction = turn_at(std::ranges::min_element(points) - points.begin());
      directions.insert(direction);
      for (std::size_t at = 0; at < points.size(); ++at) {
        const int bend = turn_at(at);
        is_convex = is_convex && bend != -direction;
        has_straight_angle = has_straight_angle || bend == 0;
      }
    }
    ItemFindings& item = findings_.items[repeat.id];
    item.head = "polygon: " + repeat.count.text(names_) +
                ", line: " + line_text(*only_line_of(repeat), names_);
    if (is_convex) item.properties.push_back({"convex"});
    if (!has_straight_angle) item.properties.push_back({"no_collinear"});
    if (directions.size() == 1)
      item.properties.push_back({directions.contains(1) ? "counterclockwise" : "clockwise"});
    return true;
  }

  /// Whether the lines are centres and radii, and no two circles meet.
  bool are_separate_circles(const Step& repeat, const std::vector<int>& ids) const {
    const std::size_t longest = longest_list(repeat.id);
    const auto is_small_number = [&](int id) {
      return is_number(id) &&
             std::max(-series(id).seen.least, series(id).seen.most) < power_of_ten(17);
    };
    if (longest < 6 || longest > kMostPairedRounds || series(ids[2]).seen.least < 0 ||
        !std::ranges::all_of(ids, is_small_number)) {
      return false;
    }
    const auto value = [&](std::size_t index, std::size_t at) {
      const Series& column = series(ids[index]);
      return static_cast<long double>(column.values[at]) /
             static_cast<long double>(power_of_ten(column.scale));
    };
    bool come_close = false;
    for (const Stretch list : observations_.stretches(repeat.id)) {
      for (std::size_t at = list.begin; at < list.end; ++at) {
        for (std::size_t other = list.begin; other < at; ++other) {
          const long double across = value(0, at) - value(0, other);
          const long double along = value(1, at) - value(1, other);
          const long double reach = value(2, at) + value(2, other);
          const long double distance = across * across + along * along;
          if (distance <= reach * reach) return false;
          come_close = come_close || distance < 4 * reach * reach;
        }
      }
    }
    return come_close;
  }

  /// Limits on totals such as the sum of n over all cases, and on products such as n*m.
  void add_limits(const Step& repeat) {
    const std::vector<Stretch> lists = observations_.stretches(repeat.id);
    const Int most_rounds = longest_list(repeat.id);
    for (const int id : observations_.order()) {
      const Series& sizes = series(id);
      const bool is_size =
          sizes.is_text() ? findings_.values[id].words.empty() : is_count(fit_.layout, id);
      const bool is_amount = sizes.type == Series::Type::Integer && sizes.seen.least >= 0 &&
                             sizes.seen.most >= 1000 && most_rounds >= 20 &&
                             findings_.values[id].relations.empty();
      if (sizes.scope != repeat.id || !(is_size || is_amount) ||
          !findings_.values[id].is_declared ||
          findings_.values[id].find(Relation::Kind::Equal) != nullptr || is_unstated(id)) {
        continue;
      }
      Int most = 0;
      for (const Stretch list : lists) {
        const auto values = list.of(sizes.values);
        most = std::max(most, std::accumulate(values.begin(), values.end(), Int{0}));
      }
      // Amounts have a limit only if one of them alone comes close to it.
      if (is_size ? is_far_below(most, most_rounds * sizes.seen.most)
                  : most <= 2 * sizes.seen.most) {
        findings_.limits.push_back({findings_.terms[id], most, repeat.id});
      }
    }
    const std::vector<Slot>* slots = only_line_of(repeat);
    if (slots == nullptr || repeat.end != Step::End::Count) return;
    const Slot& row = slots->back();
    const Relation* length = findings_.values[row.id].find(Relation::Kind::Equal);
    if (row.size) add_product_limit(repeat.count, *row.size);
    if (length != nullptr && series(row.id).is_text())
      add_product_limit(repeat.count, length->other);
  }

  bool is_unstated(int id) const {
    bool found = false;
    for_each_step(fit_.layout.steps,
                  [&](const Step& step, int) { found = found || step.counter == id; });
    return found;
  }

  /// A limit matters only where inputs without it would be large.
  static bool is_far_below(Int seen, Int allowed) { return allowed > 10'000 && allowed > 2 * seen; }

  void add_product_limit(const Formula& rows, const Formula& columns) {
    if (rows != Formula::of(rows.first) || columns != Formula::of(columns.first) || rows == columns)
      return;
    const Series& heights = series(rows.first);
    const Series& widths = series(columns.first);
    if (heights.scope != widths.scope) return;
    Int most = 0;
    for (std::size_t at = 0; at < heights.values.size(); ++at) {
      most = std::max(most, Int{heights.values[at]} * widths.values[at]);
    }
    if (is_far_below(most, heights.seen.most * widths.seen.most)) {
      findings_.limits.push_back(
          {findings_.terms[rows.first] + "*" + findings_.terms[columns.first], most});
    }
  }

  const Fit& fit_;
  const Observations& observations_;
  Findings& findings_;
  const std::vector<std::string>& names_;
};

}  // namespace

void find_list_rules(const Fit& fit, Findings& findings) { ListRuleFinder(fit, findings).run(); }

}  // namespace gavel::spec::inference
