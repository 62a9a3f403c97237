#include "judge/package/function/value_bounds.hpp"

#include <algorithm>
#include <cmath>

namespace gavel {
namespace {

/// Beyond every number of a spec, and unlike infinity safe to multiply by zero.
constexpr long double kNoEnd = 1e38L;

long double real_of(const spec::Number& number) {
  return static_cast<long double>(number.units) /
         static_cast<long double>(spec::power_of_ten(number.decimals));
}

ValueSpan span_around(std::initializer_list<long double> values) {
  return {std::clamp(std::min(values), -kNoEnd, kNoEnd),
          std::clamp(std::max(values), -kNoEnd, kNoEnd)};
}

long double largest_magnitude(const ValueSpan& span) { return std::max(-span.least, span.most); }

ValueSpan span_of_quotient(const ValueSpan& left, const ValueSpan& right) {
  if (right.least <= 0) return {-kNoEnd, kNoEnd};
  const ValueSpan exact = span_around({left.least / right.least, left.least / right.most,
                                       left.most / right.least, left.most / right.most});
  return {std::floor(exact.least), exact.most};
}

ValueSpan span_of_power(const ValueSpan& base, const ValueSpan& exponent) {
  const long double most = std::pow(std::max(1.0L, largest_magnitude(base)), exponent.most);
  if (base.least < 1) return span_around({base.least < 0 ? -most : 0, most});
  return span_around({std::pow(base.least, exponent.least), most});
}

}  // namespace

ValueSpan ValueBounds::read(const spec::Field& field) {
  const spec::Variable& variable = spec_.variables[field.variable];
  ValueSpan span{variable.range.least ? of(*variable.range.least).least : -kNoEnd,
                 variable.range.most ? of(*variable.range.most).most : kNoEnd};
  if (!variable.meanings.empty()) {
    span = {real_of(std::ranges::min(variable.meanings)),
            real_of(std::ranges::max(variable.meanings))};
  }
  if (field.numbering) span = {0, of(field.numbering->count).most};
  return spans_[field.variable] = span;
}

ValueSpan ValueBounds::of(const spec::Expression& expression) const {
  if (expression.constant) return span_around({real_of(*expression.constant)});
  std::vector<ValueSpan> spans;
  for (const spec::Term& term : expression.terms) spans.push_back(of_term(term, spans));
  return spans.back();
}

ValueSpan ValueBounds::of_term(const spec::Term& term,
                               const std::vector<ValueSpan>& earlier) const {
  using enum spec::Operation;
  if (term.variable >= 0) return spans_[term.variable];
  const ValueSpan left = term.left < 0 ? ValueSpan() : earlier[term.left];
  const ValueSpan right = term.right < 0 ? ValueSpan() : earlier[term.right];
  switch (term.operation) {
    case Constant:
      return span_around({real_of(term.constant)});
    case Negate:
      return {-left.most, -left.least};
    case Add:
      return span_around({left.least + right.least, left.most + right.most});
    case Subtract:
      return span_around({left.least - right.most, left.most - right.least});
    case Multiply:
      return span_around({left.least * right.least, left.least * right.most,
                          left.most * right.least, left.most * right.most});
    case Divide:
      return span_of_quotient(left, right);
    case Remainder:
      return span_around({0, right.least, right.most});
    case Power:
      return span_of_power(left, right);
    case Min:
      return {std::min(left.least, right.least), std::min(left.most, right.most)};
    case Max:
      return {std::max(left.least, right.least), std::max(left.most, right.most)};
    case Abs:
    case Gcd:
      return {0, std::max(largest_magnitude(left), largest_magnitude(right))};
    case Factorial:
      return span_around({1, std::tgamma(std::max(1.0L, left.most) + 1)});
    default:
      return {0, 1};
  }
}

}  // namespace gavel
