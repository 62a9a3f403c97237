#include "generators/spec/check/document.hpp"

namespace gavel::spec {

bool Value::precedes(const Value& other, const Variable& variable) const {
  if (variable.kind == Variable::Kind::String) return text < other.text;
  if (variable.kind == Variable::Kind::Word) {
    if (!variable.meanings.empty()) return variable.meaning(units) < variable.meaning(other.units);
  }
  if (variable.kind != Variable::Kind::Digits) return units < other.units;
  const bool negative = text.starts_with('-');
  if (negative != other.text.starts_with('-')) return negative;
  const Value& nearer_zero = negative ? other : *this;
  const Value& further = negative ? *this : other;
  if (units != other.units) return nearer_zero.units < further.units;
  return nearer_zero.text < further.text;
}

void append(std::string& text, const Value& value, const Variable& variable) {
  if (variable.is_text()) {
    text += value.text;
  } else if (variable.kind == Variable::Kind::Word) {
    text += variable.words[static_cast<std::size_t>(value.units)];
  } else {
    append(text, with_fewest_decimals({value.units, variable.decimals}, variable.least_decimals));
  }
}

std::string shown(const Value& value, const Variable& variable) {
  std::string text;
  append(text, value, variable);
  return variable.is_text() ? in_quotes(text) : text;
}

}  // namespace gavel::spec
