#include <algorithm>
#include <cctype>
#include <set>

#include "generators/spec/infer/findings.hpp"
#include "generators/spec/infer/rounding.hpp"
#include "generators/spec/infer/yaml_text.hpp"

namespace gavel::spec::inference {
namespace {

class DraftWriter {
 public:
  DraftWriter(const Fit& fit, const std::vector<KnownInput>& inputs, const Findings& findings,
              const DraftOptions& options)
      : fit_(fit),
        observations_(fit.observations),
        inputs_(inputs),
        findings_(findings),
        options_(options),
        tested_(fit.layout.ids),
        is_hidden_(fit.layout.ids) {
    hide_secret_keywords();
    for (const int id : observations_.order()) tested_[id] = bounds_of(id);
    bounds_ = tested_;
    lower_sizes();
  }

  std::string write() const {
    std::string variables;
    std::vector<std::string> conditions = kept(findings_.conditions);
    std::vector<std::string> search_bounds;
    for (const int id : observations_.order()) {
      if (!is_written(id)) continue;
      variables += "  " + name(id) + ": " + declaration(id) + '\n';
      for (const Relation& relation : relations_of(id, Relation::Kind::Differs)) {
        conditions.push_back(name(id) + " != " + relation.other.text(findings_.terms));
      }
      if (bounds_[id].least < tested_[id].least && has_minimal_test(id)) {
        search_bounds.push_back(name(id) + ": " + round_number_text({tested_[id].least}) + "..");
      }
    }
    for (const Limit& limit : findings_.limits) {
      if (limit.summed_over == kNoId) conditions.push_back(limit.term + " <= " + text_of(limit));
    }
    std::string text = "vars:\n" + variables;
    if (!conditions.empty()) text += "require:\n";
    for (const std::string& condition : conditions) text += "  - " + condition + '\n';
    text += "input:\n" + items(fit_.layout.steps, "  ");
    if (!options_.search_group) return text;
    return text + "groups:\n  " + kSearchGroup + ": {" + joined_with(search_bounds, ", ") + "}\n";
  }

 private:
  const Series& series(int id) const { return observations_.series(id); }
  const std::string& name(int id) const { return findings_.names[id]; }
  bool is_discreet() const { return options_.bounds == DraftOptions::Bounds::Discreet; }
  bool is_written(int id) const {
    return findings_.values[id].is_declared && !is_hidden_[series(id).scope];
  }

  std::vector<std::string> kept(const std::vector<Rule>& rules) const {
    std::vector<std::string> texts;
    for (const Rule& rule : rules) {
      if (options_.weak_rules || !rule.is_weak) texts.push_back(rule.text);
    }
    return texts;
  }

  std::vector<Relation> relations_of(int id, Relation::Kind kind) const {
    std::vector<Relation> relations = findings_.values[id].relations;
    std::erase_if(relations, [&](const Relation& relation) {
      return relation.kind != kind || (relation.is_weak && !options_.weak_rules);
    });
    return relations;
  }

  /// Whether a word that these tests hold tells nothing of any one secret test.
  template <typename Holds>
  bool is_shared(std::string_view word, const Holds& holds) const {
    std::size_t count = 0;
    for (std::size_t test = 0; test < inputs_.size(); ++test) {
      if (holds(test) && (inputs_[test].is_public || ++count >= 3)) return true;
    }
    return word.size() == 1;
  }

  void hide_secret_keywords() {
    for_each_step(fit_.layout.steps, [&](const Step& step, int) {
      std::size_t hidden = 0;
      for (const LineKind& kind : step.kinds) {
        const auto holds = [&](std::size_t test) {
          return observations_.within(kind.id, kWholeTest, test).size() > 0;
        };
        if (!is_discreet() || is_shared(kind.keyword, holds)) continue;
        if (++hidden == step.kinds.size()) throw NothingFits("only secret tests show the keywords");
        is_hidden_[kind.id] = true;
        for (const Slot& slot : kind.slots) is_hidden_[slot.id] = true;
      }
    });
  }

