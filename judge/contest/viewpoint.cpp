// What a viewer sees. What they may do is in permissions.cpp.

#include "judge/contest/viewpoint.hpp"

#include <algorithm>

namespace gavel {

Viewpoint::Viewpoint(const Records& records, Id viewer, Moment now)
    : records_(records), viewer_(viewer == 0 ? nullptr : &records.accounts.at(viewer)), now_(now) {}

bool Viewpoint::is_organiser() const {
  return viewer_ != nullptr && viewer_->role == AccountRole::Organiser;
}

const Account& Viewpoint::require_account() const {
  if (viewer_ == nullptr) throw Refusal(Because::NotSignedIn, "Sign in first.");
  return *viewer_;
}

void Viewpoint::require_organiser() const {
  if (require_account().role != AccountRole::Organiser) {
    throw Refusal(Because::Forbidden, "Only organisers may do this.");
  }
}

const Records& Viewpoint::everything() const {
  require_organiser();
  return records_;
}

bool Viewpoint::sees(const Contest& contest) const {
  return is_organiser() || (phase_of(contest, now_) != ContestPhase::Draft && !contest.archived);
}

std::vector<const Contest*> Viewpoint::contests() const {
  std::vector<const Contest*> seen;
  for (const auto& [id, each] : records_.contests) {
    if (sees(each)) seen.push_back(&each);
  }
  return seen;
}

const Contest& Viewpoint::contest(const std::string& id) const {
  const auto found = records_.contests.find(id);
  if (found == records_.contests.end() || !sees(found->second)) {
    throw Refusal(Because::Unknown, "There is no such contest.");
  }
  return found->second;
}

const Participant* Viewpoint::participant(const Contest& contest) const {
  const auto found = contest.participants.find(own_team());
  return found == contest.participants.end() ? nullptr : &found->second;
}

std::vector<const Team*> Viewpoint::teams(const Contest& contest) const {
  std::vector<const Team*> joined;
  for (const auto& [id, each] : contest.participants) {
    if (each.is_ranked()) joined.push_back(&team(id));
  }
  return joined;
}

std::span<const ContestProblem> Viewpoint::problems(const Contest& contest) const {
  const ContestPhase phase = phase_of(contest, now_);
  const bool started = phase != ContestPhase::Draft && phase != ContestPhase::Scheduled;
  if ((!started || contest.archived) && !is_organiser()) return {};
  return contest.problems;
}

const ContestProblem& Viewpoint::problem_by_label(const Contest& contest,
                                                  std::string_view label) const {
  for (const ContestProblem& each : problems(contest)) {
    if (each.label == label) return each;
  }
  throw Refusal(Because::Unknown, "There is no such problem.");
}

const LibraryProblem& Viewpoint::problem(const Contest& contest,
                                         const std::string& problem_id) const {
  if (problems(contest).empty() || find_problem(contest, problem_id) == nullptr) {
    throw Refusal(Because::Unknown, "There is no such problem.");
  }
  return records_.problems.at(problem_id);
}

const LibraryProblem& Viewpoint::library_problem(const std::string& problem_id) const {
  const auto found = everything().problems.find(problem_id);
  if (found == records_.problems.end())
    throw Refusal(Because::Unknown, "There is no such problem.");
  return found->second;
}

std::span<const Document> Viewpoint::editorials(const Contest& contest,
                                                const std::string& problem_id) const {
  const LibraryProblem& seen = problem(contest, problem_id);
  if (!is_organiser() && is_locked(problem_id)) return {};
  return seen.editorials;
}

bool Viewpoint::is_own(const SubmissionRecord& submission) const {
  return viewer_ != nullptr && submission.team_id == own_team();
}

bool Viewpoint::sees(const SubmissionRecord& submission) const {
  const Contest& its = records_.contests.at(submission.contest_id);
  if (problems(its).empty() || find_problem(its, submission.problem_id) == nullptr) return false;
  if (is_organiser() || is_own(submission)) return true;
  const auto sender = its.participants.find(submission.team_id);
  return counts_in(its, submission) && (sender == its.participants.end() || !sender->second.hidden);
}

bool Viewpoint::may_read(const SubmissionRecord& submission) const {
  return (is_organiser() || is_own(submission)) && sees(submission);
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
  return submissions(contest, {.team_id = own_team(), .detail = detail});
}

SubmissionRecord Viewpoint::submission(Id id) const {
  if (id > 0 && id <= records_.last_submission) {
    for (SubmissionRecord& found :
         records_.history->submissions({.id = id, .detail = SubmissionDetail::Files})) {
      if (may_read(found)) return std::move(found);
    }
  }
  throw Refusal(Because::Unknown, "There is no such submission.");
}

const Judging* Viewpoint::judging(const SubmissionRecord& submission) const {
  if (!sees(submission)) return nullptr;
  const Contest& its = records_.contests.at(submission.contest_id);
  const bool frozen = is_frozen(its, now_) && submission.time >= *freeze_of(its);
  if (frozen && !is_organiser() && !is_own(submission)) return nullptr;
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
  if (is_organiser()) return result;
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

bool Viewpoint::sees(const Clarification& clarification) const {
  if (is_organiser() || (clarification.from == 0 && clarification.to == 0)) return true;
  return viewer_ != nullptr && (clarification.from == own_team() || clarification.to == own_team());
}

std::vector<Clarification> Viewpoint::clarifications(const Contest& contest) const {
  std::vector<Clarification> seen;
  for (const Clarification& each : contest.clarifications) {
    if (!sees(each)) continue;
    // What is announced about a problem waits for the problem.
    if (!each.problem_id.empty() && problems(contest).empty() && !is_organiser()) continue;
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
  if (board == Board::Jury) require_organiser();
  if (board == Board::Virtual) {
    options.virtual_team = require_account().team_id;
    const Participant* own = participant(contest);
    if (own == nullptr || !own->virtual_start) {
      throw Refusal(Because::Conflict, "You have no virtual run in this contest.");
    }
    options.elapsed = contest.duration;
    if (in_virtual_run(*own, now_)) {
      options.elapsed = now_ - *own->virtual_start;
      options.frozen |= options.elapsed >= contest.duration - contest.freeze;
    }
  }
  return options;
}

Standings Viewpoint::standings(const Contest& contest, Board board,
                               const std::string& group) const {
  StandingsOptions options = standings_options(contest, board);
  options.group = group;
  return compute_standings(records_, contest, options);
}

}  // namespace gavel
