#include <numeric>

#include "generators/spec/edit/editing.hpp"
#include "generators/spec/make/draw.hpp"
#include "generators/spec/make/text_shapes.hpp"
#include "generators/spec/validate.hpp"

namespace gavel::spec {
namespace {

void collect_parts(Block& block, std::vector<PartRef>& parts) {
  for (std::size_t index = 0; index < block.size(); ++index) {
    parts.push_back({&block, index});
    for (Block& round : block[index].rounds) collect_parts(round, parts);
  }
}

/// Pads by repeating from the start.
template <typename Container>
void resize_cyclically(Container& items, std::size_t size) {
  const std::size_t period = items.size();
  items.resize(size);
  for (std::size_t index = period; period > 0 && index < size; ++index) {
    items[index] = items[index - period];
  }
}

/// Makes a permutation of any values, keeping their order.
void replace_by_ranks(std::vector<Value>& values, int first) {
  std::vector<std::size_t> order(values.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](std::size_t left, std::size_t right) {
    return values[left].units < values[right].units;
  });
  for (std::size_t rank = 0; rank < order.size(); ++rank) values[order[rank]].units = first + rank;
}

/// Mends and writes a document. Its steps return false where no simple change would help.
class Finisher {
 public:
  Finisher(const Spec& spec, int group)
      : spec_(spec), group_(group), values_{std::vector<Number>(spec.variables.size())} {}

  bool write_block(Block& block) {
    return std::all_of(block.begin(), block.end(), [&](Part& part) {
      if (part.item->as<Line>() != nullptr) return write_line(part);
      return part.item->as<Grid>() != nullptr ? write_grid(part) : write_repeat(part);
    });
  }

  std::string& text() { return text_; }

 private:
  /// Whether something may grow from `had` elements to `wanted`: a document takes much memory.
  bool may_grow(std::size_t had, Int wanted) {
    padding_ -= std::max<Int>(0, wanted - had);
    return wanted >= 0 && padding_ >= 0 && text_.size() < kLongestText;
  }

  bool mend(const Variable& variable, const Interval& allowed, Value& value) {
    const Int sign = value.text.starts_with('-') && variable.may_be_negative ? 1 : 0;
    const auto units = snap(variable, allowed, value.units);
    if (!units) return false;
    value.units = *units;
    if (!variable.is_text()) return true;
    if (!may_grow(value.text.size(), *units)) return false;
    if (std::ssize(value.text) == sign) value.text += variable.first.symbols[0];
    resize_cyclically(value.text, static_cast<std::size_t>(*units + sign));
    mend_text(variable, value.text);
    return true;
  }

  bool mend_array(const Field& field, std::vector<Value>& values) {
    const Variable& variable = spec_.variables[field.variable];
    const Int size = field.size->value(values_).floor();
    if (!may_grow(values.size(), size)) return false;
    resize_cyclically(values, static_cast<std::size_t>(size));
    if (field.numbering && field.distinct) replace_by_ranks(values, field.numbering->first);
    Interval allowed = spec_.allowed(field, group_, values_);
    for (std::size_t index = 0; index < values.size(); ++index) {
      if (field.parents) allowed.most = field.numbering->first + index;
      if (field.diagonal && index == round_) continue;
      if (!mend(variable, allowed, values[index])) return false;
    }
    if (field.order == Order::Any) return true;
    std::sort(values.begin(), values.end(), [&](const Value& left, const Value& right) {
      return field.order == Order::Sorted ? left.precedes(right, variable)
                                          : right.precedes(left, variable);
    });
    return true;
  }

  bool write_line(Part& part) {
    const std::vector<Field>& fields = part.item->as<Line>()->fields;
    bool first = true;
    for (std::size_t index = 0; index < fields.size(); ++index) {
      const Field& field = fields[index];
      if (field.variable < 0) {
        text_ += (std::exchange(first, false) ? "" : " ") + field.literal;
        continue;
      }
      const Variable& variable = spec_.variables[field.variable];
      std::vector<Value>& values = part.fields[index];
      if (field.size) {
        if (!mend_array(field, values)) return false;
      } else {
        if (!mend(variable, spec_.allowed(field, group_, values_), values[0])) return false;
        values_.of[field.variable] = variable.meaning(values[0].units);
      }
      if (field.unstated) continue;
      for (const Value& value : values) {
        if (!std::exchange(first, false)) text_ += ' ';
        append(text_, value, variable);
      }
    }
    text_ += '\n';
    return true;
  }

  bool write_grid(Part& part) {
    const Grid& grid = *part.item->as<Grid>();
    const Int rows = grid.rows.value(values_).floor();
    const Int columns = grid.columns.value(values_).floor();
    const std::size_t had = part.rows.empty() ? 0 : part.rows.size() * part.rows[0].size();
    if (!may_grow(part.rows.size(), rows) || columns < 0 || columns > Int{kLongestText} ||
        !may_grow(had, rows * columns)) {
      return false;
    }
    mend_grid(grid, part.rows, values_);
    for (const std::string& row : part.rows) (text_ += row) += '\n';
    return true;
  }