  Interval bounds_of(int id) const {
    const Series& values = series(id);
    if (values.values.empty()) return {0, 0};
    if (options_.bounds == DraftOptions::Bounds::Seen) return values.seen;
    if (!is_discreet()) return values.is_constant() ? values.seen : rounded_outwards(values.seen);
    // What all of several tests have in common is part of the format.
    if (values.is_constant() && inputs_.size() >= 3) return values.seen;
    Interval bounds = rounded_inwards(values.seen);
    if (bounds.empty()) bounds = {kEndless, -kEndless};
    for (std::size_t test = 0; test < inputs_.size(); ++test) {
      if (!inputs_[test].is_public) continue;
      const Stretch in_test = observations_.within(values.scope, kWholeTest, test);
      for (const Int value : in_test.of(values.values)) {
        bounds = {std::min(bounds.least, value), std::max(bounds.most, value)};
      }
    }
    if (bounds.empty())
      throw NothingFits("any bounds on " + name(id) + " would give a secret test away");
    return bounds;
  }

  /// Whether a secret test has the least value, and that is so small that it is probably the limit.
  bool has_minimal_test(int id) const {
    const Series& sizes = series(id);
    for (std::size_t test = 0; test < inputs_.size() && sizes.seen.least <= 4; ++test) {
      const auto values = observations_.within(sizes.scope, kWholeTest, test).of(sizes.values);
      if (!inputs_[test].is_public && std::ranges::count(values, sizes.seen.least) > 0) return true;
    }
    return false;
  }

  /// Lowers the least counts and lengths, and with them the indices that they bound.
  void lower_sizes() {
    std::set<int> sizes;
    for (const int id : observations_.order()) {
      const bool is_free_length = series(id).is_text() && !series(id).is_constant();
      if (is_count(fit_.layout, id) || is_free_length) sizes.insert(id);
      const Relation* equal = findings_.values[id].find(Relation::Kind::Equal);
      if (equal != nullptr && series(id).is_text()) sizes.insert(equal->other.first);
      if (findings_.values[id].is_declared) continue;
      // The number of a graph's nodes.
      for (const Relation& bound : relations_of(id, Relation::Kind::AtMost)) {
        if (bound.reached > 0) sizes.insert(bound.other.first);
      }
    }
    for (const int id : observations_.order()) {
      for (const Relation& bound : relations_of(id, Relation::Kind::AtMost)) {
        if (sizes.contains(bound.other.first) && bound.suffices && series(id).scale == 0)
          sizes.insert(id);
      }
      if (!sizes.contains(id) || !findings_.values[id].words.empty() ||
          findings_.values[id].find(Relation::Kind::Equal) != nullptr) {
        continue;
      }
      if (bounds_[id].least == 2 && options_.keeps_size_two) continue;
      // A string whose first character is of a sort of its own needs a second.
      const ValueFindings& found = findings_.values[id];
      const bool has_prefix =
          !found.first.empty() && found.alphabet.find(found.first[0]) == std::string::npos;
      bounds_[id].least =
          std::min(bounds_[id].least, std::max<Int>(options_.least_size, has_prefix ? 2 : 1));
    }
    // A size must leave room for the values that it bounds.
    for (auto id = observations_.order().rbegin(); id != observations_.order().rend(); ++id) {
      for (const Relation& bound : relations_of(*id, Relation::Kind::AtMost)) {
        if (bound.other.form != Formula::Form::Same || series(*id).scale > 0) continue;
        const int size = bound.other.first;
        const Interval room{bounds_[size].least, tested_[size].least};
        bounds_[size].least = room.nearest(bounds_[*id].least - bound.other.offset);
      }
    }
  }

