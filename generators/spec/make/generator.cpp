#include "generators/spec/make/generator.hpp"

#include "generators/spec/generate.hpp"
#include "generators/spec/make/shapes.hpp"
#include "generators/spec/validate.hpp"

namespace gavel::spec {

Generator::Generator(const Spec& spec, const Request& request)
    : spec_(spec),
      settings_(read_settings(spec, request)),
      size_(std::clamp<Int>(request.size, 0, kMaxCount)),
      random_(request.seed) {
  if (const Repeat* cases = spec.cases()) case_counter_ = cases->count.sole_variable();
  for_each_item(spec.items, [&](const Item& item) {
    if (const Repeat* repeat = item.as<Repeat>()) repeats_.push_back(repeat);
  });
}

void Generator::begin_attempt() {
  const std::size_t count = spec_.variables.size();
  text_.clear();
  values_ = {std::vector<Number>(count)};
  latest_.assign(count, {});
  drawn_.assign(count, false);
  moods_.assign(count, std::nullopt);
  forced_.assign(count, std::nullopt);
  totals_.assign(spec_.sums.size(), {});
  allowances_ = totals_;
  scale_ = 0;
  // A brute force is often as slow on a large value as on a large size.
  modest_ = size_ > 0 && attempt_ == 0 && (size_ <= 2 || random_.chance(1, 2));
  fit_sizes(spec_.items, kUsualWeight);
}

std::string Generator::run() {
  constexpr int kAttempts = 200;
  const std::string group = settings_.group == kNoGroup ? "" : spec_.groups[settings_.group].name;
  for (; attempt_ < kAttempts && can_waste(text_.size()); ++attempt_) {
    begin_attempt();
    if (!write_block(spec_.items)) continue;
    const std::optional<Fault> fault = validate(spec_, std::string_view(text_), {group});
    if (!fault) return std::move(text_);
    unmet(fault->rule, fault->message);
  }
  throw SpecError(unmet_place_, "cannot generate an input: " + unmet_rule_,
                  "Loosen the test's settings, turn the condition into a bound such as r: l..n, "
                  "or write a generator program.");
}

bool Generator::unmet(Place place, std::string rule) {
  unmet_place_ = place;
  unmet_rule_ = std::move(rule);
  return false;
}

bool Generator::can_waste(std::size_t bytes) {
  constexpr std::size_t kPerTry = 100;
  constexpr std::size_t kAllowance = 30'000'000;
  wasted_ += kPerTry + bytes;
  return wasted_ < kAllowance + 30 * text_.size();
}

void Generator::limit_output(Int more_bytes, Place place) const {
  if (std::ssize(text_) + more_bytes <= Int{kMaxGeneratedBytes}) return;
  throw SpecError(
      place, "the input would be larger than " + std::to_string(kMaxGeneratedBytes >> 20) + " MiB",
      "Lower the sizes in the test's settings, or limit their sum over the cases.");
}

std::optional<Int> Generator::amount(const Expression& expression) {
  const Int count = expression.value(values_).floor();
  limit_output(count, expression.place);
  if (count >= 0) return count;
  unmet(expression.place, "the count " + expression.text + " is negative");
  return std::nullopt;
}

bool Generator::conditions_hold(const Item& item) {
  for (const int index : item.conditions) {
    const Condition& condition = spec_.conditions[index];
    if (!condition.applies_to(settings_.group)) continue;
    const Expression& expression = condition.expression;
    try {
      if (expression.holds(values_)) continue;
    } catch (const SpecError& error) {
      return unmet(error.place(), error.what());
    }
    return unmet(expression.place,
                 "found no values for which " + in_quotes(expression.text) + " holds");
  }
  for (const int index : item.sums) {
    const Sum& sum = spec_.sums[index];
    if (totals_[index] + sum.term.value(values_) <= allowances_[index]) continue;
    return unmet(sum.limit.place, "the sum of " + sum.term.text + " exceeds " + sum.limit.text);
  }
  return true;
}

bool Generator::write_block(const std::vector<Item>& items) {
  for (const Item& item : items) {
    bool written = false;
    if (const Choice* choice = item.as<Choice>()) {
      written = write_line(choice->lines[random_.below(choice->lines.size())]);
    } else if (item.as<Grid>() != nullptr) {
      written = write_grid(item);
    } else if (item.as<Repeat>() != nullptr) {
      written = write_repeat(item) && conditions_hold(item);
    } else {
      written = write_line(item);
    }
    if (!written) return false;
    limit_output(0, item.place);
  }
  return true;
}

bool Generator::write_grid(const Item& item) {
  const Grid& grid = *item.as<Grid>();
  const std::optional<Int> rows = amount(grid.rows);
  const std::optional<Int> columns = amount(grid.columns);
  if (!rows || !columns) return false;
  limit_output(*rows * *columns, item.place);
  const auto cells = make_grid(random_, grid, settings_, values_);
  if (!cells) return unmet(item.place, "the symbols of " + grid.name + " do not fit into it");
  for (const std::string& row : *cells) (text_ += row) += '\n';
  return true;
}

std::string generate(const Spec& spec, const Request& request) {
  return Generator(spec, request).run();
}

}  // namespace gavel::spec
