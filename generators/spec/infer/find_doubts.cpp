#include <algorithm>
#include <map>
#include <unordered_set>

#include "generators/spec/infer/distinct.hpp"

namespace gavel::spec::inference {
namespace {

/// References to earlier values are looked for in tests with at most this many values.
constexpr std::size_t kMostInspectedValues = 5000;

class DoubtFinder {
 public:
  DoubtFinder(const Fit& fit, const std::vector<KnownInput>& inputs, Findings& findings)
      : fit_(fit), observations_(fit.observations), inputs_(inputs), findings_(findings) {}

  void run() {
    if (!fit_.odd_test.empty()) doubt(fit_.odd_test);
    for_each_step(fit_.layout.steps, [&](const Step& step, int) {
      if (step.end != Step::End::EndOfFile) return;
      inspect_unstated_size(step.counter);
      if (&step == &fit_.layout.steps.front() && series(step.counter).seen.least == 0 &&
          series(step.counter).seen.most == 1) {
        doubt(inputs_.front().name + " is empty, unlike the other tests");
      }
    });
    for_each_line(fit_.layout.steps, [&](const std::vector<Slot>& slots, int scope) {
      if (slots.empty() || slots.back().counter == kNoId) return;
      inspect_unstated_size(slots.back().counter);
      inspect_open_array(slots.back(), scope);
    });
    for (const int id : observations_.order()) {
      const ValueFindings& found = findings_.values[id];
      if (series(id).scope == kWholeTest || series(id).values.empty() || !found.is_declared ||
          !found.words.empty() || found.find(Relation::Kind::Equal) != nullptr) {
        continue;
      }
      if (series(id).is_text()) inspect_lengths(id, "length of " + name(id));
      if (series(id).type == Series::Type::Integer) inspect_positions(id);
      if (series(id).is_text() || found.relations.empty()) inspect_references(id);
    }
  }

 private:
  const Series& series(int id) const { return observations_.series(id); }
  const std::string& name(int id) const { return findings_.names[id]; }
  void doubt(std::string clause) { findings_.doubts.push_back(std::move(clause)); }

  /// Doubts a size that no test states, if an earlier value nearly states it, or determines it.
  void inspect_unstated_size(int counter) {
    const Series& sizes = series(counter);
    for (const int earlier : observations_.order()) {
      if (earlier == counter) return;
      const Series& other = series(earlier);
      if (other.type != Series::Type::Integer || other.is_constant() ||
          !observations_.encloses(other.scope, sizes.scope)) {
        continue;
      }
      const std::vector<std::int64_t> stated = observations_.spread(earlier, sizes.scope);
      if (const std::optional<std::size_t> odd = odd_one_out(stated, sizes.values)) {
        std::size_t test = 0;
        while (observations_.within(sizes.scope, kWholeTest, test).end <= *odd) ++test;
        return doubt(name(earlier) + " counts what follows it in most tests, but in " +
                     inputs_[test].name + " it is " + std::to_string(stated[*odd]) +
                     " and the count is " + std::to_string(sizes.values[*odd]));
      }
      if (!is_count(fit_.layout, earlier) && grows_with(stated, sizes.values)) {
        return doubt("the size " + name(counter) + " follows from " + name(earlier) +
                     " by an unknown rule");
      }
    }
  }

  /// The first place where the two differ, if they are equal in most places.
  static std::optional<std::size_t> odd_one_out(const std::vector<std::int64_t>& stated,
                                                const std::vector<std::int64_t>& sizes) {
    std::size_t equal = 0;
    for (std::size_t at = 0; at < sizes.size(); ++at) equal += stated[at] == sizes[at] ? 1 : 0;
    if (2 * equal <= sizes.size() || equal == sizes.size()) return std::nullopt;
    return std::ranges::mismatch(stated, sizes).in1 - stated.begin();
  }

  /// Whether equal values go with equal sizes, and greater ones with greater sizes.
  static bool grows_with(const std::vector<std::int64_t>& stated,
                         const std::vector<std::int64_t>& sizes) {
    std::map<std::int64_t, std::int64_t> size_for;
    for (std::size_t at = 0; at < sizes.size(); ++at) {
      if (size_for.emplace(stated[at], sizes[at]).first->second != sizes[at]) return false;
    }
    const auto falls = [](const auto& left, const auto& right) {
      return left.second >= right.second;
    };
    return size_for.size() >= 3 && std::ranges::adjacent_find(size_for, falls) == size_for.end() &&
           size_for.rbegin()->first <= size_for.rbegin()->second;
  }

