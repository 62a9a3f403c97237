#include "judge/server/homework/homework_reports.hpp"

#include <algorithm>
#include <condition_variable>
#include <list>
#include <mutex>

#include <fmt/format.h>

#include "judge/base/text.hpp"
#include "judge/contest/refusals.hpp"
#include "judge/server/homework/report_writer.hpp"

namespace gavel {

struct HomeworkReports::Entry {
  std::string contest_id;
  std::optional<ReportPlan> plan;  ///< Only the writing thread uses it, once the entry is queued.
  std::stop_source dropped;
  ReportState state;  ///< Guarded by the shelf.

  bool is_unfinished() const { return state.stage == ReportState::Stage::Working; }
};

/// The reports, oldest first. It calls nothing of the site's, so any lock may be held to use it.
class HomeworkReports::Shelf : public SiteListener {
 public:
  /// Counts the changes after which what was read from the site before must not be kept.
  std::uint64_t removals() const {
    const std::lock_guard guard(mutex_);
    return removals_;
  }

  void add(std::shared_ptr<Entry> entry, std::uint64_t removals_before) {
    const std::lock_guard guard(mutex_);
    if (removals_ != removals_before) {
      throw Refusal(Because::Conflict, "changed_meanwhile",
                    "The site has just been changed. Try again.");
    }
    const auto is_replaced = [&](const Entry& each) {
      return each.contest_id == entry->contest_id;
    };
    const std::size_t ahead = std::ranges::count_if(
        entries_, [&](const auto& each) { return each->is_unfinished() && !is_replaced(*each); });
    if (ahead >= kUnfinishedReportLimit) {
      throw Refusal(Because::TooOften, "too_many_reports",
                    "Many reports are waiting. Let some of them finish first.");
    }
    drop_if(is_replaced);
    entries_.push_back(std::move(entry));
    has_work_.notify_one();
  }

  ReportState state_of(const std::string& contest_id) const {
    const std::lock_guard guard(mutex_);
    const auto found = std::ranges::find(entries_, contest_id, &Entry::contest_id);
    return found == entries_.end() ? ReportState() : (*found)->state;
  }

  /// Waits for a report to write, and meanwhile deletes the files of dropped ones. Null once
  /// `stop` is requested.
  std::shared_ptr<Entry> next(const std::stop_token& stop) {
    while (!stop.stop_requested()) {
      std::list<std::shared_ptr<Entry>> deleted;  // Declared first, so that it goes after the lock.
      std::unique_lock lock(mutex_);
      const auto first = [&] { return std::ranges::find_if(entries_, &Entry::is_unfinished); };
      if (!has_work_.wait(lock, stop,
                          [&] { return !dropped_.empty() || first() != entries_.end(); }))
        break;
      if (dropped_.empty()) return *first();
      deleted.swap(dropped_);
    }
    return nullptr;
  }

  void count_student(Entry& entry) {
    const std::lock_guard guard(mutex_);
    ++entry.state.done;
  }

  void finish(Entry& entry, const ReportState& state) {
    const std::lock_guard guard(mutex_);
    entry.state = state;
    const std::size_t unfinished = std::ranges::count_if(entries_, &Entry::is_unfinished);
    // They are written in order, so the first one is finished.
    if (entries_.size() - unfinished > kKeptReportLimit)
      dropped_.splice(dropped_.end(), entries_, entries_.begin());
  }

  void changed(const Changes& changes) override {
    const bool erases = changes.erases_an_account();
    std::vector<std::string> gone = changes.removed_contests;
    for (const ContestSettings& contest : changes.contests) {
      if (contest.archived) gone.push_back(contest.id);
    }
    if (!erases && gone.empty()) return;
    const std::lock_guard guard(mutex_);
    ++removals_;
    drop_if(
        [&](const Entry& each) { return erases || std::ranges::count(gone, each.contest_id) > 0; });
    has_work_.notify_one();
  }

 private:
  /// Needs the lock. Deleting thousands of files is left to the writing thread.
  void drop_if(const std::function<bool(const Entry&)>& fits) {
    entries_.remove_if([&](const std::shared_ptr<Entry>& each) {
      if (!fits(*each)) return false;
      each->dropped.request_stop();
      dropped_.push_back(each);
      return true;
    });
  }

  mutable std::mutex mutex_;
  std::condition_variable_any has_work_;
  std::list<std::shared_ptr<Entry>> entries_;
  std::list<std::shared_ptr<Entry>> dropped_;
  std::uint64_t removals_ = 0;
};

HomeworkReports::HomeworkReports(Site& site, bool runs_programs)
    : site_(site),
      runs_programs_(runs_programs),
      folder_(site.store().folder() / "temporary-reports"),
      shelf_(std::make_shared<Shelf>()) {
  remove_tree(folder_);
  site.subscribe(shelf_);
  thread_ = std::jthread([this](const std::stop_token& stop) { work(stop); });
}

HomeworkReports::~HomeworkReports() = default;

ReportState HomeworkReports::start(const ReportRequest& request) {
  const std::uint64_t removals = shelf_->removals();
  auto entry = std::make_shared<Entry>(request.contest_id, plan_report(site_, request, folder_));
  ReportState state{.stage = ReportState::Stage::Working, .total = entry->plan->students.size()};
  entry->state = state;
  shelf_->add(std::move(entry), removals);
  return state;
}

ReportState HomeworkReports::state_of(const std::string& contest_id) const {
  return shelf_->state_of(contest_id);
}

void HomeworkReports::work(const std::stop_token& stop) {
  while (const std::shared_ptr<Entry> entry = shelf_->next(stop)) write(*entry, stop);
}

void HomeworkReports::write(Entry& entry, const std::stop_token& stop) {
  const std::stop_callback on_shutdown(stop, [&] { entry.dropped.request_stop(); });
  ReportState state{.stage = ReportState::Stage::Failed};
  try {
    state.report = write_report(site_, *entry.plan,
                                {folder_, runs_programs_, entry.dropped.get_token(),
                                 [&] { shelf_->count_student(entry); }});
    state.stage = state.report ? ReportState::Stage::Done : ReportState::Stage::None;
  } catch (const Refusal& refusal) {
    state.message = refusal.phrase;
  } catch (const std::exception& error) {
    if (!entry.dropped.stop_requested()) {
      fmt::print(stderr, "gavel: cannot write the report on {}: {}\n", entry.contest_id,
                 printable_line(error.what()));
    }
    state.message = server_fault().phrase;
  }
  entry.plan.reset();
  shelf_->finish(entry, state);
}

}  // namespace gavel
