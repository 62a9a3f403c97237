#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "checkers/compare.hpp"
#include "checkers/numbers.hpp"

// For the modes that look inside tokens: "Sum=5." has the pieces Sum, =, 5 and the full stop.
namespace gavel::check {

struct Piece {
  enum class Kind { Number, Word, Sign };

  Kind kind = Kind::Word;
  std::string_view text;
  std::size_t line = 1;
};

/// Each Chinese or Japanese character is a word of its own, and each sign is one character.
std::vector<Piece> pieces_of(std::string_view text);

/// Changes ASCII letters only.
std::string in_lower_case(std::string_view text);

/// Compares pieces under the options' rules for letter case and numbers.
class PieceComparison {
 public:
  explicit PieceComparison(const Options& options)
      : case_sensitive_(options.case_sensitive), tolerance_(options) {}

  bool agree(const Piece& answer, const Piece& output) const;
  std::optional<Difference> first_difference(const std::vector<Piece>& answer,
                                             const std::vector<Piece>& output) const;

 private:
  bool case_sensitive_;
  Tolerance tolerance_;
};

}  // namespace gavel::check
