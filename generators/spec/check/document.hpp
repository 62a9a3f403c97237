#pragma once

#include <optional>
#include <string>
#include <vector>

#include "generators/spec/language/model.hpp"

namespace gavel::spec {

/// One value of an input. For a text, `units` is its length. For any other value, `text` is empty.
struct Value {
  Int units = 0;
  std::string text;

  bool operator==(const Value& other) const = default;
  /// Compares numbers by size, and texts as a dictionary does. Texts of digits compare by size.
  bool precedes(const Value& other, const Variable& variable) const;
};

struct Part;
/// What a list of items matched: the whole input, or one round of a repeat.
using Block = std::vector<Part>;

/// What one item matched. For a choice, `item` is the line that was chosen.
struct Part {
  const Item* item = nullptr;
  std::vector<std::vector<Value>> fields;  ///< Of a line; a literal has no values.
  std::vector<std::string> rows;           ///< Of a grid.
  std::vector<Block> rounds;               ///< Of a repeat.
};

/// The values of a valid input; nothing for any other.
std::optional<Block> read_document(const Spec& spec, int group, std::string_view input);

/// Writes a value as inputs have it.
void append(std::string& text, const Value& value, const Variable& variable);
/// For messages: as inputs have it, but a text in quotes and cut short.
std::string shown(const Value& value, const Variable& variable);

}  // namespace gavel::spec
