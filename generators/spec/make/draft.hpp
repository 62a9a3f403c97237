#pragma once

#include <optional>
#include <string>
#include <vector>

#include "generators/random.hpp"
#include "generators/spec/check/geometry.hpp"
#include "generators/spec/make/settings.hpp"

namespace gavel::spec {

/// Inputs past this size are refused.
inline constexpr std::size_t kMaxGeneratedBytes = std::size_t{256} << 20;
/// Sizes that the settings leave free keep an input to about this many values and cells.
inline constexpr Int kUsualWeight = 2'000'000;

/// The input that is being generated. What cannot be built directly is tried again: a line, then a
/// round, then the whole input. All these tries share one allowance of wasted work.
class Draft {
 public:
  Draft(const Spec& input_spec, const Request& request);

  /// A copy for trial draws, which leave this draft's random numbers alone.
  Draft without_text() const;
  /// Forgets the text and the values, for another attempt at the whole input.
  void restart();

  /// Records the rule that could not be met, for `give_up`. Returns false, for the caller to pass
  /// on.
  bool unmet(Place place, std::string rule);
  /// Throws SpecError with the latest rule that could not be met.
  [[noreturn]] void give_up() const;
  /// Counts wasted work, and says whether more may be spent.
  bool can_waste(std::size_t bytes);

  /// Throws TooLarge if so many more bytes would pass `kMaxGeneratedBytes`.
  void limit_output(Int more_bytes, Place place) const;
  /// The value of a count or a size. Nothing if it is negative.
  std::optional<Int> amount(const Expression& expression);
  /// Whether the conditions and sums that are due after this item hold.
  bool conditions_hold(const Item& item);
  /// The condition of `required` that the item has to meet, or null.
  const Expression* required_of(const Item& item) const;

  /// The bounds of a variable or a field, given the values so far.
  template <typename VariableOrField>
  Interval allowed(const VariableOrField& what) const {
    return spec.allowed(what, settings.group, values);
  }
  /// The part of `bounds` that the variable's setting leaves.
  Interval wanted(int variable, const Interval& bounds) const {
    return settings.variables[variable].narrow(bounds, values, spec.variables[variable].decimals);
  }

  const Spec& spec;
  const Settings settings;
  gen::Random random;
  int attempt = 0;  ///< At the whole input, from 0.
  /// If set, a smaller allowance for `generate_briefly`. Past it, `can_waste` throws instead of
  /// returning false.
  std::optional<std::size_t> brief_allowance;

  std::string text;
  Values values;
  std::vector<Point> polygon;      ///< The latest one of the input.
  std::vector<Number> totals;      ///< By sum: what the rounds so far add up to.
  std::vector<Number> allowances;  ///< By sum: what the total may be after this round.
  /// The entries of `at_least_one` that the current rounds must meet, each with the item that has
  /// to meet it.
  std::vector<std::pair<const Item*, const RequiredRound*>> required;

 private:
  Draft(const Spec& input_spec, Settings read, gen::Random source)
      : spec(input_spec), settings(std::move(read)), random(source) {}

  bool meets(const Expression& condition);

  std::size_t wasted_ = 0;
  Place unmet_place_;
  std::string unmet_rule_;
};

}  // namespace gavel::spec
