#pragma once

#include <compare>
#include <functional>
#include <vector>

#include "generators/spec/edit/editing.hpp"

namespace gavel::spec {

/// How hard an input is for a person to read. The members are compared in this order.
struct Complexity {
  std::size_t cases = 1;
  std::size_t cells = 0;
  std::size_t values = 0;  ///< With lines, and the characters of strings.
  std::size_t marks = 0;   ///< Cells that are not plain floor.
  std::size_t bytes = 0;
  Int magnitude = 0;  ///< Of numbers, and of characters' places in their alphabets.

  auto operator<=>(const Complexity& other) const = default;
  std::size_t weight() const { return cells + values; }
};

Complexity complexity_of(const Spec& spec, Block& document, std::size_t bytes);

/// Changes a copy of the document that it was listed for.
using Edit = std::function<void(Block&)>;

/// Where a single value, or an element of an array, stands.
struct Address {
  std::size_t part_index = 0;
  std::size_t field = 0;
  std::size_t element = 0;

  Value& in(Block& document) const {
    return parts_of(document)[part_index].part().fields[field][element];
  }
};

// Each of these lists edits that may make a document simpler, the largest change first.

/// Removes one of `pieces` equal pieces of each size, string and open repeat; with `cases_only`, of
/// the test cases. Empty once the pieces are smaller than any element.
std::vector<Edit> drop_edits(const Spec& spec, Block& document, std::size_t pieces,
                             bool cases_only);
/// Changes all values of a variable, or all cells of a kind.
std::vector<Edit> sweeping_edits(const Spec& spec, Block& document);
/// Changes one value, character or cell.
std::vector<Edit> single_edits(const Spec& spec, Block& document);
/// Makes two changes that may only work together, such as a shorter maze and a lower time limit.
std::vector<Edit> coupled_edits(const Spec& spec, Block& document);

}  // namespace gavel::spec
