#pragma once

#include <optional>
#include <string>
#include <vector>

#include "generators/spec/check/relations.hpp"
#include "generators/spec/make/draw.hpp"
#include "generators/spec/make/settings.hpp"

namespace gavel::spec {

/// Inputs past this size are refused.
inline constexpr std::size_t kMaxGeneratedBytes = std::size_t{256} << 20;
/// Sizes that the settings leave free keep an input to about this many values and cells.
inline constexpr Int kUsualWeight = 2'000'000;

/// Writes one input along its spec. Values are drawn within their bounds, and structures are built
/// to keep their rules. What cannot be built is tried again: a line, then a round, then the whole,
/// all within one allowance of wasted work. The steps return false after `unmet`.
class Generator {
 public:
  Generator(const Spec& spec, const Request& request);

  /// Throws SpecError.
  std::string run();

 private:
  /// A single value of the line that is being drawn. A text has only its length so far.
  struct Slot {
    const Field* field = nullptr;
    Int units = 0;
  };
  /// The values that one variable takes in the rounds of a repeat.
  struct Column {
    int variable = -1;
    std::vector<Int> units;
  };

  // generator.cpp
  void begin_attempt();
  bool write_block(const std::vector<Item>& items);
  bool write_grid(const Item& item);
  bool conditions_hold(const Item& item);
  std::optional<Int> amount(const Expression& expression);
  bool unmet(Place place, std::string rule);
  /// Notes wasted work, and says whether more may be spent.
  bool can_waste(std::size_t bytes);
  void limit_output(Int more_bytes, Place place) const;

  // generator_values.cpp
  Interval wanted(int variable, const Interval& allowed) const;
  Aim aim_of(int variable) const;
  bool follows_all_values(int variable) const;
  const std::string& shape_of(int variable) const;
  Mood& mood_of(int variable);
  /// Changes moods that may be what keeps a rule from being met.
  void unsettle(const std::vector<Item>& items, int attempt);
  void unsettle(const Line& line, int attempt);
  std::optional<Int> draw(int variable, const Interval& allowed);
  Int draw_size(int variable, Interval interval);
  Interval feasible_size(int variable, Interval interval);
  Interval comfortable_size(int variable, Interval interval);
  Int least_term(const Repeat& repeat, int sum, bool honour_aims);
  void fit_sizes(const std::vector<Item>& items, Int room);

  // generator_lines.cpp
  bool write_line(const Item& item);
  bool settle(const Item& item, std::vector<Slot>& slots);
  /// `leeway` is how far a value may stray from the end that `all_values` asks for.
  bool draw_slots(const Item& item, std::vector<Slot>& slots, Int leeway);
  bool holds_with(const Item& item, std::vector<Slot>& slots, std::size_t index, Int units);
  bool repair(const Item& item, std::vector<Slot>& slots, std::size_t index);
  bool solve(const Item& item, std::vector<Slot>& slots, std::size_t index, Interval interval);
  Value finish_value(int variable, Int units);

  // generator_arrays.cpp
  std::optional<std::vector<Value>> draw_array(const Field& field);
  bool draw_elements(const Field& field, std::size_t size, std::vector<Value>& elements);
  std::vector<Int> draw_distinct(int variable, std::size_t size, Interval interval);
  bool meet_sum(const Field& field, std::vector<Value>& elements);
  Order order_of(int variable);

  // generator_repeats.cpp
  bool write_repeat(const Item& item);
  bool write_rounds(const Item& item, Int count, const std::vector<Column>& columns);
  bool write_round(const Item& item, RoundRules& rules);
  void allot_sums(const Repeat& repeat, const std::vector<Int>& least, Int rounds_left);

  // generator_columns.cpp
  std::optional<std::vector<Column>> plan_columns(const Item& item, Int count);
  bool plan_edges(const Item& item, Int count, std::vector<Column>& columns);
  bool plan_intervals(const Item& item, Int count, std::vector<Column>& columns);
  bool plan_distinct(const Item& item, Int count, std::vector<Column>& columns);
  void plan_orders(const Repeat& repeat, Int count, std::vector<Column>& columns);

  const Spec& spec_;
  Settings settings_;
  Int size_;
  gen::Random random_;
  int case_counter_ = -1;               ///< The variable that counts test cases.
  std::vector<const Repeat*> repeats_;  ///< All of the spec.

  int attempt_ = 0;
  std::size_t wasted_ = 0;
  Place unmet_place_;
  std::string unmet_rule_;

  std::string text_;
  Values values_;
  std::vector<Value> latest_;
  std::vector<bool> drawn_;  ///< In this test case.
  std::vector<std::optional<Mood>> moods_;
  std::vector<std::optional<Int>> forced_;
  std::vector<Number> totals_;  ///< By sum.
  std::vector<Number> allowances_;
  bool modest_ = false;
  Int scale_ = 0;  ///< The largest size in this test case so far.
  Int size_cap_ = kEndless;
  std::size_t round_ = 0;  ///< Of the innermost repeat.
  std::vector<Int> matrix_;
};

}  // namespace gavel::spec
