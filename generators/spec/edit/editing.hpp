#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "generators/mazes.hpp"
#include "generators/spec/check/document.hpp"

// A document is an input that was read into a tree of values (check/document.hpp). An edit changes
// one thing in a document and need not keep it valid: `finish` corrects sizes and bounds
// afterwards, and then validates the result.

namespace gavel::spec {

/// Refers to a part by the block that holds it, so that its neighbours can be reached too.
struct PartRef {
  Block* block = nullptr;
  std::size_t index = 0;

  Part& part() const { return (*block)[index]; }
};

/// All parts, in reading order. An index into this names the same part in a copy of the document.
std::vector<PartRef> parts_of(Block& document);

/// Calls `visit` for the values of each field that has a variable.
void for_each_field(Block& document,
                    const std::function<void(const Field&, std::vector<Value>&)>& visit);

/// Moves values into their bounds, cuts or pads all that has a size, and writes the input. Nothing
/// if it is still not valid.
std::optional<std::string> finish(const Spec& spec, int group, Block& document);

/// A document like `model`, of a spec with test cases, that holds these cases.
Block with_cases(const Spec& spec, const Block& model, std::vector<Block> cases);

/// Says which of the things that a size counts are to be removed.
struct Drop {
  std::size_t field = 0;  ///< The size's place in its line.
  std::size_t begin = 0;  ///< The positions to remove, from 0.
  std::size_t end = 0;
  /// Chooses another way to repair the input after the removal. A node's edges are removed and not
  /// given to a neighbour, indices keep their values, and every special cell moves to a neighbour,
  /// needed or not.
  bool alternative_repair = false;
};

/// Lowers a size, and removes those positions from everything that it counts: elements, rounds,
/// rows, columns, letters and nodes. Labels and indices beyond them move down.
void drop(const Spec& spec, const PartRef& ref, const Drop& what);

/// One random change, to one part or to all parts of its item.
void edit_at_random(const Spec& spec, gen::Random& random, Block& document);

/// Edits a fresh copy of the input up to `tries` times, and returns the first result that is valid
/// and differs from the input. `edit` returns false to give up one try.
std::optional<std::string> first_valid_edit(const Spec& spec, int group, const std::string& input,
                                            int tries, const std::function<bool(Block&)>& edit);

// Grids.

/// Neither plain floor nor wall.
bool is_special(const Grid& grid, char symbol);
void drop_rows(const Grid& grid, gen::Maze& rows, const Drop& what);
void drop_columns(const Grid& grid, gen::Maze& rows, const Drop& what);
void drop_letters(const Grid& grid, gen::Maze& rows, const Drop& what);
/// Gives the grid its size, and adds or removes symbols until their counts are right.
void mend_grid(const Grid& grid, gen::Maze& rows, const Values& values);

/// Removes begin..end-1, as far as they exist.
template <typename Container>
void erase_range(Container& items, std::size_t begin, std::size_t end) {
  end = std::min(end, items.size());
  if (begin < end) items.erase(items.begin() + begin, items.begin() + end);
}

}  // namespace gavel::spec
