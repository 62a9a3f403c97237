#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "judge/authoring/harden/mutations.hpp"

namespace gavel {

/// The environment variable whose number tells a combined program which mutant to be.
inline constexpr std::string_view kMutantVariable = "GAVEL_MUTANT";

/// Puts many mutants of one C or C++ source into one program, because compiling a mutant costs a
/// hundred times what killing it does. A mutated copy of a statement goes before the original:
///
///     if (gavel_mutant == 17) { best = min(best, score); } else best = max(best, score);
///
/// A declaration is copied together with the rest of its block.
class MutantCombiner {
 public:
  /// The source must outlive it.
  explicit MutantCombiner(std::string_view source);

  /// False for a mutation outside the statements of a function, such as a global array's size.
  bool can_hold(const Mutation& mutation) const { return statement_around(mutation) != nullptr; }

  /// The mutations, by their numbers, must be ones that it can hold. Under any other number the
  /// program behaves as the source does.
  std::string combine(const std::map<std::size_t, Mutation>& mutations) const;

  /// Offsets into the source.
  struct Statement {
    std::size_t begin = 0;
    std::size_t end = 0;
    std::size_t scope_end = 0;  ///< If it may declare something: its block's closing brace.
  };

 private:
  const Statement* statement_around(const Mutation& mutation) const;

  std::string_view source_;
  std::vector<Statement> statements_;  ///< Each comes after those inside it.
};

/// The numbers of the mutants that a compiler's errors about a combined program point to.
std::set<std::size_t> blamed_mutants(std::string_view log);

}  // namespace gavel
