#pragma once

#include <deque>
#include <memory>
#include <mutex>
#include <string>

#include "judge/contest/viewpoint.hpp"
#include "judge/server/http/message.hpp"

// The standings are the largest reply by far, so their JSON is written out directly.

namespace gavel {

/// The columns from `begin` up to `end`.
struct ColumnRange {
  std::size_t begin = 0;
  std::size_t end = 0;
};

/// The reply up to its rows. `extras` is further fields, each with a comma after it.
std::string standings_head(const Standings& standings, Board board, ColumnRange columns,
                           const std::string& extras = "");
/// `username` is for organisers, and otherwise empty.
void append_standings_row(std::string& text, const Standings& standings, const StandingsRow& row,
                          ColumnRange columns, const std::string& username = "");
inline constexpr const char* kStandingsTail = "]}\n";

/// Replies with whole standings. Those of a contest are written and packed once for each change,
/// however many ask. Larger ones are streamed. Safe to share between threads.
class WholeStandings {
 public:
  HttpResponse reply(const HttpRequest& request, const std::shared_ptr<const Standings>& standings,
                     Board board);

 private:
  struct Written {
    std::shared_ptr<const Standings> standings;
    Board board = Board::Public;
    Blob json;
    Blob packed;
  };

  std::mutex mutex_;
  std::deque<Written> latest_;
};

}  // namespace gavel