  void inspect_open_array(const Slot& array, int scope) {
    const Series& elements = series(array.id);
    if (scope != kWholeTest &&
        findings_.values[array.counter].find(Relation::Kind::Equal) == nullptr) {
      inspect_lengths(array.counter, "size of " + name(array.id));
    }
    if (elements.is_text()) return;
    if (scope == fit_.layout.steps.back().id &&
        fit_.layout.steps.back().end == Step::End::EndOfFile) {
      doubt("no count was found for the lines of numbers or for their lengths");
    }
    const std::vector<Stretch> lists = observations_.stretches(array.id);
    const bool has_closing_value = std::ranges::all_of(lists, [&](Stretch list) {
      return list.size() > 0 && elements.values[list.end - 1] == elements.values.back();
    });
    if (has_closing_value && lists.size() > 1 && !elements.is_constant()) {
      doubt("each array " + name(array.id) + " ends with the same value");
    }
  }

  /// Doubts lengths that vary, but within each repeat change by the same step, as in a triangle.
  void inspect_lengths(int id, const std::string& what) {
    const Series& lengths = series(id);
    std::size_t evidence = 0;
    for (const Stretch list : observations_.stretches(lengths.scope)) {
      const auto values = list.of(lengths.values);
      for (std::size_t at = 2; at < values.size(); ++at, ++evidence) {
        if (values[at] - values[at - 1] != values[1] - values[0]) return;
      }
    }
    if (evidence >= 3 && !lengths.is_constant())
      doubt("the " + what + " follows from its position in the list");
  }

  /// Doubts values that never pass their own position, such as the parent of each node.
  void inspect_positions(int id) {
    const Series& values = series(id);
    if (values.seen.most < 6 || findings_.values[id].find(Relation::Kind::AtMost) == nullptr)
      return;
    for (const Stretch list : observations_.stretches(values.scope)) {
      for (std::size_t at = list.begin; at < list.end; ++at) {
        if (values.values[at] > static_cast<std::int64_t>(at - list.begin) + 2) return;
      }
    }
    // Where the lines number themselves or are a tree's edges, a key already says enough.
    const std::vector<Rule>& rules = findings_.items[values.scope].rules;
    const auto is_key = [](const Rule& rule) {
      return rule.text.starts_with("distinct") && !rule.is_weak;
    };
    if (std::ranges::any_of(rules, is_key) || if_distinct(observations_, {id}, "")) return;
    doubt(name(id) + " is never above its position in the list");
  }

  /// Doubts names or keys that always repeat one from an earlier list of the test.
  void inspect_references(int id) {
    for (const int earlier : observations_.order()) {
      if (earlier == id) return;
      if (series(earlier).type == series(id).type && series(earlier).scope != series(id).scope &&
          refers_to(id, earlier)) {
        return doubt("each " + name(id) + " repeats one of the values of " + name(earlier));
      }
    }
  }

  bool refers_to(int id, int earlier) const {
    std::unordered_set<std::uint64_t> referred;
    for (std::size_t test = 0; test < inputs_.size(); ++test) {
      const Stretch own = observations_.within(series(id).scope, kWholeTest, test);
      const Stretch other = observations_.within(series(earlier).scope, kWholeTest, test);
      if (own.size() + other.size() > kMostInspectedValues) continue;
      const std::vector<std::uint64_t> keys = keys_of(observations_, {earlier}, other);
      const std::unordered_set<std::uint64_t> known(keys.begin(), keys.end());
      for (const std::uint64_t key : keys_of(observations_, {id}, own)) {
        if (!known.contains(key)) return false;
        referred.insert(key);
      }
    }
    const Interval& seen = series(id).seen;
    return referred.size() >= 4 &&
           (series(id).is_text() || seen.most - seen.least > Int{4} * referred.size());
  }

  const Fit& fit_;
  const Observations& observations_;
  const std::vector<KnownInput>& inputs_;
  Findings& findings_;
};

}  // namespace

void find_doubts(const Fit& fit, const std::vector<KnownInput>& inputs, Findings& findings) {
  DoubtFinder(fit, inputs, findings).run();
}

}  // namespace gavel::spec::inference
