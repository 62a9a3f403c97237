#include "generators/spec/text/latex.hpp"

#include <map>

namespace gavel::spec {
namespace {

struct Infix {
  std::string symbol;
  int binding = 0;  ///< Higher binds tighter.
};

constexpr int kTightest = 9;

Infix infix_of(Operation operation) {
  static const std::map<Operation, Infix> infixes = {{Operation::Or, {"\\text{ or }", 1}},
                                                     {Operation::And, {"\\text{ and }", 2}},
                                                     {Operation::Not, {"", 3}},
                                                     {Operation::Less, {"<", 4}},
                                                     {Operation::LessOrEqual, {"\\le", 4}},
                                                     {Operation::Greater, {">", 4}},
                                                     {Operation::GreaterOrEqual, {"\\ge", 4}},
                                                     {Operation::Equal, {"=", 4}},
                                                     {Operation::NotEqual, {"\\ne", 4}},
                                                     {Operation::Add, {"+", 5}},
                                                     {Operation::Subtract, {"-", 5}},
                                                     {Operation::Multiply, {"\\cdot", 6}},
                                                     {Operation::Remainder, {"\\bmod", 6}},
                                                     {Operation::Negate, {"", 6}},
                                                     {Operation::Power, {"", 8}},
                                                     {Operation::Factorial, {"", 8}}};
  const auto found = infixes.find(operation);
  return found == infixes.end() ? Infix{"", kTightest} : found->second;
}

/// Long integers get thin spaces, and powers of ten an exponent.
std::string constant_text(const Number& number) {
  std::string digits = to_string(number);
  if (number.decimals > 0 || digits.size() <= 4) return digits;
  if (digits.find_last_not_of('0') == 0) {
    const std::string power = "10^{" + std::to_string(digits.size() - 1) + "}";
    return digits[0] == '1' ? power : digits.substr(0, 1) + " \\cdot " + power;
  }
  for (std::size_t place = digits.size(); place > 3;) digits.insert(place -= 3, "\\,");
  return digits;
}

std::string word_text(const std::string& word) {
  if (word.size() == 1 && word != "_") return word;
  std::string escaped;
  for (const char symbol : word) escaped += symbol == '_' ? "\\_" : std::string(1, symbol);
  return "\\mathit{" + escaped + "}";
}

}  // namespace

Latex::Latex(const Spec& spec) : spec_(spec), is_array_(spec.variables.size()) {
  for_each_item(spec.items, [&](const Item& item) {
    if (item.as<Line>() == nullptr) return;
    for (const Field& field : item.as<Line>()->fields) {
      if (field.size) is_array_[field.variable] = true;
    }
  });
}

std::string Latex::name(int variable) const {
  const std::string& word = spec_.variables[variable].name;
  const std::size_t digits = word.find_last_not_of("0123456789") + 1;
  if (word.size() == 3 && word[1] == '_' && word[0] != '_' && word[2] != '_') {
    return word.substr(0, 1) + "_{" + word[2] + "}";
  }
  if (digits == word.size()) return word_text(word);
  return word_text(word.substr(0, digits)) + "_{" + word.substr(digits) + "}";
}

std::string Latex::subject(int variable) const {
  std::string text = name(variable);
  if (is_array_[variable]) text = (text.find("_{") == text.npos ? text : "{" + text + "}") + "_{i}";
  return spec_.variables[variable].kind == Variable::Kind::String ? "|" + text + "|" : text;
}

std::string Latex::of(const Expression& expression) const {
  return term(expression, static_cast<int>(expression.terms.size()) - 1, 0);
}

std::string Latex::bounded(const std::string& subject, const Range& range) const {
  if (!range.most) return subject + " \\ge " + of(*range.least);
  if (!range.least) return subject + " \\le " + of(*range.most);
  if (range.least->text == range.most->text) return subject + " = " + of(*range.least);
  return of(*range.least) + " \\le " + subject + " \\le " + of(*range.most);
}

std::string Latex::term(const Expression& expression, int index, int least_binding) const {
  const Term& here = expression.terms[index];
  const std::string text = bare_term(expression, here);
  const bool has_exponent = here.operation == Operation::Constant && text.ends_with('}');
  const int binding = has_exponent ? 6 : infix_of(here.operation).binding;
  return binding < least_binding ? "(" + text + ")" : text;
}

std::string Latex::bare_term(const Expression& expression, const Term& here) const {
  const auto left = [&](int binding = 0) { return term(expression, here.left, binding); };
  const auto right = [&](int binding = 0) { return term(expression, here.right, binding); };
  switch (here.operation) {
    case Operation::Constant:
      return constant_text(here.constant);
    case Operation::Variable:
      return name(here.variable);
    case Operation::Primed:
      return name(here.variable) + "'";
    case Operation::Length:
      return "|" + name(here.variable) + "|";
    case Operation::Negate:
      return "-" + left(6);
    case Operation::Not:
      return "\\text{not } " + left(kTightest);
    case Operation::Divide:
      return "\\lfloor " + left(6) + " / " + right(7) + " \\rfloor";
    case Operation::Power:
      return left(kTightest) + "^{" + right() + "}";
    case Operation::Factorial:
      return left(kTightest) + "!";
    case Operation::Abs:
      return "|" + left() + "|";
    case Operation::Min:
      return "\\min(" + left() + ", " + right() + ")";
    case Operation::Max:
      return "\\max(" + left() + ", " + right() + ")";
    case Operation::Gcd:
      return "\\gcd(" + left() + ", " + right() + ")";
    case Operation::Reaches:
      return right() + "\\text{ can be reached from }" + left();
    default: {
      const Infix infix = infix_of(here.operation);
      return left(infix.binding) + " " + infix.symbol + " " + right(infix.binding + 1);
    }
  }
}

}  // namespace gavel::spec
