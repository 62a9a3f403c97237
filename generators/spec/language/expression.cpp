#include "generators/spec/language/expression.hpp"

#include <stdexcept>
#include <utility>

namespace gavel::spec {
namespace {

Number truth(bool holds) { return {holds ? 1 : 0}; }

Number common_divisor(const Number& left, const Number& right) {
  Int larger = magnitude(left.floor());
  for (Int smaller = magnitude(right.floor()); smaller != 0;) {
    larger = std::exchange(smaller, larger % smaller);
  }
  return {larger};
}

Number factorial(const Number& number) {
  Number product{1};
  for (Int factor = 2; factor <= number.floor(); ++factor) product = product * Number{factor};
  return product;
}

Number remainder_of(const Number& left, const Number& right) {
  return left - Number{(left / right).floor()} * right;
}

Number combine(Operation operation, const Number& left, const Number& right) {
  switch (operation) {
    case Operation::Negate:
      return Number{} - left;
    case Operation::Add:
      return left + right;
    case Operation::Subtract:
      return left - right;
    case Operation::Multiply:
      return left * right;
    case Operation::Divide:
      return left / right;
    case Operation::Remainder:
      return remainder_of(left, right);
    case Operation::Power:
      return power(left, right);
    case Operation::Min:
      return std::min(left, right);
    case Operation::Max:
      return std::max(left, right);
    case Operation::Abs:
      return {magnitude(left.units), left.decimals};
    case Operation::Gcd:
      return common_divisor(left, right);
    case Operation::Factorial:
      return factorial(left);
    case Operation::Less:
      return truth(left < right);
    case Operation::LessOrEqual:
      return truth(left <= right);
    case Operation::Greater:
      return truth(left > right);
    case Operation::GreaterOrEqual:
      return truth(left >= right);
    case Operation::Equal:
      return truth(left == right);
    case Operation::NotEqual:
      return truth(left != right);
    case Operation::Not:
      return truth(left.units == 0);
    // The left side of "and" and "or" has not settled the matter.
    default:
      return right;
  }
}

}  // namespace

Number Expression::value_of(int term, const Values& values) const {
  const Term& here = terms[term];
  if (here.operation == Operation::Constant) return here.constant;
  if (here.operation == Operation::Primed) return (*values.primed)[here.variable];
  if (here.variable >= 0) return values.of[here.variable];

  const Number left = value_of(here.left, values);
  if (here.operation == (left.units == 0 ? Operation::And : Operation::Or)) return left;
  const Number right = here.right < 0 ? Number{} : value_of(here.right, values);
  if (here.operation == Operation::Reaches) {
    return truth(values.reaches(left.floor(), right.floor()));
  }
  try {
    return combine(here.operation, left, right);
  } catch (const std::range_error& error) {
    throw SpecError(place, "cannot work out " + in_quotes(text) + ": " + error.what(),
                    "Rewrite the expression. For huge integers, declare {digits: 1..1000}.");
  }
}

bool Expression::uses(int variable) const {
  return std::find(variables.begin(), variables.end(), variable) != variables.end();
}

bool Expression::uses(Operation operation) const {
  return std::any_of(terms.begin(), terms.end(),
                     [&](const Term& term) { return term.operation == operation; });
}

Interval Range::interval(const Values& values, int decimals) const {
  return {least ? least->value(values).ceiling(decimals) : -kEndless,
          most ? most->value(values).floor(decimals) : kEndless};
}

std::vector<const Expression*> Range::ends() const {
  std::vector<const Expression*> found;
  if (least) found.push_back(&*least);
  if (most) found.push_back(&*most);
  return found;
}

bool Range::uses(int variable) const {
  return (least && least->uses(variable)) || (most && most->uses(variable));
}

bool Range::is_constant() const { return (!least || least->constant) && (!most || most->constant); }

std::string in_quotes(std::string_view text) {
  constexpr std::size_t kLongest = 60;
  constexpr std::string_view kHex = "0123456789abcdef";
  std::string shown = "\"";
  for (const char symbol : text.substr(0, kLongest)) {
    const auto byte = static_cast<unsigned char>(symbol);
    if (byte >= ' ' && byte <= '~') {
      shown += symbol;
    } else {
      shown += {'\\', 'x', kHex[byte / 16], kHex[byte % 16]};
    }
  }
  return shown + (text.size() > kLongest ? "...\"" : "\"");
}

}  // namespace gavel::spec
