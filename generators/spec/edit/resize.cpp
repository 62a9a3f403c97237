#include "generators/spec/resize.hpp"

#include "generators/spec/edit/editing.hpp"

namespace gavel::spec {
namespace {

struct PlacedValue {
  const Variable* variable = nullptr;
  Value* value = nullptr;
};

std::vector<PlacedValue> values_in(const Spec& spec, Block& document) {
  std::vector<PlacedValue> found;
  for_each_field(document, [&](const Field& field, std::vector<Value>& values) {
    for (Value& value : values) found.push_back({&spec.variables[field.variable], &value});
  });
  return found;
}

template <typename Container>
void stretch(Container& items, std::size_t size) {
  if (items.empty() || size <= items.size()) return;
  Container longer;
  for (std::size_t index = 0; index < size; ++index)
    longer.push_back(items[index * items.size() / size]);
  items = std::move(longer);
}

/// Stretches each list of `small` to the length that it has in `large`, which has the same items.
void stretch_like(Block& small, const Block& large) {
  for (std::size_t index = 0; index < small.size(); ++index) {
    Part& part = small[index];
    const Part& model = large[index];
    for (std::size_t field = 0; field < part.fields.size(); ++field) {
      std::vector<Value>& values = part.fields[field];
      if (values.size() == 1 && model.fields[field].size() == 1) {
        stretch(values[0].text, model.fields[field][0].text.size());
      }
      stretch(values, model.fields[field].size());
    }
    for (std::string& row : part.rows) stretch(row, model.rows[0].size());
    stretch(part.rows, model.rows.size());
    for (std::size_t round = 0; round < std::min(part.rounds.size(), model.rounds.size());
         ++round) {
      stretch_like(part.rounds[round], model.rounds[round]);
    }
    stretch(part.rounds, model.rounds.size());
  }
}

}  // namespace

std::optional<std::string> halfway(const Spec& spec, const std::string& one,
                                   const std::string& other, const std::string& group) {
  const int group_index = spec.find_group(group);
  std::optional<Block> document = read_document(spec, group_index, one);
  std::optional<Block> other_document = read_document(spec, group_index, other);
  if (!document || !other_document) return std::nullopt;
  const std::vector<PlacedValue> ours = values_in(spec, *document);
  const std::vector<PlacedValue> theirs = values_in(spec, *other_document);
  if (ours.size() != theirs.size()) return std::nullopt;

  std::vector<std::size_t> differing;
  bool moved = false;
  for (std::size_t index = 0; index < ours.size(); ++index) {
    Value& value = *ours[index].value;
    const Variable& variable = *ours[index].variable;
    const Int gap = theirs[index].value->units - value.units;
    if (&variable != theirs[index].variable || (variable.is_size && gap != 0)) return std::nullopt;
    if (value != *theirs[index].value) differing.push_back(index);
    if (magnitude(gap) < 2 || !variable.words.empty()) continue;
    value.units += gap / 2;
    moved = true;
  }
  for (std::size_t rank = 0; !moved && rank < differing.size() / 2; ++rank) {
    *ours[differing[rank]].value = *theirs[differing[rank]].value;
  }
  std::optional<std::string> text = finish(spec, group_index, *document);
  return text == one || text == other ? std::nullopt : text;
}

std::optional<std::string> grown(const Spec& spec, const std::string& input, std::int64_t factor,
                                 Growth growth, const std::string& group) {
  const int group_index = spec.find_group(group);
  std::optional<Block> document = read_document(spec, group_index, input);
  if (!document) return std::nullopt;
  const int case_counter = spec.cases() != nullptr ? spec.cases()->count.sole_variable() : -1;
  for_each_field(*document, [&](const Field& field, std::vector<Value>& values) {
    if (!spec.variables[field.variable].is_size || field.variable == case_counter) return;
    for (Value& value : values) value.units *= factor;
  });
  // `finish` pads each list by repeating it.
  Block repeated = *document;
  std::optional<std::string> text = finish(spec, group_index, repeated);
  if (!text || growth == Growth::Repeat) return text;
  stretch_like(*document, repeated);
  return finish(spec, group_index, *document);
}

}  // namespace gavel::spec
