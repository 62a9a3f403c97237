#include "judge/server/site/rate_limit.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "judge/base/refusal.hpp"
#include "judge/base/text.hpp"

namespace gavel {

RateLimit::RateLimit(int count, Clock::duration period, std::string what)
    : period_(period), cost_(period / count), what_(std::move(what)) {}

void RateLimit::take(const std::string& key, Clock::time_point now) {
  const std::lock_guard guard(mutex_);
  if (restored_.size() >= sweep_at_) {
    std::erase_if(restored_, [&](const auto& entry) { return entry.second <= now; });
    sweep_at_ = std::max(sweep_at_, 2 * restored_.size());
  }
  Clock::time_point& restored = restored_[key];
  const Clock::time_point later = std::max(restored, now) + cost_;
  if (later > now + period_) {
    const auto wait = std::chrono::ceil<std::chrono::seconds>(later - now - period_);
    throw Refusal(Because::TooOften,
                  fmt::format("{}. Try again in {}.", what_, counted(wait.count(), "second")));
  }
  restored = later;
}

void RateLimit::give_back(const std::string& key) {
  const std::lock_guard guard(mutex_);
  if (const auto found = restored_.find(key); found != restored_.end()) found->second -= cost_;
}

}  // namespace gavel
