#include <set>

#include "generators/spec/infer/findings.hpp"

namespace gavel::spec::inference {
namespace {

/// Gives out names that are customary in statements, each once.
class Namer {
 public:
  explicit Namer(std::vector<std::string>& names) : names_(names) {}

  /// Takes the first free one of these letters, with a number after it if none is free.
  void name(int id, std::string_view letters) {
    for (int copy = 1; names_[id].empty(); ++copy) {
      for (const char letter : letters) {
        if (take(id, spelled(letter, copy))) return;
      }
    }
  }

  void name_pair(int left, int right, std::string_view letters) {
    if (!names_[left].empty() || !names_[right].empty()) return;
    int copy = 1;
    while (taken_.contains(spelled(letters[0], copy)) ||
           taken_.contains(spelled(letters[1], copy))) {
      ++copy;
    }
    take(left, spelled(letters[0], copy));
    take(right, spelled(letters[1], copy));
  }

 private:
  static std::string spelled(char letter, int copy) {
    return letter + (copy > 1 ? std::to_string(copy) : "");
  }

  bool take(int id, const std::string& name) {
    if (!taken_.insert(name).second) return false;
    names_[id] = name;
    return true;
  }

  std::vector<std::string>& names_;
  std::set<std::string> taken_;
};

}  // namespace

void choose_names(const Fit& fit, Findings& findings) {
  const Observations& observations = fit.observations;
  Namer namer(findings.names);
  for (const Step& step : fit.layout.steps) {
    if (step.body.size() > 1 && step.count == Formula::of(step.count.first)) {
      namer.name(step.count.first, "T");
    }
  }
  std::set<int> sizes;
  for (const int id : observations.order()) {
    if (is_count(fit.layout, id)) sizes.insert(id);
    for (const Relation& relation : findings.values[id].relations) {
      const Series& source = observations.series(relation.other.first);
      const bool is_index = relation.kind == Relation::Kind::AtMost && relation.reached > 0;
      if ((is_index || relation.kind == Relation::Kind::Equal) && !source.is_text() &&
          source.scope != observations.series(id).scope) {
        sizes.insert(relation.other.first);
      }
    }
  }
  for (const int id : observations.order()) {
    if (sizes.contains(id)) namer.name(id, "nmkq");
    if (observations.series(id).is_text()) namer.name(id, "st");
  }
  for_each_line(fit.layout.steps, [&](const std::vector<Slot>& slots, int scope) {
    for (std::size_t index = 0; index < slots.size(); ++index) {
      const Slot& slot = slots[index];
      if (!slot.size && index + 1 < slots.size() && !slots[index + 1].size && scope != kWholeTest) {
        const ValueFindings& next = findings.values[slots[index + 1].id];
        const Relation* above = next.find(Relation::Kind::AtLeast);
        const Relation* own_bound = findings.values[slot.id].find(Relation::Kind::AtMost);
        const Relation* next_bound = next.find(Relation::Kind::AtMost);
        if (above != nullptr && above->other.first == slot.id && slots.size() <= 3) {
          namer.name_pair(slot.id, slots[index + 1].id, "lr");
        } else if (index == 0 && own_bound != nullptr && next_bound != nullptr &&
                   own_bound->other.first == next_bound->other.first) {
          namer.name_pair(slot.id, slots[index + 1].id, "uv");
        }
      }
      namer.name(slot.id, slot.size || scope == kWholeTest ? "abcdefgh" : "xyzw");
    }
  });
  for (const int id : observations.order()) {
    const std::string& name = findings.names[id];
    findings.terms[id] = observations.series(id).is_text() ? "len(" + name + ")" : name;
  }
}

}  // namespace gavel::spec::inference
