#pragma once

#include <string>
#include <vector>

#include "judge/similarity/similarity.hpp"

namespace gavel {

/// A pair that the page shows.
struct ShownPair {
  std::string a;  ///< `Program::name`, as it was given.
  std::string b;
  int percent = 0;
  std::size_t equals = 0;  ///< How many other programs equal one of the two.
  std::string anchor;      ///< Its place in the page: "pair-1".
};

struct SimilarityReport {
  Similarity similarity;
  std::vector<ShownPair> top_pairs;  ///< The highest first.
  /// One HTML file that needs no other. It holds the programs' sources, so it is not for students.
  std::string page;
};

/// Compares the programs for one problem, on all cores. `Program::name` says whose each is. For a
/// problem, `starter` is `starter_code_of(problem)`.
SimilarityReport similarity_report(const std::string& title, const std::vector<Program>& programs,
                                   const std::vector<NamedBlob>& starter);

}  // namespace gavel
