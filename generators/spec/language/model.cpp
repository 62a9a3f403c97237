#include "generators/spec/language/model.hpp"

#include "generators/spec/language/syntax.hpp"

namespace gavel::spec {

bool Variable::has_traits(Int units) const {
  return std::all_of(traits.begin(), traits.end(), [&](Trait trait) {
    if (trait == Trait::Prime) return units <= UINT64_MAX && is_prime(units);
    if (trait == Trait::Nonzero) return units != 0;
    return (units % 2 == 0) == (trait == Trait::Even);
  });
}

int Spec::find_variable(std::string_view name) const {
  for (std::size_t index = 0; index < variables.size(); ++index) {
    if (variables[index].name == name) return static_cast<int>(index);
  }
  return -1;
}

int Spec::find_group(const std::string& name) const {
  if (name.empty()) return kNoGroup;
  for (std::size_t index = 0; index < groups.size(); ++index) {
    if (groups[index].name == name) return static_cast<int>(index);
  }
  throw SpecError({}, "input.yaml has no group " + in_quotes(name),
                  groups.empty() ? "Add it under \"groups\"."
                                 : "Its groups are " + listed(group_names(*this)) + ".");
}

const Range* Spec::group_range(int group, int variable) const {
  if (group == kNoGroup || !groups[group].ranges[variable]) return nullptr;
  return &*groups[group].ranges[variable];
}

Interval Spec::allowed(int variable, int group, const Values& values) const {
  const Variable& declared = variables[variable];
  if (declared.kind == Variable::Kind::Word) return {0, std::ssize(declared.words) - 1};
  Interval interval = declared.range.interval(values, declared.decimals);
  if (const Range* tighter = group_range(group, variable)) {
    interval = interval.within(tighter->interval(values, declared.decimals));
  }
  if (!declared.is_text()) return interval;
  return interval.within({declared.kind == Variable::Kind::Digits ? 1 : 0, kEndless});
}

Interval Spec::allowed(const Field& field, int group, const Values& values) const {
  const Interval interval = allowed(field.variable, group, values);
  return field.numbering ? interval.within(field.numbering->interval(values)) : interval;
}

const Repeat* Spec::cases() const {
  const Repeat* repeat = items.back().as<Repeat>();
  if (repeat == nullptr || repeat->graph || repeat->relates_rounds()) return nullptr;
  const int counter = repeat->count.sole_variable();
  if (repeat->end == Repeat::End::Count) {
    const Line* header = items.size() == 2 ? items[0].as<Line>() : nullptr;
    if (header == nullptr || header->fields.size() != 1) return nullptr;
    if (counter < 0 || header->fields[0].variable != counter) return nullptr;
  } else if (items.size() != 1) {
    return nullptr;
  }
  // A count followed by single lines is as likely a list as a series of cases.
  const std::string& name = variables[counter].name;
  return repeat->body.size() > 1 || name == "T" || name == "t" ? repeat : nullptr;
}

bool Spec::needs_paths() const {
  return std::any_of(conditions.begin(), conditions.end(), [](const Condition& condition) {
    return condition.expression.uses(Operation::Reaches);
  });
}

void for_each_item(const std::vector<Item>& items, const std::function<void(const Item&)>& visit) {
  for (const Item& item : items) {
    visit(item);
    if (const auto* repeat = item.as<Repeat>()) for_each_item(repeat->body, visit);
    if (const auto* choice = item.as<Choice>()) for_each_item(choice->lines, visit);
  }
}

std::vector<std::string> group_names(const Spec& spec) {
  std::vector<std::string> names;
  for (const Subtask& group : spec.groups) names.push_back(group.name);
  return names;
}

}  // namespace gavel::spec
