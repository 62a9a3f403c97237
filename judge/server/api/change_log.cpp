#include "judge/server/api/change_log.hpp"

#include <algorithm>

namespace gavel {

ChangeLog::ChangeLog(std::size_t limit_per_contest)
    : limit_(limit_per_contest), created_(next_stamp()) {}

ChangeLog::Stamp ChangeLog::next_stamp() {
  const auto now = std::chrono::system_clock::now().time_since_epoch();
  return last_ = std::max(last_ + 1, std::chrono::duration_cast<Duration>(now).count());
}

void ChangeLog::append(const std::string& contest_id, const FeedItem& item) {
  const std::lock_guard lock(mutex_);
  Entries& entries = contests_[contest_id];
  const auto is_setup = [](const FeedItem& one) { return one.kind == FeedItem::Kind::Setup; };
  if (is_setup(item) && !entries.items.empty() && is_setup(entries.items.back().second)) {
    entries.items.pop_back();
  }
  entries.items.emplace_back(next_stamp(), item);
  if (entries.items.size() <= limit_) return;
  entries.dropped_until = entries.items.front().first;
  entries.items.pop_front();
}

void ChangeLog::forbid_resuming(const std::string& contest_id) {
  const std::lock_guard lock(mutex_);
  contests_[contest_id].resumable_from = next_stamp();
}

ChangeLog::Stamp ChangeLog::now() {
  const std::lock_guard lock(mutex_);
  return next_stamp();
}

bool ChangeLog::resumes(const std::string& contest_id, Stamp place) {
  const std::lock_guard lock(mutex_);
  const Entries& entries = contests_[contest_id];
  return place >= std::max({created_, entries.dropped_until, entries.resumable_from}) &&
         place <= last_;
}

std::optional<std::vector<FeedItem>> ChangeLog::read(const std::string& contest_id, Stamp& place) {
  const std::lock_guard lock(mutex_);
  const Entries& entries = contests_[contest_id];
  if (place < entries.dropped_until) return std::nullopt;
  std::vector<FeedItem> items;
  auto next =
      std::ranges::upper_bound(entries.items, place, {}, &std::pair<Stamp, FeedItem>::first);
  for (; next != entries.items.end(); ++next) items.push_back(next->second);
  place = next_stamp();
  return items;
}

}  // namespace gavel
