#pragma once

#include <list>
#include <mutex>
#include <optional>
#include <string>
#include <unordered_map>

#include "judge/base/units.hpp"

namespace gavel {

/// A map that forgets the items that were used longest ago, once it holds too many or too much.
/// Safe to share between threads.
template <typename Value>
class RecentItems {
 public:
  RecentItems(std::size_t count_limit, Bytes size_limit)
      : count_limit_(count_limit), size_limit_(size_limit) {}

  void put(const std::string& key, Value value, Bytes size) {
    const std::lock_guard lock(mutex_);
    if (const auto found = places_.find(key); found != places_.end()) erase(found->second);
    items_.push_front({key, std::move(value), size});
    places_[key] = items_.begin();
    size_ += size;
    while (items_.size() > count_limit_ || size_ > size_limit_) erase(std::prev(items_.end()));
  }

  std::optional<Value> find(const std::string& key) {
    const std::lock_guard lock(mutex_);
    const auto found = places_.find(key);
    if (found == places_.end()) return std::nullopt;
    items_.splice(items_.begin(), items_, found->second);
    return found->second->value;
  }

 private:
  struct Item {
    std::string key;
    Value value;
    Bytes size = 0;
  };
  using Place = typename std::list<Item>::iterator;

  void erase(Place place) {
    size_ -= place->size;
    places_.erase(place->key);
    items_.erase(place);
  }

  const std::size_t count_limit_;
  const Bytes size_limit_;
  std::mutex mutex_;
  std::list<Item> items_;  ///< The one used last comes first.
  std::unordered_map<std::string, Place> places_;
  Bytes size_ = 0;
};

}  // namespace gavel
