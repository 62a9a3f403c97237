#pragma once

#include <string>
#include <vector>

#include "generators/spec/language/model.hpp"

namespace gavel::spec {

/// Writes a spec's names and expressions as LaTeX, without the dollar signs.
class Latex {
 public:
  explicit Latex(const Spec& spec);

  /// "n", "x_{1}", "\mathit{cost}".
  std::string name(int variable) const;
  /// As bounds speak of it: "a_{i}" for an array, "|s|" for a string.
  std::string subject(int variable) const;
  std::string of(const Expression& expression) const;
  /// "1 \le n \le 10^{5}".
  std::string bounded(const std::string& subject, const Range& range) const;

 private:
  std::string term(const Expression& expression, int index, int least_binding) const;
  std::string bare_term(const Expression& expression, const Term& here) const;

  const Spec& spec_;
  std::vector<bool> is_array_;
};

}  // namespace gavel::spec