  std::string end_text(int id, Relation::Kind kind, Int constant) const {
    std::vector<std::string> ends;
    bool needs_constant = true;
    for (const Relation& relation : relations_of(id, kind)) {
      ends.push_back(relation.other.text(findings_.terms));
      needs_constant = needs_constant && !relation.suffices;
    }
    if (needs_constant) ends.push_back(round_number_text({constant, series(id).scale}));
    if (ends.size() == 1) return ends[0];
    return (kind == Relation::Kind::AtMost ? "min(" : "max(") + joined_with(ends, ", ") + ")";
  }

  std::string range_text(int id) const {
    if (const Relation* equal = findings_.values[id].find(Relation::Kind::Equal)) {
      return yaml_value(equal->other.text(findings_.terms));
    }
    // The sign of a long integer is no digit.
    const ValueFindings& found = findings_.values[id];
    const bool has_sign = found.is_digits && found.alphabet[0] == '-';
    const Int least = has_sign ? std::max<Int>(bounds_[id].least - 1, 1) : bounds_[id].least;
    const std::string lower = end_text(id, Relation::Kind::AtLeast, least);
    const std::string upper = end_text(id, Relation::Kind::AtMost, bounds_[id].most);
    return yaml_value(lower == upper ? lower : lower + ".." + upper);
  }

  std::vector<std::string> shown_words(int id) const {
    std::vector<std::string> words;
    for (const std::string& word : findings_.values[id].words) {
      const auto holds = [&](std::size_t test) {
        const auto held =
            observations_.within(series(id).scope, kWholeTest, test).of(series(id).words);
        return std::ranges::find(held, word) != held.end();
      };
      if (!is_discreet() || !series(id).is_text() || is_shared(word, holds))
        words.push_back(yaml_value(word));
    }
    if (words.empty()) throw NothingFits("only secret tests show the words of " + name(id));
    return words;
  }

  std::string declaration(int id) const {
    const Series& values = series(id);
    const ValueFindings& found = findings_.values[id];
    if (!found.words.empty()) return "{one_of: [" + joined_with(shown_words(id), ", ") + "]}";
    const std::string range = range_text(id);
    if (values.type == Series::Type::Real) {
      const bool varies = values.least_decimals < values.decimals;
      return "{real: " + range +
             ", decimals: " + (varies ? std::to_string(values.least_decimals) + ".." : "") +
             std::to_string(values.decimals) + "}";
    }
    if (values.type == Series::Type::Integer) {
      const std::vector<std::string> traits = kept(found.traits);
      return traits.empty() ? range
                            : "{integer: " + range + ", is: [" + joined_with(traits, ", ") + "]}";
    }
    if (found.is_digits)
      return "{digits: " + range + (found.alphabet[0] == '-' ? ", is: [signed]}" : "}");
    if (!found.brackets.empty())
      return "{brackets: " + yaml_value(found.brackets) + ", length: " + range + "}";
    std::string text =
        "{string: " + yaml_value(alphabet_text(found.alphabet)) + ", length: " + range;
    if (!found.first.empty()) text += ", first: " + yaml_value(alphabet_text(found.first));
    if (!found.last.empty()) text += ", last: " + yaml_value(alphabet_text(found.last));
    return text + "}";
  }

  static std::string text_of(const Limit& limit) {
    return round_number_text({rounded_outwards({0, limit.most}).most});
  }

  /// The keys of an array or a repeat that follow its head.
  std::vector<std::string> rules_of(int id) const {
    const ItemFindings& item = findings_.items[id];
    std::vector<std::string> keys = kept(item.rules);
    const std::vector<std::string> properties = kept(item.properties);
    if (!properties.empty())
      keys.insert(keys.begin(), "is: [" + joined_with(properties, ", ") + "]");
    std::vector<std::string> sums;
    for (const Limit& limit : findings_.limits) {
      if (limit.summed_over == id && item.head.empty())
        sums.push_back(limit.term + ": " + text_of(limit));
    }
    if (!sums.empty()) keys.push_back("sum: {" + joined_with(sums, ", ") + "}");
    return keys;
  }

  static std::string as_map(std::string head, const std::vector<std::string>& keys) {
    for (const std::string& key : keys) head += ", " + key;
    return "{" + head + "}";
  }