  /// Writes the rounds, and once more if a sum with a least value had to be brought into its range.
  bool write_repeat(Part& part) {
    const std::size_t start = text_.size();
    if (!write_rounds(part)) return false;
    bool has_moved = false;
    for (const int sum : part.item->as<Repeat>()->sums)
      has_moved |= mend_sum(spec_.sums[sum], part);
    if (!has_moved) return true;
    text_.resize(start);
    return write_rounds(part);
  }

  /// Moves the terms, from the last one backwards, if they are one variable. True if any moved.
  bool mend_sum(const Sum& sum, Part& part) {
    const int variable = sum.term.sole_variable();
    if (!sum.least || variable < 0 || !spec_.variables[variable].words.empty()) return false;
    std::vector<Int*> terms;
    Int total = 0;
    for (Block& round : part.rounds) {
      for_each_field(round, [&](const Field& field, std::vector<Value>& values) {
        if (field.variable != variable || field.size) return;
        terms.push_back(&values[0].units);
        total = Interval().nearest(total + values[0].units);
      });
    }
    const int decimals = spec_.variables[variable].decimals;
    const Interval totals = {sum.least->value(values_).ceiling(decimals),
                             sum.limit.value(values_).floor(decimals)};
    if (terms.empty() || totals.contains(total)) return false;
    const Interval each = spec_.allowed(variable, group_, values_);
    Int missing = totals.nearest(total) - total;
    for (auto term = terms.rbegin(); term != terms.rend(); ++term) {
      const Int moved = each.nearest(**term + missing);
      missing -= moved - std::exchange(**term, moved);
    }
    return true;
  }

  bool write_rounds(Part& part) {
    const Repeat& repeat = *part.item->as<Repeat>();
    if (repeat.end == Repeat::End::Count) {
      const Int count = repeat.count.value(values_).floor();
      if (!may_grow(part.rounds.size(), count) || (part.rounds.empty() && count > 0)) return false;
      const std::size_t period = part.rounds.size();
      part.rounds.resize(static_cast<std::size_t>(count));
      for (round_ = 0; round_ < part.rounds.size(); ++round_) {
        const std::size_t round = round_;
        if (round >= period) pad_round(repeat, part.rounds, period);
        if (!write_block(part.rounds[round]) || !may_grow(0, 0)) return false;
        round_ = round;
      }
      return true;
    }
    for (Block& round : part.rounds) {
      if (!write_block(round)) return false;
    }
    if (repeat.end == Repeat::End::Sentinel) (text_ += repeat.sentinel) += '\n';
    return true;
  }

  /// Fills the current round with a copy of an earlier one. In a tree it gets a new leaf.
  void pad_round(const Repeat& repeat, std::vector<Block>& rounds, std::size_t period) {
    Block& round = rounds[round_] = rounds[round_ - period];
    for_each_field(round, [&](const Field& field, std::vector<Value>& values) {
      padding_ -= std::ssize(values);
      if (repeat.graph && repeat.graph->tree && field.variable == repeat.graph->to) {
        values[0].units = repeat.graph->nodes.first + round_ + 1;
      }
    });
  }

  static constexpr std::size_t kLongestText = std::size_t{256} << 20;

  const Spec& spec_;
  int group_;
  Values values_;
  std::string text_;
  std::size_t round_ = 0;
  Int padding_ = 2'000'000;  ///< How many elements may still be added.
};

}  // namespace

std::vector<PartRef> parts_of(Block& document) {
  std::vector<PartRef> parts;
  collect_parts(document, parts);
  return parts;
}

void for_each_field(Block& document,
                    const std::function<void(const Field&, std::vector<Value>&)>& visit) {
  for (Part& part : document) {
    for (std::size_t index = 0; index < part.fields.size(); ++index) {
      const Field& field = part.item->as<Line>()->fields[index];
      if (field.variable >= 0) visit(field, part.fields[index]);
    }
    for (Block& round : part.rounds) for_each_field(round, visit);
  }
}

std::optional<std::string> finish(const Spec& spec, int group, Block& document) {
  Finisher finisher(spec, group);
  try {
    if (!finisher.write_block(document)) return std::nullopt;
  } catch (const SpecError&) {
    // An edited value has made a bound overflow or divide by zero.
    return std::nullopt;
  }
  const ValidateOptions options{group == kNoGroup ? "" : spec.groups[group].name};
  if (validate(spec, std::string_view(finisher.text()), options)) return std::nullopt;
  return std::move(finisher.text());
}

}  // namespace gavel::spec
