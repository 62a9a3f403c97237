#pragma once

#include <vector>

#include "judge/similarity/tokenized_file.hpp"

namespace gavel::similarity {

/// A function, prototype, class or macro. The numbers are indices of tokens.
struct Definition {
  std::size_t name = 0;
  std::size_t begin = 0;
  std::size_t end = 0;  ///< One past its last token.
};

/// In the order of `begin`. It goes by the look of the tokens, and passes over what is unclear.
std::vector<Definition> find_definitions(const TokenizedFile& file);

}  // namespace gavel::similarity
