#include <algorithm>

#include "generators/spec/edit/editing.hpp"
#include "generators/spec/mutate.hpp"

namespace gavel::spec {
namespace {

/// Makes one edit to a document that relates its values to each other.
class RelationEditor {
 public:
  RelationEditor(const Spec& spec, int group, gen::Random& random, Block& document)
      : spec_(spec),
        group_(group),
        random_(random),
        document_(document),
        latest_{std::vector<Number>(spec.variables.size())} {
    for_each_field(document, [&](const Field& field, std::vector<Value>& values) {
      const Variable& variable = spec.variables[field.variable];
      for (Value& value : values) {
        latest_.of[field.variable] = variable.meaning(value.units);
        (variable.is_text() ? texts_ : numbers_).push_back({&field, &variable, &value});
      }
    });
  }

  void edit(std::span<const std::int64_t> gaps) {
    const std::uint64_t roll = random_.below(gaps.empty() ? 12 : 16);
    if (roll < 2) return remove_element();
    if (!texts_.empty() && random_.chance(1, 2)) return copy_text();
    if (numbers_.empty()) return;
    if (roll < 5) return copy_number();
    if (roll < 6) return combine_numbers();
    if (roll < 8) return step_number(random_.between(1, 2));
    if (roll < 9) return swap_numbers();
    if (roll < 12) return rescale();
    const std::int64_t gap = random_.pick(gaps);
    step_number(random_.chance(1, 6) ? gap / 2 : gap);
  }

 private:
  struct Entry {
    const Field* field = nullptr;
    const Variable* variable = nullptr;
    Value* value = nullptr;

    /// Whether it is a quantity, and not a size, a label or a word.
    bool is_amount() const {
      return !variable->is_size && !field->numbering && variable->words.empty();
    }
    Int units_for(const Entry& other) const {
      return Number{value->units, variable->decimals}.floor(other.variable->decimals);
    }
  };

  /// Half of the time each variable has the same chance, so that one target is not lost among many
  /// elements.
  Entry any_number() {
    const int variable = static_cast<int>(random_.below(spec_.variables.size()));
    return random_.chance(1, 2) ? number_of(variable) : random_.pick(numbers_);
  }

  /// A value of that variable; any value if it has none.
  Entry number_of(int variable) {
    std::vector<Entry> own = numbers_;
    std::erase_if(own, [&](const Entry& entry) { return entry.field->variable != variable; });
    return random_.pick(own.empty() ? numbers_ : own);
  }

  void copy_number() {
    const Entry target = any_number();
    const Entry source = random_.chance(1, 2) ? number_of(target.field->variable) : any_number();
    target.value->units = source.units_for(target);
    if (random_.chance(1, 3)) target.value->units += random_.chance(1, 2) ? 1 : -1;
  }

  void combine_numbers() {
    const Entry target = any_number();
    const Int first = any_number().units_for(target);
    const Int second = any_number().units_for(target);
    target.value->units = random_.chance(1, 2) ? first + second : magnitude(first - second);
  }

  void step_number(Int step) {
    const Entry target = any_number();
    target.value->units += random_.chance(1, 2) ? step : -step;
  }

  void swap_numbers() {
    const Entry one = any_number();
    std::swap(*one.value, *number_of(one.field->variable).value);
  }

  /// Multiplies, divides or moves the amounts of one variable, or of all.
  void rescale() {
    const Variable* only = random_.chance(1, 2) ? any_number().variable : nullptr;
    std::vector<Entry> amounts = numbers_;
    std::erase_if(amounts, [&](const Entry& entry) {
      return !entry.is_amount() || (only != nullptr && entry.variable != only);
    });
    Int most_factor = INT64_MAX;
    Int room = INT64_MAX;
    for (const Entry& entry : amounts) {
      const Int most = spec_.allowed(*entry.field, group_, latest_).most;
      const Int units = entry.value->units;
      if (units != 0) most_factor = std::min(most_factor, most / magnitude(units));
      room = std::min(room, most - units);
    }
    const std::uint64_t roll = random_.below(4);
    const Int divisor = random_.skewed(2, INT32_MAX);
    for (const Entry& entry : amounts) {
      Int& units = entry.value->units;
      if (roll == 0) units /= divisor;
      if (roll == 1) units += room;
      if (roll > 1) units *= std::max<Int>(1, most_factor);
    }
  }

  void copy_text() {
    const std::string source = random_.pick(texts_).value->text;
    const Entry target = random_.pick(texts_);
    std::string& text = target.value->text;
    const std::size_t longest = std::min(source.size(), text.size());
    if (longest == 0) return;
    const std::size_t length = random_.chance(1, 3) ? longest : 1 + random_.below(longest);
    std::string piece = source.substr(random_.below(source.size() - length + 1), length);
    if (random_.chance(1, 4)) std::ranges::reverse(piece);
    text.replace(random_.below(text.size() - length + 1), length, piece);
  }

  void remove_element() {
    std::vector<std::pair<PartRef, std::size_t>> sizes;
    for (const PartRef& ref : parts_of(document_)) {
      const Part& part = ref.part();
      for (std::size_t index = 0; index < part.fields.size(); ++index) {
        const Field& field = part.item->as<Line>()->fields[index];
        if (field.variable < 0 || field.size) continue;
        const Variable& variable = spec_.variables[field.variable];
        const Int size = part.fields[index][0].units;
        if (variable.is_size && variable.kind == Variable::Kind::Integer && size > 1 &&
            size < INT32_MAX) {
          sizes.emplace_back(ref, index);
        }
      }
    }
    if (sizes.empty()) return;
    const auto [ref, field] = random_.pick(sizes);
    const auto size = static_cast<std::size_t>(ref.part().fields[field][0].units);
    const std::size_t position = random_.below(size);
    drop(spec_, ref, {field, position, position + 1, random_.chance(1, 2)});
  }

  const Spec& spec_;
  int group_;
  gen::Random& random_;
  Block& document_;
  Values latest_;  ///< The last value of each variable, for the bounds that depend on it.
  std::vector<Entry> numbers_;
  std::vector<Entry> texts_;
};

}  // namespace

std::optional<std::string> mutate_relations(const Spec& spec, const std::string& input,
                                            std::uint64_t seed, std::span<const std::int64_t> gaps,
                                            const std::string& group) {
  const int group_index = spec.find_group(group);
  gen::Random random(seed);
  constexpr int kTries = 10;
  return first_valid_edit(spec, group_index, input, kTries, [&](Block& document) {
    try {
      RelationEditor(spec, group_index, random, document).edit(gaps);
      return true;
    } catch (const SpecError&) {
      // A bound has no value for the last values of the variables.
      return false;
    }
  });
}

}  // namespace gavel::spec
