#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "generators/spec/language/number.hpp"
#include "generators/spec/node.hpp"

namespace gavel::spec {

inline constexpr std::size_t kMaxExpressionLength = 1000;
inline constexpr int kMaxExpressionDepth = 32;

/// What expressions are worked out from.
struct Values {
  /// The latest value of each variable; of a string, its length.
  std::vector<Number> of;
  /// The values of the other round in a `pairs` or `against` condition.
  const std::vector<Number>* primed = nullptr;
  /// The rounds that an `against` condition will need, by `Repeat::kept_as`.
  std::map<int, std::vector<std::vector<Number>>> kept;
  /// Whether the latest graph has a path between two nodes.
  std::function<bool(Int, Int)> reaches;
  /// The literal that begins the latest line of a `one_of`.
  std::string_view chosen_line;
};

enum class Operation {
  Constant,
  Variable,
  Primed,
  Length,
  Negate,
  Add,
  Subtract,
  Multiply,
  Divide,
  Remainder,
  Power,
  Min,
  Max,
  Abs,
  Gcd,
  Factorial,
  // These and all below give 1 for true and 0 for false.
  Less,
  LessOrEqual,
  Greater,
  GreaterOrEqual,
  Equal,
  NotEqual,
  Reaches,
  Not,
  And,
  Or,
};

struct Term {
  Operation operation = Operation::Constant;
  int left = -1;  ///< An earlier term, or -1.
  int right = -1;
  int variable = -1;
  Number constant;
};

struct Expression {
  std::string text;
  Place place;
  std::vector<Term> terms;     ///< The last is the whole expression.
  std::vector<int> variables;  ///< Those that it uses, each once.
  std::optional<Number> constant;

  /// Throws SpecError on overflow or division by zero.
  Number value(const Values& values) const {
    return constant ? *constant : value_of(static_cast<int>(terms.size()) - 1, values);
  }
  Number value_of(int term, const Values& values) const;
  bool holds(const Values& values) const { return value(values).units != 0; }

  bool is_condition() const { return terms.back().operation >= Operation::Less; }
  bool uses(int variable) const;
  bool uses(Operation operation) const;
  /// The variable, if the expression is nothing else than it or its length; otherwise -1.
  int sole_variable() const { return terms.back().variable; }
};

/// Both ends are included, and either may be missing.
struct Range {
  std::string text;
  Place place;
  std::optional<Expression> least;
  std::optional<Expression> most;

  /// In units of 10^-`decimals`.
  Interval interval(const Values& values, int decimals = 0) const;
  std::vector<const Expression*> ends() const;
  bool uses(int variable) const;
  bool is_constant() const;
};

/// Gives the index of a name, or throws SpecError.
using NameLookup = std::function<int(const std::string& name, Place place)>;

/// These throw SpecError. A range is "a..b", "a..", "..b" or one value.
Expression parse_expression(std::string_view text, Place place, const NameLookup& lookup);
Range parse_range(std::string_view text, Place place, const NameLookup& lookup);

/// Whether the text could name a variable.
bool is_name(std::string_view text);
/// In quotes, cut short, and with all but printable ASCII escaped: for messages.
std::string in_quotes(std::string_view text);

}  // namespace gavel::spec
