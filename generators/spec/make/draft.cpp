#include "generators/spec/make/draft.hpp"

#include "generators/spec/generate.hpp"

namespace gavel::spec {

Draft::Draft(const Spec& input_spec, const Request& request)
    : Draft(input_spec, read_settings(input_spec, request), gen::Random(request.seed)) {}

Draft Draft::without_text() const {
  Draft copy(spec, settings, random);
  copy.attempt = attempt;
  copy.values = values;
  return copy;
}

void Draft::restart() {
  text.clear();
  polygon.clear();
  values = {std::vector<Number>(spec.variables.size())};
  totals.assign(spec.sums.size(), {});
  allowances = totals;
}

void Draft::give_up() const {
  throw SpecError(unmet_place_, "cannot generate an input: " + unmet_rule_,
                  "Loosen the test's settings, turn the condition into a bound such as r: l..n, "
                  "or write a generator program.");
}

bool Draft::unmet(Place place, std::string rule) {
  unmet_place_ = place;
  unmet_rule_ = std::move(rule);
  return false;
}

bool Draft::can_waste(std::size_t bytes) {
  constexpr std::size_t kPerTry = 100;
  constexpr std::size_t kAllowance = 30'000'000;
  wasted_ += kPerTry + bytes;
  const std::size_t share = 30 * text.size();
  if (brief_allowance && wasted_ >= std::min(*brief_allowance, kAllowance) + share) give_up();
  return wasted_ < kAllowance + share;
}

void Draft::limit_output(Int more_bytes, Place place) const {
  if (std::ssize(text) + more_bytes <= Int{kMaxGeneratedBytes}) return;
  throw TooLarge(
      place, "the input would be larger than " + std::to_string(kMaxGeneratedBytes >> 20) + " MiB",
      "Lower the sizes in the test's settings, or limit their sum over the cases.");
}

std::optional<Int> Draft::amount(const Expression& expression) {
  const Int count = expression.value(values).floor();
  limit_output(count, expression.place);
  if (count >= 0) return count;
  unmet(expression.place, "the count " + expression.text + " is negative");
  return std::nullopt;
}

bool Draft::meets(const Expression& condition) {
  try {
    if (condition.holds(values)) return true;
  } catch (const SpecError& error) {
    return unmet(error.place(), error.what());
  }
  return unmet(condition.place,
               "found no values for which " + in_quotes(condition.text) + " holds");
}

const Expression* Draft::required_of(const Item& item) const {
  for (const auto& [responsible, round] : required) {
    if (responsible == &item && round->condition) return &*round->condition;
  }
  return nullptr;
}

bool Draft::conditions_hold(const Item& item) {
  for (const int index : item.conditions) {
    const Condition& condition = spec.conditions[index];
    if (condition.applies_to(settings.group) && !meets(condition.expression)) return false;
  }
  if (const Expression* condition = required_of(item); condition != nullptr && !meets(*condition)) {
    return false;
  }
  for (const int index : item.sums) {
    const Sum& sum = spec.sums[index];
    if (totals[index] + sum.term.value(values) <= allowances[index]) continue;
    return unmet(sum.limit.place, "the sum of " + sum.term.text + " exceeds " + sum.limit.text);
  }
  return true;
}

}  // namespace gavel::spec
