#include <array>
#include <initializer_list>
#include <stdexcept>

#include "generators/spec/language/expression.hpp"

namespace gavel::spec {
namespace {

bool is_digit(char symbol) { return symbol >= '0' && symbol <= '9'; }
bool starts_name(char symbol) {
  return (symbol >= 'a' && symbol <= 'z') || (symbol >= 'A' && symbol <= 'Z') || symbol == '_';
}
bool continues_name(char symbol) { return starts_name(symbol) || is_digit(symbol); }

Place moved(Place place, std::size_t columns) {
  if (place.column > 0) place.column += static_cast<int>(columns);
  return place;
}

struct Spelling {
  std::string_view text;
  Operation operation;
  int arguments = 2;
};

constexpr std::array<Spelling, 6> kFunctions = {{{"min", Operation::Min},
                                                 {"max", Operation::Max},
                                                 {"gcd", Operation::Gcd},
                                                 {"reaches", Operation::Reaches},
                                                 {"abs", Operation::Abs, 1},
                                                 {"factorial", Operation::Factorial, 1}}};

/// Recursive descent, from the loosest operator to the tightest. Each step returns its term.
class ExpressionParser {
 public:
  ExpressionParser(std::string_view text, Place place, const NameLookup& lookup)
      : text_(text), lookup_(lookup) {
    result_.text = text;
    result_.place = place;
  }

  Expression parse() {
    either();
    if (peek() == ',') fail("unexpected comma", "Write numbers without commas: 100000 or 10^5.");
    if (at_ < text_.size()) unexpected("an operator");
    if (result_.variables.empty() && !result_.uses(Operation::Reaches)) {
      result_.constant = result_.value({});
    }
    return std::move(result_);
  }

 private:
  [[noreturn]] void fail(const std::string& message, std::string remedy) const {
    throw SpecError(moved(result_.place, at_), message + " in " + in_quotes(text_),
                    std::move(remedy));
  }

  [[noreturn]] void unexpected(const std::string& wanted) const {
    if (at_ == text_.size() && depth_ > 0) {
      fail("a bracket is not closed",
           "Inside {...} or [...], YAML ends a value at a comma: put the value in quotes.");
    }
    const std::string found = at_ < text_.size() ? in_quotes(text_.substr(at_)) : "the end";
    fail("expected " + wanted + " but found " + found,
         "Use ASCII numbers, variables, + - * / % ^ and comparisons, as in 1..2*10^5 or a <= b.");
  }

  char peek() {
    while (at_ < text_.size() && (text_[at_] == ' ' || text_[at_] == '\t')) ++at_;
    return next_char();
  }
  char next_char(std::size_t ahead = 0) const {
    return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0';
  }

  bool take(std::string_view word) {
    peek();
    if (!text_.substr(at_).starts_with(word)) return false;
    if (starts_name(word[0]) && continues_name(next_char(word.size()))) return false;
    at_ += word.size();
    return true;
  }

  std::optional<Operation> take_one_of(std::initializer_list<Spelling> spellings) {
    for (const Spelling& spelling : spellings) {
      if (take(spelling.text)) return spelling.operation;
    }
    return std::nullopt;
  }

  int add(const Term& term) {
    result_.terms.push_back(term);
    return static_cast<int>(result_.terms.size()) - 1;
  }

  int chain(int (ExpressionParser::*operand)(), std::initializer_list<Spelling> spellings) {
    int left = (this->*operand)();
    while (const auto operation = take_one_of(spellings)) {
      left = add({*operation, left, (this->*operand)()});
    }
    return left;
  }

  int either() {
    return chain(&ExpressionParser::both, {{"or", Operation::Or}, {"||", Operation::Or}});
  }
  int both() {
    return chain(&ExpressionParser::negation, {{"and", Operation::And}, {"&&", Operation::And}});
  }
  int negation() { return take("not") ? add({Operation::Not, negation()}) : comparison(); }

  /// "a < b <= c" means "a < b and b <= c".
  int comparison() {
    int left = sum();
    int whole = -1;
    while (const auto operation = take_one_of({{"<=", Operation::LessOrEqual},
                                               {">=", Operation::GreaterOrEqual},
                                               {"==", Operation::Equal},
                                               {"!=", Operation::NotEqual},
                                               {"<", Operation::Less},
                                               {">", Operation::Greater},
                                               {"=", Operation::Equal}})) {
      const int right = sum();
      // The middle term is worked out twice, so nesting would double the work at each level.
      if (whole >= 0 && depth_ > 1) fail("a chain of comparisons lies too deep", "Use \"and\".");
      const int link = add({*operation, left, right});
      whole = whole < 0 ? link : add({Operation::And, whole, link});
      left = right;
    }
    return whole < 0 ? left : whole;
  }

  int sum() {
    return chain(&ExpressionParser::product, {{"+", Operation::Add}, {"-", Operation::Subtract}});
  }
  int product() {
    return chain(
        &ExpressionParser::signed_power,
        {{"*", Operation::Multiply}, {"/", Operation::Divide}, {"%", Operation::Remainder}});
  }
  int signed_power() {
    if (take("-")) return add({Operation::Negate, signed_power()});
    const int base = atom();
    return take("^") || take("**") ? add({Operation::Power, base, signed_power()}) : base;
  }

