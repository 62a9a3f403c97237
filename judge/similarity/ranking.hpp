#pragma once

#include <optional>
#include <span>
#include <vector>

#include "judge/similarity/code.hpp"
#include "judge/similarity/feature_index.hpp"
#include "judge/similarity/similarity.hpp"

namespace gavel::similarity {

/// How many tokens in a row make one feature.
inline constexpr std::size_t kRunLength = 8;

/// The features of all programs of a class, from which each pair's score follows.
class Ranking {
 public:
  Ranking(const std::vector<Program>& programs, const CodeReader& reader, int jobs);

  /// Fills in `pairs` and `usual_score`.
  void rank(Similarity& similarity) const;

  const std::vector<ComparedProgram>& programs() const { return programs_; }
  /// At most how many programs have all these tokens in a row. 0 if that is not known.
  std::size_t holders_of_passage(std::span<const CodeToken> tokens) const;
  std::size_t holders_of_spelling(const CodeToken& token) const;

 private:
  std::vector<SimilarPair> pairs_after(std::size_t program) const;

  int jobs_;
  std::vector<ComparedProgram> programs_;
  std::vector<std::size_t> group_sizes_;  ///< By `ComparedProgram::same_as`.
  std::optional<FeatureIndex> runs_;
  std::optional<FeatureIndex> words_;      ///< Single tokens, with all chosen names alike.
  std::optional<FeatureIndex> spellings_;  ///< Single tokens as they are written.
};

}  // namespace gavel::similarity
