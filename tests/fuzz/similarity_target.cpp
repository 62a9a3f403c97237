#include "judge/similarity/similarity.hpp"
#include "tests/fuzz/targets.hpp"

namespace gavel::fuzz {
namespace {

/// Two sources, parted by a form feed, which are compared as each of several languages.
void fuzz_similarity(std::string_view bytes) {
  const auto [first, second] = cut_at(bytes, '\f');
  for (const char* name : {"a.cpp", "a.py", "a.java", "a.js", "a.rs", "a.pas"}) {
    const Similarity found = compare_programs({{"a", {{name, Blob::of_text(std::string(first))}}},
                                               {"b", {{name, Blob::of_text(std::string(second))}}}},
                                              {}, 1);
    for (const SimilarPair& pair : found.pairs) {
      require(pair.score >= 0 && pair.score <= 1, "a score lies between 0 and 1");
    }
  }
}

const Target kSimilarityTarget("similarity", fuzz_similarity);

}  // namespace
}  // namespace gavel::fuzz
