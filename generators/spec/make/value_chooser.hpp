#pragma once

#include <optional>
#include <string>
#include <vector>

#include "generators/spec/make/draw.hpp"
#include "generators/spec/make/number_shapes.hpp"
#include "generators/spec/make/size_limits.hpp"

namespace gavel::spec {

/// Draws single values within their bounds. Each variable follows its setting, or else a
/// distribution that is chosen at random for each test case.
class ValueChooser {
 public:
  ValueChooser(Draft& draft, const Request& request);
  /// A copy of `model` that draws for another draft of the same request.
  ValueChooser(Draft& draft, const ValueChooser& model) : ValueChooser(model) { draft_ = &draft; }

  /// For another attempt at the whole input.
  void restart();
  /// Lets the next test case have distributions of its own.
  void begin_case();

  /// The units of a number, or the length of a text. Nothing if no value keeps the bounds.
  std::optional<Int> draw(int variable, const Interval& allowed);
  /// The value with these units: a text gets its characters here.
  Value finish_value(int variable, Int units);
  /// `count` different values of the interval, in random order unless a shape says otherwise.
  std::vector<Int> draw_distinct(int variable, std::size_t count, Interval interval);
  /// Whether a list of this variable's values should be sorted.
  Order order_of(int variable);

  /// After a failed try, moves the distributions of these items towards uniform ones, since they
  /// may be what keeps a rule from being met.
  void loosen(const std::vector<Item>& items, int attempt);
  void loosen(const Line& line, int attempt);

  Aim aim_of(int variable) const;
  /// Whether this variable is set to an end of its range only by `all_values`.
  bool follows_all_values(int variable) const;
  Distribution& distribution_of(int variable);

  /// The value that the variable must have in this round, if it was planned beforehand.
  std::optional<Int>& planned(int variable) { return planned_[variable]; }
  /// Notes that a line's variable has this value. Small values follow the scale of the sizes.
  void mark_drawn(int variable, Int units);
  Int scale() const { return scale_; }
  void reset_scale(Int earlier_scale) { scale_ = earlier_scale; }

  /// The place of the next values in their array or repeat, which some shapes follow.
  ListPosition& position() { return position_; }
  /// Whether the variable's values follow one of `number_shapes`.
  bool has_number_shape(int variable) const { return number_shapes_[variable] != nullptr; }
  /// Applies again the shapes that `loosen` has set aside.
  void resume_shapes() { set_aside_.clear(); }

  SizeLimits& sizes() { return sizes_; }

 private:
  const std::string& shape_of(int variable) const;
  Int draw_free(int variable, const Interval& interval);
  std::vector<Int> draw_unshaped_distinct(int variable, std::size_t count, Interval interval);
  Int draw_size(int variable, Interval interval);

  Draft* draft_;
  Int size_;
  SizeLimits sizes_;
  std::vector<std::optional<Distribution>> distributions_;
  std::vector<std::optional<Int>> planned_;
  std::vector<const NumberShape*> number_shapes_;  ///< By variable; null for none.
  std::vector<int> set_aside_;  ///< The variables whose number shape is not followed for now.
  ListPosition position_;
  std::uint64_t case_salt_;
  bool small_values_ = false;
  Int scale_ = 0;  ///< The largest size in this test case so far.
};

}  // namespace gavel::spec