  void open_bracket() {
    if (++depth_ > kMaxExpressionDepth) {
      fail("more than " + std::to_string(kMaxExpressionDepth) + " brackets are open",
           "Simplify the expression.");
    }
  }
  void close_bracket() {
    if (!take(")")) unexpected("\")\"");
    --depth_;
  }

  int atom() {
    if (take("(")) {
      open_bracket();
      const int inner = either();
      close_bracket();
      return inner;
    }
    if (is_digit(peek())) return add({.constant = number()});
    const std::size_t start = at_;
    const std::string word = name();
    if (take("(")) return call(word);
    return variable(take("'") ? Operation::Primed : Operation::Variable, word, start);
  }

  std::string name() {
    if (!starts_name(peek())) unexpected("a number or a variable");
    std::string word;
    while (continues_name(next_char())) word += text_[at_++];
    return word;
  }

  int variable(Operation operation, const std::string& word, std::size_t start) {
    const int index = lookup_(word, moved(result_.place, start));
    if (!result_.uses(index)) result_.variables.push_back(index);
    return add({.operation = operation, .variable = index});
  }

  int call(const std::string& word) {
    open_bracket();
    const auto* function = std::find_if(kFunctions.begin(), kFunctions.end(),
                                        [&](const Spelling& known) { return known.text == word; });
    int term = -1;
    if (word == "len") {
      const std::size_t start = at_;
      term = variable(Operation::Length, name(), start);
    } else if (function == kFunctions.end()) {
      fail("unknown function " + in_quotes(word),
           "The functions are min, max, abs, gcd, factorial, len and reaches. Multiply with *.");
    } else if (function->arguments == 1) {
      term = add({function->operation, sum()});
    } else {
      term = sum();
      if (peek() != ',') unexpected("a second argument");
      while (take(",")) term = add({function->operation, term, sum()});
    }
    close_bracket();
    return term;
  }

  /// Appends digits to `number`, and says how many there were.
  int digits(Number& number) {
    int count = 0;
    for (; is_digit(next_char()); ++count) {
      number = number * Number{10} + Number{text_[at_++] - '0'};
      if (next_char() == '_' && is_digit(next_char(1))) ++at_;
    }
    return count;
  }

  Number number() try {
    Number value;
    digits(value);
    if (next_char() == '.' && is_digit(next_char(1))) {
      ++at_;
      const int decimals = digits(value);
      value = value * power({10}, {-decimals});
    }
    const std::size_t sign = next_char(1) == '-' || next_char(1) == '+' ? 1 : 0;
    if ((next_char() == 'e' || next_char() == 'E') && is_digit(next_char(1 + sign))) {
      const bool negative = next_char(1) == '-';
      at_ += 1 + sign;
      Number exponent;
      digits(exponent);
      value = value * power({10}, {negative ? -exponent.units : exponent.units});
      return with_fewest_decimals(value);
    }
    return value;
  } catch (const std::range_error&) {
    fail("a number has more than " + std::to_string(kMaxDigits) + " digits",
         "For huge integers, declare {digits: 1..1000}.");
  }

  std::string_view text_;
  const NameLookup& lookup_;
  Expression result_;
  std::size_t at_ = 0;
  int depth_ = 0;
};

std::optional<Expression> parse_end(std::string_view text, Place place, const NameLookup& lookup) {
  if (text.find_first_not_of(' ') == std::string_view::npos) return std::nullopt;
  Expression end = parse_expression(text, place, lookup);
  if (end.is_condition()) {
    throw SpecError(place, in_quotes(text) + " is a condition, not a range",
                    "Write a range as 1..100, and conditions under \"require\".");
  }
  return end;
}

}  // namespace

bool is_name(std::string_view text) {
  return !text.empty() && starts_name(text[0]) &&
         std::all_of(text.begin(), text.end(), continues_name);
}

Expression parse_expression(std::string_view text, Place place, const NameLookup& lookup) {
  if (text.size() > kMaxExpressionLength) {
    throw SpecError(
        place, "an expression is longer than " + std::to_string(kMaxExpressionLength) + " bytes",
        "Split it into several conditions.");
  }
  const std::size_t start = std::min(text.find_first_not_of(" \t\n"), text.size());
  text.remove_prefix(start);
  text = text.substr(0, text.find_last_not_of(" \t\n") + 1);
  return ExpressionParser(text, moved(place, start), lookup).parse();
}

Range parse_range(std::string_view text, Place place, const NameLookup& lookup) {
  const std::size_t dots = text.find("..");
  Range range{std::string(text), place, parse_end(text.substr(0, dots), place, lookup)};
  range.most = dots == std::string_view::npos
                   ? range.least
                   : parse_end(text.substr(dots + 2), moved(place, dots + 2), lookup);
  const bool dashed = dots == std::string_view::npos && range.least && range.least->constant &&
                      range.least->terms.back().operation == Operation::Subtract &&
                      range.least->constant->units <= 0;
  if (dashed || (!range.least && !range.most)) {
    throw SpecError(place, in_quotes(text) + " is not a range", "Write a range as 1..100.");
  }
  if (range.is_constant() && range.least && range.most &&
      *range.least->constant > *range.most->constant) {
    throw SpecError(place, "the range " + in_quotes(text) + " is empty",
                    "Put the lower bound first.");
  }
  return range;
}

}  // namespace gavel::spec
