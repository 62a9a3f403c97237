#pragma once

#include <map>
#include <vector>

#include "judge/testdata/plan/candidate_pool.hpp"

namespace gavel {

/// Picks candidates whose traits differ most from those of the candidates picked before. It counts
/// in whole numbers, so every machine picks the same.
class Selection {
 public:
  explicit Selection(std::vector<Candidate*> candidates);

  /// Counts the traits of one of the candidates as present, so that it is not picked.
  void count_as_picked(const Candidate* candidate);
  /// Picks up to `count` more candidates. The one that adds the most new traits comes first.
  std::vector<Candidate*> pick(std::size_t count);

 private:
  void take(std::size_t index);

  std::vector<Candidate*> candidates_;
  std::vector<bool> is_picked_;
  std::vector<std::vector<std::size_t>> traits_of_;  ///< Indices into the next two.
  std::vector<std::int64_t> weights_;
  std::vector<std::int64_t> times_picked_;
};

}  // namespace gavel
