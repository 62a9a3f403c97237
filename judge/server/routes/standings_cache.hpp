#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <tuple>
#include <vector>

#include "judge/contest/viewpoint.hpp"

namespace gavel {

/// Standings as the pages get them.
struct RenderedStandings {
  Blob json;
  Blob packed;
  std::vector<int> solved_by;  ///< For each problem.
};

/// Renders a board once for each change, however many ask for it. Safe to share between threads.
class StandingsCache {
 public:
  /// Throws a Refusal if the board is not for the viewer.
  std::shared_ptr<const RenderedStandings> get(const Viewpoint& view, const Contest& contest,
                                               Board board);

 private:
  /// The contest, the board, and whether the problems show.
  using Key = std::tuple<std::string, Board, bool>;
  struct Entry {
    std::uint64_t revision = 0;
    bool frozen = false;
    std::shared_ptr<const RenderedStandings> rendered;
  };

  std::mutex mutex_;
  std::map<Key, Entry> entries_;
};

}  // namespace gavel
