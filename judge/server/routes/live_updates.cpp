#include "judge/server/routes/live_updates.hpp"

#include <boost/json/serialize.hpp>
#include <fmt/format.h>

#include "judge/server/routes/site_json.hpp"

namespace gavel {
namespace {

constexpr int kTicksPerSecond = 4;
constexpr int kKeepAliveSeconds = 15;
/// A virtual run's standings move with its clock.
constexpr int kReplaySeconds = 5;

std::string server_sent_event(const char* name, const boost::json::object& data) {
  return fmt::format("event: {}\ndata: {}\n\n", name, boost::json::serialize(data));
}

}  // namespace

std::shared_ptr<HttpStream> LiveUpdates::listen(Id account_id, std::function<bool()> signed_in) {
  Page page{.stream = std::make_shared<HttpStream>(), .signed_in = std::move(signed_in)};
  {
    const SiteView view = site_.view(account_id);
    page.team_id = view.own_team();
    page.organiser = view.is_organiser();
  }
  page.stream->send(":\n\n");
  const std::lock_guard guard(mutex_);
  pages_.push_back(page);
  return page.stream;
}

void LiveUpdates::send(const Audience& audience, const std::string& event) {
  const std::lock_guard guard(mutex_);
  for (const Page& page : pages_) {
    const bool personal =
        (audience.organisers && page.organiser) || audience.teams.contains(page.team_id);
    if (audience.everyone || (personal && page.signed_in())) page.stream->send(event);
  }
}

void LiveUpdates::hint(const Audience& audience, const char* topic, const std::string& contest_id,
                       Id id) {
  send(audience, server_sent_event("changed", {{"topic", topic},
                                               {"contest", text_or_null(contest_id)},
                                               {"id", id_json(id)}}));
}

void LiveUpdates::changed(const Changes& changes) {
  for (const ContestSettings& contest : changes.contests) {
    const bool hidden =
        contest.archived || phase_of(contest, current_moment()) == ContestPhase::Draft;
    hint({.everyone = true}, "contests", hidden ? "" : contest.id);
  }
  if (!changes.removed_contests.empty()) hint({.everyone = true}, "contests", "");
  if (!changes.accounts.empty()) hint({.organisers = true}, "accounts", "");
  if (!changes.log.empty()) hint({.organisers = true}, "log", "");
  for (const Participant& each : changes.participants) {
    hint({.teams = {each.team_id}}, "contests", each.contest_id);
  }
  if (!changes.problems.empty() || !changes.removed_problems.empty() ||
      !changes.removed_versions.empty()) {
    hint({.organisers = true}, "problems", "");
  }
  for (const Rejudge& each : changes.rejudges) {
    hint({.organisers = true}, "rejudges", each.contest_id, each.id);
  }
  site_.inspect([&](const Records& records) {
    for (const Clarification& each : changes.clarifications) {
      const Viewpoint anyone(records, 0, each.time);
      const Contest& contest = records.contests.at(each.contest_id);
      Audience audience{.everyone = each.from == 0 && each.to == 0 && anyone.sees(contest),
                        .organisers = true,
                        .teams = {each.from, each.to}};
      audience.teams.erase(0);
      hint(audience, "clarifications", each.contest_id, each.id);
    }
    tell_of_judgings(records, changes);
  });
}

void LiveUpdates::tell_of_judgings(const Records& records, const Changes& changes) {
  Audience rejudged{.organisers = true};
  for (const Judging& judging : changes.judgings) {
    if (!changes.rejudges.empty() && !judging.current) continue;
    const SubmissionRecord submission = records.history->submission(judging.submission_id);
    if (!changes.rejudges.empty()) {
      rejudged.teams.insert(submission.team_id);
    } else if (judging.current) {
      hint({.organisers = true, .teams = {submission.team_id}}, "submissions",
           submission.contest_id, submission.id);
    } else {
      const std::lock_guard guard(mutex_);
      rejudging_.insert(submission.contest_id);
    }
  }
  if (!rejudged.teams.empty()) hint(rejudged, "submissions", changes.rejudges.front().contest_id);
}

void LiveUpdates::progressed(Id judging_id, const std::vector<TestResult>& tests,
                             std::size_t first_new) {
  site_.inspect([&](const Records& records) {
    const Judging judging = records.history->judging(judging_id);
    if (!judging.current) return;
    const SubmissionRecord submission = records.history->submission(judging.submission_id);
    const std::size_t count = records.problems.at(submission.problem_id).test_names.size();
    std::string events;
    for (std::size_t i = first_new; i < tests.size(); ++i) {
      events += server_sent_event("progress", {{"submission", id_json(submission.id)},
                                               {"index", i},
                                               {"test_count", std::max(count, tests.size())},
                                               {"verdict", verdict_json(tests[i].verdict)}});
    }
    send({.organisers = true, .teams = {submission.team_id}}, events);
  });
}

void LiveUpdates::unstored_job_changed(const UnstoredJob& job) {
  if (job.kind == JobKind::Trial)
    return hint({.teams = {job.owner}}, "runs", job.contest_id, job.id);
  const Id team_id = site_.store().history().submission(job.submission_id).team_id;
  hint({.organisers = true, .teams = {team_id}}, "submissions", job.contest_id, job.submission_id);
}

void LiveUpdates::tick() {
  ++ticks_;
  std::set<std::string> rejudging;
  {
    const std::lock_guard guard(mutex_);
    std::erase_if(pages_, [](const Page& page) { return !page.stream->is_open(); });
    rejudging.swap(rejudging_);
  }
  for (const std::string& id : rejudging) hint({.organisers = true}, "rejudges", id);
  if (ticks_ % (kKeepAliveSeconds * kTicksPerSecond) == 0) keep_alive();

  std::vector<std::pair<std::string, bool>> boards;  // A contest, and whether it was revised.
  {
    const SiteView anyone = site_.view(0);
    for (const Contest* contest : anyone.contests()) {
      const bool is_new = !last_sent_.contains(contest->id);
      tell_of_clock(*contest, anyone.now());
      LastSent& sent = last_sent_[contest->id];
      // The standings of past contests are not computed until somebody asks for them.
      if (is_new && sent.phase == ContestPhase::Ended && !sent.frozen) {
        sent.revision = contest->revision;
      }
      if (!is_new && ticks_ % kTicksPerSecond != 0) continue;
      boards.emplace_back(contest->id,
                          std::exchange(sent.revision, contest->revision) != contest->revision);
    }
  }
  for (const auto& [id, revised] : boards) tell_of_standings(id, revised);
}

void LiveUpdates::tell_of_clock(const Contest& contest, Moment now) {
  LastSent& sent = last_sent_[contest.id];
  Audience audience{.everyone = sent.phase != phase_of(contest, now) ||
                                sent.frozen != is_frozen(contest, now)};
  sent.phase = phase_of(contest, now);
  sent.frozen = is_frozen(contest, now);
  if (audience.everyone) sent.revision = 0;
  for (const auto& [team, participant] : contest.participants) {
    if (in_virtual_run(participant, now)) {
      sent.running_virtually.insert(team);
    } else if (participant.virtual_start && sent.running_virtually.erase(team) > 0) {
      audience.teams.insert(team);
    }
  }
  if (audience.everyone || !audience.teams.empty()) hint(audience, "contests", contest.id);
}

/// The public is told only when its own board differs, so a frozen verdict causes no event.
void LiveUpdates::tell_of_standings(const std::string& contest_id, bool revised) {
  LastSent& sent = last_sent_[contest_id];
  Audience audience{.organisers = revised};
  if (revised || ticks_ % (kReplaySeconds * kTicksPerSecond) == 0) {
    audience.teams = sent.running_virtually;
  }
  if (revised) {
    const auto standings = site_.standings().get(0, contest_id, Board::Public);
    const std::uint64_t digest = standings->digest + (standings->frozen ? 1 : 0);
    audience.everyone = std::exchange(sent.public_standings, digest) != digest;
  }
  if (revised || !audience.teams.empty()) hint(audience, "standings", contest_id);
}

void LiveUpdates::keep_alive() {
  const std::lock_guard guard(mutex_);
  for (const Page& page : pages_) {
    page.stream->send(":\n\n");
    if (page.team_id != 0 && !page.signed_in()) page.stream->close();
  }
}

}  // namespace gavel
