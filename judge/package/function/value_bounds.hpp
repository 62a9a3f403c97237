#pragma once

#include <limits>
#include <vector>

#include "generators/spec/language/model.hpp"

namespace gavel {

/// No valid input has a value outside these ends. Not every value between them need occur.
struct ValueSpan {
  long double least = 0;
  long double most = 0;

  template <typename Integer>
  bool fits() const {
    return least >= std::numeric_limits<Integer>::min() &&
           most <= std::numeric_limits<Integer>::max();
  }
};

/// Works out how large the values of a spec can be, where bounds depend on earlier values.
class ValueBounds {
 public:
  explicit ValueBounds(const spec::Spec& spec) : spec_(spec), spans_(spec.variables.size()) {}

  /// The span of a field's value, or of its length if it is text. Call it in reading order.
  ValueSpan read(const spec::Field& field);
  ValueSpan of(const spec::Expression& expression) const;

 private:
  ValueSpan of_term(const spec::Term& term, const std::vector<ValueSpan>& earlier) const;

  const spec::Spec& spec_;
  std::vector<ValueSpan> spans_;  ///< By variable.
};

}  // namespace gavel
