#include "generators/spec/make/outline.hpp"

#include "generators/spec/check/relations.hpp"

namespace gavel::spec {
namespace {

void add_once(std::vector<std::string>& names, const std::string& name) {
  if (std::ranges::count(names, name) == 0) names.push_back(name);
}

}  // namespace

SettingList merged(SettingList earlier, const SettingList& later) {
  for (const auto& setting : later) {
    std::erase_if(earlier, [&](const auto& known) { return known.first == setting.first; });
    earlier.push_back(setting);
  }
  return earlier;
}

Outline::Outline(const Spec& input_spec, const std::string& group)
    : spec(input_spec), free_(read_settings(input_spec, {.group = group})) {
  if (const Repeat* cases = spec.cases()) {
    case_counter = spec.variables[cases->count.sole_variable()].name;
    limits_sum_of_cases_ = !cases->sums.empty();
  }
  const Values largest = assumed_at(kMaxCount);
  for (const Subject& subject : subjects_of(spec)) {
    if (subject.variable < 0) {
      if (subject.name == "one_of" && subject.basic_shapes == 0) {
        line_mixes = subject.shapes;
      } else if (subject.name == "relation" && subject.basic_shapes == 0) {
        relations = subject.shapes;
      } else if (!subject.has_range) {
        structures.push_back(subject);
      }
      continue;
    }
    const Variable& variable = spec.variables[subject.variable];
    if (!variable.is_size || variable.name == case_counter || !variable.words.empty()) continue;
    sizes.push_back({variable.name, largest.of[subject.variable].floor(), variable.is_text()});
    sizes.back().half = half_setting(subject.variable, largest);
    if (variable.is_text()) texts.push_back(variable.name);
  }
  add_items(spec.items, false, nullptr);
  send_named_nodes_apart();

  even_cap = kMaxCount;
  while (even_cap > 1 && !sizes_fit(even_cap)) even_cap = even_cap * 15 / 16;
  for (Int step = even_cap / 16; step > 0 && even_cap < kMaxCount; step /= 2) {
    while (even_cap + step <= kMaxCount && sizes_fit(even_cap + step)) even_cap += step;
  }
  if (!sizes_fit(even_cap)) even_cap = kMaxCount;
}

void Outline::add_items(const std::vector<Item>& items, bool in_list, const Graph* graph) {
  for (const Item& item : items) {
    if (const Line* line = item.as<Line>()) add_line(*line, in_list, graph);
    if (const Choice* choice = item.as<Choice>()) add_items(choice->lines, in_list, graph);
    const Repeat* repeat = item.as<Repeat>();
    if (repeat == nullptr) continue;
    if (repeat->graph) node_counts_ = repeat->graph->nodes.count.variables;
    for (Size& size : sizes) {
      const bool is_quadratic = repeat->pairs || repeat->against || repeat->kept_as >= 0;
      if (is_quadratic && repeat->count.uses(spec.find_variable(size.name))) size.is_paired = true;
    }
    add_items(repeat->body, repeat != spec.cases(), repeat->graph ? &*repeat->graph : nullptr);
  }
}

bool Outline::is_index(int variable) const {
  const std::optional<Expression>& most = spec.variables[variable].range.most;
  return most && std::ranges::any_of(most->variables,
                                     [&](int used) { return spec.variables[used].is_size; });
}

std::string Outline::half_setting(int variable, Values largest) const {
  const Range& range = spec.variables[variable].range;
  if (!is_index(variable) || (range.least && range.least->text == range.most->text)) return "";
  try {
    if (range.most->value(largest).floor() > largest.of[variable].floor()) return "";
    for (const int used : range.most->variables) largest.of[used] = {largest.of[used].floor() / 2};
    if (range.most->value(largest).floor() >= largest.of[variable].floor()) return "";
  } catch (const SpecError&) {
    return "";
  }
  const std::string least = range.least ? range.least->text : "0";
  return "..((" + least + ") + (" + range.most->text + ") + 1) / 2 max";
}

void Outline::add_line(const Line& line, bool in_list, const Graph* graph) {
  int previous = -1;
  for (const Field& field : line.fields) {
    const int index = field.variable;
    if (index < 0 || field.parents) continue;
    const Variable& variable = spec.variables[index];
    if (variable.is_size || (graph != nullptr && (index == graph->from || index == graph->to))) {
      continue;
    }
    if (field.size) {
      add_once(lists, variable.name);
      continue;
    }
    const bool starts_at_previous = previous >= 0 && variable.range.uses(previous);
    const bool ends_range =
        in_list && previous >= 0 && (starts_at_previous || (is_index(previous) && is_index(index)));
    if (ends_range) {
      const std::string& start = spec.variables[previous].name;
      far_apart = merged(far_apart, {{start, "low"}, {variable.name, "high"}});
      add_once(indices, start);
      add_once(indices, variable.name);
      if (!is_index(previous)) add_once(lists, start);
    } else if (in_list) {
      add_once(is_index(index) ? indices : lists, variable.name);
    } else {
      add_once(singles, variable.name);
    }
    previous = ends_range ? -1 : index;
  }
}

void Outline::send_named_nodes_apart() {
  const char* end = "min";
  for (const std::string& name : singles) {
    const Range& range = spec.variables[spec.find_variable(name)].range;
    if (std::ranges::none_of(node_counts_, [&](int count) { return range.uses(count); })) continue;
    far_apart.emplace_back(name, end);
    end = "max";
  }
}

Values Outline::assumed_at(Int cap) const {
  Values values{std::vector<Number>(spec.variables.size())};
  weigh(spec, free_, spec.items, cap, values);
  return values;
}

/// Whether the sizes keep the rules between them at this cap, and none has had to give way.
bool Outline::sizes_fit(Int cap) const {
  const Values values = assumed_at(cap);
  const Values below = assumed_at(cap * 15 / 16);
  const auto relates_sizes = [&](const Expression& expression) {
    return expression.variables.size() > 1 &&
           std::ranges::all_of(expression.variables,
                               [&](int used) { return spec.variables[used].is_size; });
  };
  try {
    for (const Condition& condition : spec.conditions) {
      const Expression& rule = condition.expression;
      if (condition.applies_to(free_.group) && relates_sizes(rule) && !rule.holds(values)) {
        return false;
      }
    }
    for (const Sum& sum : spec.sums) {
      if (relates_sizes(sum.term) && sum.term.value(values) > sum.limit.value(values)) return false;
    }
  } catch (const SpecError&) {
    return false;
  }
  return std::ranges::all_of(sizes, [&](const Size& size) {
    const int index = spec.find_variable(size.name);
    return values.of[index] >= below.of[index];
  });
}

SettingList Outline::sizes_up_to(Int cap) const {
  SettingList settings = {{"all_sizes", "max"}};
  // One case that takes all of a limited sum is heavier than many that share it.
  if (limits_sum_of_cases_) settings.emplace_back(case_counter, "min");
  for (const Size& size : sizes) {
    const Int most = size.is_paired ? std::min(cap, kMostPairedRounds) : cap;
    if (most < size.most) settings.emplace_back(size.name, ".." + to_string({most}) + " max");
  }
  return settings;
}

Int Outline::bytes_up_to(Int cap) const {
  constexpr Int kBytesOfANumber = 7;
  Values values{std::vector<Number>(spec.variables.size())};
  const Repeat* cases = spec.cases();
  if (cases != nullptr) values = assumed_at(cap);
  Int weight = weigh(spec, free_, cases != nullptr ? cases->body : spec.items, cap, values);
  for (const Sum& sum : spec.sums) {
    // A limited total of lengths or counts bounds the input, whatever the sizes may be alone.
    if (!sum.limit.constant || sum.term.variables.empty()) continue;
    if (!spec.variables[sum.term.variables[0]].is_size) continue;
    weight = std::min(weight, 4 * sum.limit.constant->floor());
  }
  const bool has_numbers = !lists.empty() || !indices.empty() || !node_counts_.empty();
  return weight * (has_numbers ? kBytesOfANumber : 1);
}

Int Outline::cap_for(Int bytes) const {
  Int cap = even_cap;
  while (cap > 10 && bytes_up_to(cap) > bytes) cap = cap * 7 / 8;
  return cap;
}

}  // namespace gavel::spec
