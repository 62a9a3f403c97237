// What a viewer sees of a contest. Who they are to it is in roles.cpp, and what they may do in
// permissions.cpp.

#include "judge/contest/viewpoint.hpp"

#include <algorithm>

#include "judge/contest/refusals.hpp"
#include "judge/contest/withheld_standings.hpp"

namespace gavel {

std::vector<const Contest*> Viewpoint::contests() const {
  std::vector<const Contest*> seen;
  for (const auto& [id, each] : records_.contests) {
    if (sees(each)) seen.push_back(&each);
  }
  return seen;
}

const Contest& Viewpoint::contest(const std::string& id) const {
  const auto found = records_.contests.find(id);
  if (found != records_.contests.end() && sees(found->second)) return found->second;
  if (!exams_.empty()) {
    throw Refusal(Because::Forbidden, "closed_during_exam",
                  "The rest of the site is closed while you sit an exam.");
  }
  throw Refusal(Because::Unknown, "no_such_contest", "There is no such contest.");
}

ContestPhase Viewpoint::phase(const Contest& contest) const {
  return phase_with(contest, extension_of(contest, own_team(contest)), now_);
}

const Participant* Viewpoint::participant(const Contest& contest) const {
  const auto found = contest.participants.find(own_team(contest));
  return found == contest.participants.end() ? nullptr : &found->second;
}

StandingsShown Viewpoint::standings_shown(const Contest& contest) const {
  return manages(contest) ? StandingsShown::Named : contest.standings;
}

std::vector<const Team*> Viewpoint::teams(const Contest& contest) const {
  const bool named = standings_shown(contest) == StandingsShown::Named;
  std::vector<const Team*> joined;
  for (const auto& [id, each] : contest.participants) {
    if (each.is_shown() && (named || id == own_team(contest))) joined.push_back(&team(id));
  }
  return joined;
}

std::span<const ContestProblem> Viewpoint::problems(const Contest& contest) const {
  if (manages(contest)) return contest.problems;
  if (!sees(contest) || phase_of(contest, now_) == ContestPhase::Scheduled) return {};
  if (contest.is_exam() && is_under_way(contest, now_) && !may_read_exam(contest)) return {};
  return contest.problems;
}

const ContestProblem& Viewpoint::problem_by_label(const Contest& contest,
                                                  std::string_view label) const {
  for (const ContestProblem& each : problems(contest)) {
    if (each.label == label) return each;
  }
  throw no_such_problem();
}

const LibraryProblem& Viewpoint::problem(const Contest& contest,
                                         const std::string& problem_id) const {
  if (problems(contest).empty() || find_problem(contest, problem_id) == nullptr) {
    throw no_such_problem();
  }
  return records_.problems.at(problem_id);
}

std::span<const Document> Viewpoint::editorials(const Contest& contest,
                                                const std::string& problem_id) const {
  const LibraryProblem& seen = problem(contest, problem_id);
  if (!manages(contest) && is_locked(problem_id)) return {};
  return seen.editorials;
}

bool Viewpoint::is_own(const SubmissionRecord& submission) const {
  return viewer_ != nullptr &&
         submission.team_id == own_team(records_.contests.at(submission.contest_id));
}

bool Viewpoint::sees(const SubmissionRecord& submission) const {
  const Contest& its = records_.contests.at(submission.contest_id);
  if (problems(its).empty() || find_problem(its, submission.problem_id) == nullptr) return false;
  if (manages(its) || is_own(submission)) return true;
  const auto sender = its.participants.find(submission.team_id);
  return its.standings == StandingsShown::Named && counts_in(its, submission) &&
         (sender == its.participants.end() || !sender->second.hidden);
}

bool Viewpoint::may_read(const SubmissionRecord& submission) const {
  return (manages(records_.contests.at(submission.contest_id)) || is_own(submission)) &&
         sees(submission);
}

std::vector<SubmissionRecord> Viewpoint::submissions(const Contest& contest, SubmissionQuery query,
                                                     Id* next) const {
  query.contest_id = contest.id;
  // The history may be one change ahead of the records.
  const Id unknown = records_.last_submission + 1;
  query.before = query.before == 0 ? unknown : std::min(query.before, unknown);
  std::vector<SubmissionRecord> found = records_.history->submissions(query);
  if (next != nullptr) *next = !found.empty() && found.size() == query.limit ? found.back().id : 0;
  std::erase_if(found, [&](const SubmissionRecord& each) { return !sees(each); });
  return found;
}

std::vector<SubmissionRecord> Viewpoint::own_submissions(const Contest& contest,
                                                         SubmissionDetail detail) const {
  if (viewer_ == nullptr) return {};
  return submissions(contest, {.team_id = own_team(contest), .detail = detail});
}

SubmissionRecord Viewpoint::submission(Id id) const {
  if (id > 0 && id <= records_.last_submission) {
    for (SubmissionRecord& found :
         records_.history->submissions({.id = id, .detail = SubmissionDetail::Files})) {
      if (may_read(found)) return std::move(found);
    }
  }
  throw no_such_submission();
}

const Judging* Viewpoint::judging(const SubmissionRecord& submission) const {
  if (!sees(submission)) return nullptr;
  const Contest& its = records_.contests.at(submission.contest_id);
  const bool frozen = is_frozen(its, now_) && submission.time >= *freeze_of(its);
  if (frozen && !manages(its) && !is_own(submission)) return nullptr;
  return &submission.judging;
}

std::vector<Judging> Viewpoint::judgings(const SubmissionRecord& submission) const {
  if (judging(submission) == nullptr) return {};
  std::vector<Judging> seen = records_.history->judgings({.submission_id = submission.id});
  std::erase_if(seen, [&](const Judging& each) {
    const auto rejudge = records_.rejudges.find(each.rejudge_id);
    return each.rejudge_id != 0 && !each.current &&
           (rejudge == records_.rejudges.end() || rejudge->second.state != RejudgeState::Applied);
  });
  return seen;
}

Result Viewpoint::filtered(const SubmissionRecord& submission, Result result) const {
  if (manages(records_.contests.at(submission.contest_id))) return result;
  const bool own = is_own(submission);
  result.message.clear();
  if (!own) result.compile_log.clear();
  for (TestResult& test : result.tests) {
    if (own && (test.sample || test.full_feedback) && test.verdict != Verdict::JE) continue;
    test = {.verdict = test.verdict,
            .cpu = test.cpu,
            .wall = test.wall,
            .memory = test.memory,
            .team_message = own ? test.team_message : "",
            .spacing_credit = own ? test.spacing_credit : std::nullopt};
  }
  return result;
}

bool Viewpoint::sees(const Contest& contest, const Clarification& clarification) const {
  if (manages(contest) || (clarification.from == 0 && clarification.to == 0)) return true;
  const Id own = own_team(contest);
  return own != 0 && (clarification.from == own || clarification.to == own);
}

std::vector<Clarification> Viewpoint::clarifications(const Contest& contest) const {
  std::vector<Clarification> seen;
  for (const Clarification& each : contest.clarifications) {
    if (!sees(contest, each)) continue;
    // What is announced about a problem waits for the problem.
    if (!each.problem_id.empty() && problems(contest).empty() && !manages(contest)) continue;
    const bool sees_question =
        std::ranges::binary_search(seen, each.reply_to, {}, &Clarification::id);
    Clarification& copy = seen.emplace_back(each);
    if (!sees_question) copy.reply_to = 0;
    if (find_problem(contest, copy.problem_id) == nullptr) copy.problem_id.clear();
  }
  return seen;
}

Board Viewpoint::default_board(const Contest& contest) const {
  return is_running_virtually(contest) ? Board::Virtual : Board::Public;
}

StandingsOptions Viewpoint::standings_options(const Contest& contest, Board board) const {
  StandingsOptions options{.frozen = board != Board::Jury && is_frozen(contest, now_),
                           .hides_problems = problems(contest).empty()};
  if (board == Board::Jury) managed(contest.id);
  if (board == Board::Virtual) {
    require_account();
    options.virtual_team = own_team(contest);
    const Participant* own = participant(contest);
    if (own == nullptr || !own->virtual_start) {
      throw Refusal(Because::Conflict, "no_virtual_run",
                    "You have no virtual run in this contest.");
    }
    options.elapsed = contest.duration;
    if (in_virtual_run(*own, now_)) {
      options.elapsed = now_ - *own->virtual_start;
      options.frozen |= options.elapsed >= contest.duration - contest.freeze;
    }
  }
  return options;
}

std::optional<Standings> Viewpoint::withheld(const Contest& contest,
                                             const Standings& standings) const {
  const StandingsShown shown = standings_shown(contest);
  if (shown == StandingsShown::Named) return std::nullopt;
  return (shown == StandingsShown::Hidden ? own_row_only : without_names)(standings,
                                                                          own_team(contest));
}

Standings Viewpoint::standings(const Contest& contest, Board board,
                               const std::string& group) const {
  StandingsOptions options = standings_options(contest, board);
  options.group = group;
  const Standings complete = compute_standings(records_, contest, options);
  return withheld(contest, complete).value_or(complete);
}

}  // namespace gavel
