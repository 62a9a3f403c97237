#pragma once

#include <functional>
#include <set>
#include <string>
#include <vector>

#include "judge/similarity/definitions.hpp"

namespace gavel::similarity {

using NameSet = std::set<std::string, std::less<>>;

/// A file of a program, with its definitions.
struct ParsedFile {
  TokenizedFile tokens;
  std::vector<Definition> definitions;
};

/// For each token of each file, whether it lies in a definition that running code never names.
/// `outside_names` are those that the starter code mentions, and may call. A program with no `main`
/// and no running script is a library, of which all is used.
std::vector<std::vector<bool>> find_unused_code(const std::vector<ParsedFile>& files,
                                                const NameSet& outside_names);

}  // namespace gavel::similarity
