#include "generators/spec/value_traits.hpp"

#include <algorithm>
#include <set>

#include "generators/spec/edit/editing.hpp"

namespace gavel::spec {
namespace {

/// Only this many variables are compared in pairs.
constexpr std::size_t kMostCompared = 12;

/// 0, 1, 2 and 3 stand for themselves; then there is one class for every 8 bits.
std::uint32_t magnitude_class(Int units) {
  if (magnitude(units) < 4) return static_cast<std::uint32_t>(magnitude(units));
  std::uint32_t result = 3;
  for (Int rest = magnitude(units); rest > 0; rest >>= 8) ++result;
  return result;
}

std::vector<std::uint32_t> answers_about(const Variable& variable, std::vector<Value> values) {
  const auto precedes = [&](const Value& left, const Value& right) {
    return left.precedes(right, variable);
  };
  const auto is_palindrome = [](const Value& value) {
    return value.text.size() > 1 &&
           std::equal(value.text.begin(), value.text.end(), value.text.rbegin());
  };
  const std::uint32_t rises = std::ranges::is_sorted(values, precedes) ? 1 : 0;
  const std::uint32_t falls = std::is_sorted(values.rbegin(), values.rend(), precedes) ? 2 : 0;
  const auto [least, most] = std::ranges::minmax(values, {}, &Value::units);
  const std::uint32_t ends = (values.front() == least ? 1 : 0) + (values.back() == most ? 2 : 0);
  std::ranges::sort(values, precedes);
  const std::set<char> letters(most.text.begin(), most.text.end());
  return {rises + falls,
          ends,
          std::ranges::adjacent_find(values) != values.end(),
          std::ranges::count(values, Int{0}, &Value::units) > 0,
          (least.units < 0 ? 1U : 0U) + (most.units > 0 ? 2U : 0U),
          magnitude_class(least.units),
          magnitude_class(most.units),
          values.size() == 1 && most.units % 2 == 0,
          std::ranges::any_of(values, is_palindrome),
          magnitude_class(std::ssize(letters))};
}

/// Which of "less", "one less", "equal", "one more" and "more" occur, as bits, between values that
/// stand in the same round, or between one value and all of the other variable.
std::uint32_t relations_between(const std::vector<Value>& left, const std::vector<Value>& right) {
  std::uint32_t bits = 0;
  for (std::size_t index = 0; index < std::max(left.size(), right.size()); ++index) {
    const Int gap = left[index % left.size()].units - right[index % right.size()].units;
    bits |= 1U << static_cast<int>(std::clamp<Int>(gap, -2, 2) + 2);
  }
  return bits;
}

}  // namespace

std::vector<ValueTrait> value_traits(const Spec& spec, const std::string& input,
                                     const std::string& group) {
  std::optional<Block> document = read_document(spec, spec.find_group(group), input);
  if (!document) return {};
  std::vector<std::vector<Value>> by_variable(spec.variables.size());
  for_each_field(*document, [&](const Field& field, std::vector<Value>& values) {
    std::ranges::move(values, std::back_inserter(by_variable[field.variable]));
  });

  constexpr std::uint32_t kQuestionsEach = 32;
  std::vector<ValueTrait> traits;
  for (std::uint32_t index = 0; index < by_variable.size(); ++index) {
    const std::vector<Value>& values = by_variable[index];
    if (values.empty()) continue;
    const std::uint32_t first_question = index * kQuestionsEach;
    std::uint32_t question = first_question + kMostCompared;
    for (const std::uint32_t answer : answers_about(spec.variables[index], values)) {
      traits.push_back({question++, answer});
    }
    for (std::uint32_t other = 0; other < index && index < kMostCompared; ++other) {
      if (by_variable[other].empty()) continue;
      traits.push_back({first_question + other, relations_between(values, by_variable[other])});
    }
  }
  return traits;
}

}  // namespace gavel::spec
