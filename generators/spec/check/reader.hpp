#pragma once

#include <vector>

#include "generators/spec/check/geometry.hpp"
#include "generators/spec/check/relations.hpp"
#include "generators/spec/check/scanner.hpp"

namespace gavel::spec {

/// Reads one input along its spec, and throws Refusal at the first fault.
class Reader {
 public:
  /// With `track_bounds`, it notes which bounds the input touches.
  Reader(const Spec& spec, int group, Scanner& scanner, bool track_bounds);

  /// Keeps the values in `document` unless that is null.
  void read_input(Block* document);
  std::vector<Bound> bounds() const;

 private:
  void read_block(const std::vector<Item>& items, Block* block);
  const Item& choose(const Item& item);
  void read_grid(const Item& item, Part* part);
  void read_repeat(const Item& item, Part* part);
  bool has_round(const Repeat& repeat, Int round, Int count);
  void finish_graph(const Item& item, const std::vector<Link>& edges, Position start);
  void finish_figures(const Item& item, const std::vector<Point>& points, Position start);
  void check_least_sums(const Repeat& repeat, Position start);
  void check_conditions(const Item& item, Position start);
  std::size_t amount(const Expression& expression);
  /// " (n is 5, m is 7)".
  std::string current(const std::vector<int>& variables) const;

  // In reader_values.cpp.
  void read_line(const Item& item, Part* part);
  void read_single(const Field& field);
  void read_array(const Field& field, Place rule, bool& first, std::vector<Value>* kept);
  void check_element(const Field& field, std::size_t index, const Value& value, Position start);
  void check_value(int variable, const Interval& allowed, const Value& value, Position start) {
    const bool plain = spec_.variables[variable].traits.empty();
    if (!allowed.contains(value.units) || !plain) check_closely(variable, allowed, value, start);
  }
  void check_closely(int variable, const Interval& allowed, const Value& value, Position start);
  /// Notes that the variable has taken the values at both ends of `seen`.
  void note_bounds(int variable, const Interval& seen);

  const Spec& spec_;
  int group_;
  Scanner& scanner_;
  bool track_bounds_;
  Values values_;
  std::vector<Value> latest_;
  std::vector<Number> totals_;  ///< By sum.
  std::vector<Number> limits_;
  std::size_t round_ = 0;    ///< Of the innermost repeat.
  std::vector<Int> matrix_;  ///< The rows so far of a symmetric matrix.
  std::set<const Expression*> reached_;
};

}  // namespace gavel::spec
