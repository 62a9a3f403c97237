#include "generators/spec/check/reader.hpp"

namespace gavel::spec {
namespace {

/// The values of one array, for finding two that are equal. Runs of numbers stay compact.
class SeenValues {
 public:
  void add(const Value& value, const Variable& variable, std::size_t column) {
    if (!variable.is_text()) {
      numbers_.push_back(value.units);
    } else if (!texts_.insert(value.text).second && !repeated_text_) {
      repeated_text_ = {columns_.size(), value};
    }
    columns_.push_back(column);
  }

  /// The column of the first value that equals an earlier one, and that value.
  std::optional<std::pair<std::size_t, Value>> repeated() const {
    if (repeated_text_) return std::pair(columns_[repeated_text_->first], repeated_text_->second);
    const std::optional<std::size_t> index = first_repeated(numbers_);
    if (!index) return std::nullopt;
    return std::pair(columns_[*index], Value{numbers_[*index]});
  }

 private:
  std::vector<Int> numbers_;
  std::unordered_set<std::string> texts_;
  std::optional<std::pair<std::size_t, Value>> repeated_text_;  ///< With its index.
  std::vector<std::size_t> columns_;
};

}  // namespace

void Reader::read_line(const Item& item, Part* part) {
  bool first = true;
  for (const Field& field : item.as<Line>()->fields) {
    std::vector<Value>* kept = part != nullptr ? &part->fields.emplace_back() : nullptr;
    if (field.size) {
      read_array(field, item.place, first, kept);
      continue;
    }
    const bool literal = field.variable < 0;
    if (!field.unstated && !std::exchange(first, false)) {
      scanner_.space(literal ? field.literal : spec_.variables[field.variable].name, item.place);
    }
    if (!literal) {
      read_single(field);
      if (kept != nullptr) kept->push_back(latest_[field.variable]);
    } else if (scanner_.looks_at(field.literal, true)) {
      scanner_.skip(field.literal.size());
    } else {
      scanner_.unexpected(in_quotes(field.literal), item.place);
    }
  }
  scanner_.end_line(item.place);
}

void Reader::read_single(const Field& field) {
  const Variable& variable = spec_.variables[field.variable];
  const Interval allowed = spec_.allowed(field, group_, values_);
  const Position start = scanner_.position();
  Value& value = latest_[field.variable];
  if (field.unstated) {
    value.units = scanner_.count_words(allowed.most);
    if (value.units > allowed.most) {
      refuse(start, variable.range.place,
             "the line has too many values: " + variable.name + " is at most " +
                 to_string({allowed.most}));
    }
  } else {
    scanner_.read(variable, allowed.most, value);
  }
  check_value(field.variable, allowed, value, start);
  note_bounds(field.variable, {value.units, value.units});
  values_.of[field.variable] = variable.meaning(value.units);
}

void Reader::read_array(const Field& field, Place rule, bool& first, std::vector<Value>* kept) {
  const Variable& variable = spec_.variables[field.variable];
  const std::size_t size = amount(*field.size);
  if (size == 0 && !field.sum) return;
  const Interval allowed = spec_.allowed(field, group_, values_);
  const Position start_of_array = scanner_.position();
  const std::string element = "a value of " + variable.name + "[" + std::to_string(size) + "]";
  const bool related = field.order != Order::Any || field.parents || field.symmetric;
  if (field.symmetric && round_ == 0) matrix_.clear();

  SeenValues seen;
  Interval touched{kEndless, -kEndless};
  Number total;
  Value value;
  for (std::size_t index = 0; index < size; ++index) {
    if (!std::exchange(first, false)) scanner_.space(element, rule);
    const Position start = scanner_.position();
    scanner_.read(variable, allowed.most, value);
    if (field.diagonal && index == round_) {
      if (variable.meaning(value.units) != *field.diagonal) {
        refuse(start, rule, "the diagonal must be " + to_string(*field.diagonal));
      }
    } else {
      check_value(field.variable, allowed, value, start);
      touched = {std::min(touched.least, value.units), std::max(touched.most, value.units)};
    }
    if (related) check_element(field, index, value, start);
    if (field.distinct) seen.add(value, variable, start.column);
    if (field.sum) total = total + Number{value.units};
    if (kept != nullptr) kept->push_back(value);
  }

  if (const auto repeated = seen.repeated()) {
    refuse({start_of_array.line, repeated->first}, rule,
           variable.name + " is " + shown(repeated->second, variable) +
               " twice, but its values must be distinct");
  }
  if (field.sum && !field.sum->interval(values_, variable.decimals).contains(total.units)) {
    refuse(start_of_array, field.sum->place,
           "the sum of " + variable.name + " is " + shown({total.units}, variable) + ", outside " +
               field.sum->text);
  }
  if (!touched.empty()) note_bounds(field.variable, touched);
}

void Reader::check_element(const Field& field, std::size_t index, const Value& value,
                           Position start) {
  const Variable& variable = spec_.variables[field.variable];
  const auto fail = [&](const std::string& reason) {
    refuse(start, field.size->place, variable.name + " is " + shown(value, variable) + reason);
  };
  if (field.parents && value.units > field.numbering->first + Int{index}) {
    fail(", but the parent of node " + std::to_string(field.numbering->first + index + 1) +
         " must have a lower label");
  }
  if (field.symmetric) {
    const std::size_t size = amount(*field.size);
    if (index < round_ && matrix_[index * size + round_] != value.units) {
      fail(", but the matrix must be symmetric");
    }
    matrix_.push_back(value.units);
  }
  Value& previous = latest_[field.variable];
  if (index > 0 && field.order == Order::Sorted && value.precedes(previous, variable)) {
    fail(" after " + shown(previous, variable) + ", but must not fall");
  }
  if (index > 0 && field.order == Order::Reversed && previous.precedes(value, variable)) {
    fail(" after " + shown(previous, variable) + ", but must not rise");
  }
  previous = value;
}

void Reader::check_closely(int variable, const Interval& allowed, const Value& value,
                           Position start) {
  const Variable& declared = spec_.variables[variable];
  if (allowed.contains(value.units) && declared.has_traits(value.units)) return;
  const std::string fact =
      declared.is_text() ? "the length of " + declared.name + " is " + to_string({value.units})
                         : declared.name + " is " + shown(value, declared);
  for (const Range* range : {&declared.range, spec_.group_range(group_, variable)}) {
    if (range == nullptr || range->interval(values_, declared.decimals).contains(value.units)) {
      continue;
    }
    std::set<int> used;
    for (const Expression* end : range->ends()) {
      used.insert(end->variables.begin(), end->variables.end());
    }
    const bool own = range == &declared.range;
    refuse(start, range->place,
           fact + ", outside " + range->text + current({used.begin(), used.end()}) +
               (own ? "" : " of the group " + in_quotes(spec_.groups[group_].name)));
  }
  if (!allowed.contains(value.units)) {
    refuse(start, declared.place,
           fact + ", outside " + to_string({allowed.least}) + ".." + to_string({allowed.most}));
  }

  std::string traits;
  for (const Trait trait : declared.traits) {
    traits += (traits.empty() ? "" : " and ") + name_of(trait);
  }
  refuse(start, declared.place, fact + ", but must be " + traits);
}

void Reader::note_bounds(int variable, const Interval& seen) {
  if (!track_bounds_) return;
  const Variable& declared = spec_.variables[variable];
  for (const Range* range : {&declared.range, spec_.group_range(group_, variable)}) {
    if (range == nullptr) continue;
    const Interval ends = range->interval(values_, declared.decimals);
    if (range->least && seen.least == ends.least) reached_.insert(&*range->least);
    if (range->most && seen.most == ends.most) reached_.insert(&*range->most);
  }
}

}  // namespace gavel::spec
