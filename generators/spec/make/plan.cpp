#include "generators/spec/plan.hpp"

#include "generators/random.hpp"
#include "generators/spec/make/outline.hpp"

namespace gavel::spec {
namespace {

class PlanBuilder {
 public:
  PlanBuilder(const Spec& spec, std::string group) : spec_(spec), group_(std::move(group)) {
    spec.find_group(group_);
    if (const Repeat* cases = spec.cases())
      counter_ = &spec.variables[cases->count.sole_variable()];
    for (const Variable& variable : spec.variables) {
      if (variable.is_size && &variable != counter_ && variable.declared)
        sizes_.push_back(&variable);
    }
  }

  void add_small() {
    // Each size is tried only where it makes a difference.
    Values values{std::vector<Number>(spec_.variables.size())};
    const Settings settings = read_settings(spec_, {.group = group_});
    Int previous_weight = 0;
    int number = 0;
    for (const auto& [size, count] :
         {std::pair{3, 4}, {4, 6}, {6, 6}, {10, 4}, {30, 2}, {100, 2}, {1000, 1}}) {
      const Int weight = weigh(spec_, settings, spec_.items, size, values);
      if (std::exchange(previous_weight, weight) == weight && size > 30) break;
      for (int copy = 0; copy < count; ++copy) add("small-" + std::to_string(++number), {}, size);
    }
  }

  void add_boundaries() {
    add("min", {{"all_sizes", "min"}, {"all_values", "min"}});
    const bool has_values = std::any_of(spec_.variables.begin(), spec_.variables.end(), is_value);
    const bool has_sizes = counter_ != nullptr || !sizes_.empty();
    if (has_values && has_sizes) {
      add("min-sizes-max-values", {{"all_sizes", "min"}, {"all_values", "max"}});
      add("max-sizes-min-values", {{"all_sizes", "max"}, {"all_values", "min"}});
    }
    add("max", {{"all_sizes", "max"}, {"all_values", "max"}});
    // Limits are coupled, so the largest input need not have each size at its largest.
    if (counter_ != nullptr) add("max-" + counter_->name, {{counter_->name, "max"}});
    for (const Variable* size : sizes_) {
      add("max-" + size->name, {{size->name, "max"}});
      if (sizes_.size() > 1) add("min-" + size->name, {{size->name, "min"}, {"all_sizes", "max"}});
    }
    for (int index = 0; index < std::ssize(spec_.variables); ++index) {
      const Variable& variable = spec_.variables[index];
      if (!is_value(variable) || !is_tied(index)) continue;
      add("min-" + variable.name, {{variable.name, "min"}}, 10);
      add("max-" + variable.name, {{variable.name, "max"}}, 10);
    }
  }

  void add_large() {
    for (int copy = 1; copy <= 4; ++copy) add("random-" + std::to_string(copy), {});
    for (int copy = 1; copy <= 2; ++copy)
      add("large-" + std::to_string(copy), {{"all_sizes", "max"}});
    bool has_structure = false;
    for (const Subject& subject : subjects_of(spec_)) {
      const bool is_text = subject.variable >= 0 && spec_.variables[subject.variable].is_text();
      if ((subject.has_range && !is_text) || subject.basic_shapes == 0) continue;
      has_structure = true;
      for (std::size_t rank = 0; rank < std::min(subject.shapes.size(), subject.basic_shapes);
           ++rank) {
        const std::string& shape = subject.shapes[rank];
        add((is_name(subject.name) ? subject.name : "shape") + "-" + shape,
            {{subject.name, shape}, {"all_sizes", "max"}, {"all_values", "uniform"}});
      }
    }
    for (const char* shape : {"extremes", "small", "uniform", "sorted", "reversed", "few"}) {
      add(std::string("values-") + shape, {{"all_sizes", "max"}, {"all_values", shape}});
      if (has_structure && shape == std::string_view("small")) break;
    }
  }

  std::vector<NamedRequest> take() { return std::move(plan_); }

 private:
  static bool is_value(const Variable& variable) { return variable.declared && !variable.is_size; }

  /// Whether another variable or a condition may keep it from its bounds.
  bool is_tied(int index) const {
    const auto in_condition = [&](const Condition& condition) {
      return condition.expression.uses(index);
    };
    return std::any_of(spec_.conditions.begin(), spec_.conditions.end(), in_condition);
  }

  void add(const std::string& name, SettingList settings, std::int64_t size = 0) {
    const auto same_name = [&](const NamedRequest& other) { return other.name == name; };
    if (std::any_of(plan_.begin(), plan_.end(), same_name)) return;
    plan_.push_back({name, {gen::seed_of(name), group_, std::move(settings), size}});
  }

  const Spec& spec_;
  std::string group_;
  const Variable* counter_ = nullptr;
  std::vector<const Variable*> sizes_;
  std::vector<NamedRequest> plan_;
};

}  // namespace

std::vector<NamedRequest> boundary_tests(const Spec& spec, const std::string& group) {
  PlanBuilder plan(spec, group);
  plan.add_boundaries();
  return plan.take();
}

std::vector<NamedRequest> default_plan(const Spec& spec, const std::string& group) {
  PlanBuilder plan(spec, group);
  plan.add_small();
  plan.add_boundaries();
  plan.add_large();
  return plan.take();
}

std::vector<Knob> knobs(const Spec& spec) {
  std::vector<Knob> found;
  for (const Subject& subject : subjects_of(spec)) {
    const Variable* variable = subject.variable >= 0 ? &spec.variables[subject.variable] : nullptr;
    if (subject.name == "all_sizes" || subject.name == "all_values") continue;
    if (variable != nullptr && !variable->declared && !variable->is_size) continue;
    Knob knob{subject.name};
    if (subject.has_range) knob.choices = {"max", "min"};
    if (variable == nullptr || !variable->is_size || variable->is_text()) {
      knob.choices.insert(knob.choices.end(), subject.shapes.begin(), subject.shapes.end());
    }
    found.push_back(std::move(knob));
  }
  return found;
}

}  // namespace gavel::spec
