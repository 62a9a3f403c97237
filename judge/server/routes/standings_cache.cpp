#include "judge/server/routes/standings_cache.hpp"

#include <iterator>

#include <boost/json/serialize.hpp>
#include <fmt/compile.h>

#include "judge/server/http/message.hpp"

// The largest reply by far, and rebuilt at every verdict, so it is written out directly.

namespace gavel {
namespace {

std::string quoted_json(const std::string& text) {
  return boost::json::serialize(boost::json::string_view(text));
}

void append_cell(std::string& text, const StandingsCell& cell) {
  if (cell.tries == 0 && cell.pending == 0) {
    text += "null";
    return;
  }
  text += fmt::format(
      FMT_COMPILE(R"({{"tries":{},"pending":{},"solved":{},"first":{},"minute":{},"score":{}}})"),
      cell.tries, cell.pending, cell.solved, cell.first,
      cell.minute ? std::to_string(*cell.minute) : "null", cell.score);
}

void append_row(std::string& text, const StandingsRow& row, const std::string& name) {
  text += fmt::format(
      R"({{"rank":{},"id":"{}","name":{},"virtual":{},"solved":{},"penalty":{},"score":{},"cells":[)",
      row.rank, row.team_id, quoted_json(name), row.is_virtual, row.solved, row.penalty, row.score);
  for (const StandingsCell& cell : row.cells) {
    if (text.back() != '[') text += ',';
    append_cell(text, cell);
  }
  text += "]}";
}

std::shared_ptr<const RenderedStandings> render_standings(const Viewpoint& view,
                                                          const Contest& contest, Board board) {
  const Standings standings = view.standings(contest, board);
  const char* name = board == Board::Public ? "public" : board == Board::Jury ? "jury" : "virtual";
  std::string text =
      fmt::format(R"({{"view":"{}","frozen":{},"problems":[)", name, standings.frozen);
  for (const ContestProblem& problem : view.problems(contest)) {
    if (text.back() != '[') text += ',';
    text += quoted_json(problem.label);
  }
  text += R"(],"rows":[)";
  std::vector<int> solved_by(view.problems(contest).size());
  for (const StandingsRow& row : standings.rows) {
    if (text.back() != '[') text += ',';
    append_row(text, row, view.team(row.team_id).name);
    for (std::size_t i = 0; i < row.cells.size(); ++i) solved_by[i] += row.cells[i].solved ? 1 : 0;
  }
  text += "]}\n";
  const Blob packed = Blob::of_text(gzipped(text));
  return std::make_shared<const RenderedStandings>(
      RenderedStandings{Blob::of_text(std::move(text)), packed, std::move(solved_by)});
}

}  // namespace

std::shared_ptr<const RenderedStandings> StandingsCache::get(const Viewpoint& view,
                                                             const Contest& contest, Board board) {
  if (board == Board::Virtual) return render_standings(view, contest, board);
  if (board == Board::Jury) view.require_organiser();
  const bool frozen = is_frozen(contest, view.now());
  const std::lock_guard guard(mutex_);
  Entry& entry = entries_[{contest.id, board, !view.problems(contest).empty()}];
  if (!entry.rendered || entry.revision != contest.revision || entry.frozen != frozen) {
    entry = {contest.revision, frozen, render_standings(view, contest, board)};
  }
  return entry.rendered;
}

}  // namespace gavel
