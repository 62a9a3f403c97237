#include "judge/diagnosis/growth_axes.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "generators/spec/check/document.hpp"
#include "generators/spec/plan.hpp"

namespace gavel {
namespace {

/// A variable with a smaller range cannot show how time grows.
constexpr std::int64_t kLeastRange = 10;
constexpr spec::Int kLargestAxis = spec::power_of_ten(18);

void note_largest_values(const spec::Block& block, std::vector<std::int64_t>& largest) {
  const auto note = [&](int variable, spec::Int value) {
    if (variable < 0) return;
    largest[variable] = static_cast<std::int64_t>(
        std::max<spec::Int>(largest[variable], std::min(value, kLargestAxis)));
  };
  for (const spec::Part& part : block) {
    if (const auto* line = part.item->as<spec::Line>()) {
      for (std::size_t field = 0; field < part.fields.size(); ++field) {
        for (const spec::Value& value : part.fields[field]) {
          note(line->fields[field].variable, value.units);
        }
      }
    } else if (const auto* repeat = part.item->as<spec::Repeat>()) {
      if (repeat->end != spec::Repeat::End::Count) {
        note(repeat->count.sole_variable(), std::ssize(part.rounds));
      }
      for (const spec::Block& round : part.rounds) note_largest_values(round, largest);
    }
  }
}

/// The variable that counts test cases, if the cases share a limit on their total size; else -1.
int limited_case_counter(const spec::Spec& spec) {
  const spec::Repeat* cases = spec.cases();
  return cases != nullptr && !cases->sums.empty() ? cases->count.sole_variable() : -1;
}

/// The variable's upper bound, if that is a constant; else 0.
std::int64_t constant_bound(const spec::Spec& spec, int group, int variable) {
  spec::Int bound = 0;
  for (const spec::Range* range :
       {&spec.variables[variable].range, spec.group_range(group, variable)}) {
    if (range != nullptr && range->most && range->most->constant) {
      bound = range->most->constant->floor();
    }
  }
  return static_cast<std::int64_t>(std::clamp<spec::Int>(bound, 0, kLargestAxis));
}

/// An expression for the value nearest to `wanted` within bounds that may depend on other
/// variables.
std::string nearest_allowed(const spec::Range& range, std::int64_t wanted) {
  std::string text = std::to_string(wanted);
  if (range.most) text = fmt::format("min({}, {})", text, range.most->text);
  if (range.least) text = fmt::format("max({}, {})", text, range.least->text);
  return text;
}

}  // namespace

InputSettings largest_sizes(const spec::Spec& spec) {
  InputSettings settings = {{"all_sizes", "max"}};
  if (const int counter = limited_case_counter(spec); counter >= 0) {
    settings.emplace_back(spec.variables[counter].name, "min");
  }
  return settings;
}

std::vector<GrowthAxis> growth_axes(const spec::Spec& spec, const std::string& group,
                                    std::string_view largest_input) {
  const int group_index = spec.find_group(group);
  const std::optional<spec::Block> document = spec::read_document(spec, group_index, largest_input);
  if (!document) return {};
  std::vector<std::int64_t> seen(spec.variables.size());
  note_largest_values(*document, seen);

  std::vector<GrowthAxis> axes;
  for (int index = 0; index < std::ssize(spec.variables); ++index) {
    const spec::Variable& variable = spec.variables[index];
    const bool is_size = variable.is_size || variable.is_text();
    if (!is_size && (variable.kind != spec::Variable::Kind::Integer || !variable.declared))
      continue;
    const bool was_at_most = is_size && index != limited_case_counter(spec);
    const std::int64_t largest =
        was_at_most ? seen[index] : constant_bound(spec, group_index, index);
    if (largest >= kLeastRange) axes.push_back({{{index, largest}}, is_size});
  }
  std::ranges::stable_sort(axes, std::greater(), [&](const GrowthAxis& axis) {
    return std::tuple(axis.is_size, axis.members[0].variable != limited_case_counter(spec),
                      axis.largest());
  });

  // Sizes of one magnitude, such as the numbers of elements and of queries, also grow together.
  GrowthAxis together;
  for (const GrowthAxis& axis : axes) {
    if (axis.is_size && axis.largest() >= axes.front().largest() / 5 &&
        axis.members[0].variable != limited_case_counter(spec)) {
      together.members.push_back(axis.members[0]);
    }
  }
  if (together.members.size() > 1) axes.insert(axes.begin(), together);
  return axes;
}

std::vector<InputShape> common_shapes() {
  return {{{{"all_values", "uniform"}}, "random input"},
          {{{"all_values", "sorted"}}, "sorted input"},
          {{{"all_values", "reversed"}}, "input in descending order"},
          {{{"all_values", "same"}}, "input of equal values"},
          {{{"all_values", "max"}}, "input of the largest values"}};
}

std::vector<InputShape> input_shapes(const spec::Spec& spec) {
  std::vector<InputShape> shapes = common_shapes();
  for (const spec::Knob& knob : spec::knobs(spec)) {
    const int variable = spec.find_variable(knob.name);
    if (variable >= 0 && !spec.variables[variable].is_text()) continue;
    for (const std::string& choice : knob.choices) {
      if (choice == "min" || choice == "max" || choice == "uniform") continue;
      shapes.push_back(
          {{{knob.name, choice}}, fmt::format("input where {} is \"{}\"", knob.name, choice)});
    }
  }
  return shapes;
}

InputSettings settings_at(const spec::Spec& spec, const GrowthAxis& axis, const InputShape& shape,
                          std::int64_t size) {
  InputSettings settings = largest_sizes(spec);
  settings.insert(settings.end(), shape.settings.begin(), shape.settings.end());
  const double share = static_cast<double>(size) / static_cast<double>(axis.largest());
  for (const GrowthAxis::Member& member : axis.members) {
    const spec::Variable& variable = spec.variables[member.variable];
    const std::int64_t wanted = member.largest == axis.largest()
                                    ? size
                                    : std::llround(share * static_cast<double>(member.largest));
    std::string value = nearest_allowed(variable.range, wanted);
    // One setting holds both a string's length and its shape.
    for (const auto& [name, choice] : shape.settings) {
      if (name == variable.name) value += ' ' + choice;
    }
    std::erase_if(settings, [&](const auto& setting) { return setting.first == variable.name; });
    settings.emplace_back(variable.name, value);
    if (member.variable == limited_case_counter(spec)) settings.front().second = "min";
  }
  return settings;
}

std::string name_of(const spec::Spec& spec, const GrowthAxis::Member& member) {
  const spec::Variable& variable = spec.variables[member.variable];
  return variable.is_text() ? "len(" + variable.name + ")" : variable.name;
}

}  // namespace gavel