  std::string line(const std::vector<Slot>& slots) const {
    if (slots.size() == 1 && slots[0].size) {
      const int id = slots[0].id;
      const std::string& head = findings_.items[id].head;
      if (!head.empty()) return as_map(head, {});
      std::vector<std::string> keys = rules_of(id);
      if (slots[0].counter != kNoId) keys.insert(keys.begin(), "until: eol");
      if (!keys.empty())
        return as_map("array: " + name(id) + ", size: " + slots[0].size->text(findings_.names),
                      keys);
    }
    if (slots.empty() || slots.back().counter == kNoId)
      return yaml_value(line_text(slots, findings_.names));
    const std::vector<Slot> singles(slots.begin(), slots.end() - 1);
    return yaml_value(line_text(singles, findings_.names) + " " + name(slots.back().id) + "[" +
                      round_number_text({bounds_[slots.back().counter].least}) + ".." +
                      round_number_text({bounds_[slots.back().counter].most}) + "]");
  }

  std::string choice(const Step& step) const {
    std::vector<std::string> lines;
    for (const LineKind& kind : step.kinds) {
      if (is_hidden_[kind.id]) continue;
      const bool is_number = std::isdigit(static_cast<unsigned char>(kind.keyword[0])) != 0;
      const std::string keyword = is_number ? kind.keyword : "'" + kind.keyword + "'";
      lines.push_back(yaml_value(
          kind.slots.empty() ? keyword : keyword + " " + line_text(kind.slots, findings_.names)));
    }
    return "one_of: [" + joined_with(lines, ", ") + "]";
  }

  std::string repeat(const Step& step, const std::string& indent) const {
    const std::vector<std::string> rules = rules_of(step.id);
    const std::string& head = findings_.items[step.id].head;
    if (!head.empty()) return as_map(head, rules);
    std::vector<std::string> keys = {"repeat: " + step.count.text(findings_.names)};
    if (step.end == Step::End::EndOfFile) keys.emplace_back("until: eof");
    if (step.end == Step::End::Sentinel) keys.push_back("until: " + yaml_value(step.sentinel));
    const std::vector<Slot>* slots = only_line_of(step);
    const bool is_choice = step.body.size() == 1 && step.body[0].kind == Step::Kind::Choice;
    const bool is_line = slots != nullptr && !line(*slots).starts_with('{');
    if (is_choice || is_line)
      keys.push_back(is_choice ? choice(step.body[0]) : "line: " + line(*slots));
    keys.insert(keys.end(), rules.begin(), rules.end());
    if (is_choice || is_line) return "{" + joined_with(keys, ", ") + "}";
    keys.emplace_back("do:\n");
    std::string text = joined_with(keys, "\n" + indent + "  ") + items(step.body, indent + "    ");
    text.pop_back();
    return text;
  }

  std::string items(const std::vector<Step>& steps, const std::string& indent) const {
    std::string text;
    for (const Step& step : steps) {
      text += indent + "- ";
      if (step.kind == Step::Kind::Line) text += line(step.slots);
      if (step.kind == Step::Kind::Choice) text += "{" + choice(step) + "}";
      if (step.kind == Step::Kind::Repeat) text += repeat(step, indent);
      text += '\n';
    }
    return text;
  }

  const Fit& fit_;
  const Observations& observations_;
  const std::vector<KnownInput>& inputs_;
  const Findings& findings_;
  const DraftOptions& options_;
  // By id.
  std::vector<Interval> tested_;  ///< The constant bounds before sizes are lowered.
  std::vector<Interval> bounds_;
  std::vector<bool> is_hidden_;  ///< Of the scopes of keywords that would give a test away.
};

}  // namespace

std::string write_draft(const Fit& fit, const std::vector<KnownInput>& inputs,
                        const Findings& findings, const DraftOptions& options) {
  return DraftWriter(fit, inputs, findings, options).write();
}

}  // namespace gavel::spec::inference
