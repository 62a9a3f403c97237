#pragma once

#include <optional>
#include <vector>

#include "reference/bitmask.hpp"
#include "reference/grid.hpp"

namespace gavel::ref {

/// Where the walker is, and what it holds.
struct State {
  int cell = 0;
  Mask mask = 0;
};

/// Breadth-first search over (cell, bitmask) states, with moves that take one unit of time or none.
/// The caller takes states out and says where each one leads:
///
///     StateBfs search(grid.size(), kinds, {start, 0});
///     while (const auto state = search.next()) {
///       if (is_goal(*state)) return search.time();
///       for (const int cell : grid.neighbours(state->cell)) search.step({cell, state->mask});
///     }
///
/// It keeps two bits for each of the cells * 2^bits states, so that they fit the processor's cache.
class StateBfs {
 public:
  StateBfs(int cells, int bits, State start)
      : cells_(cells), queued_(cells_ << bits), visited_(cells_ << bits) {
    free_move(start);
  }

  /// Each reachable state once, in order of time; then nothing.
  std::optional<State> next() {
    while (true) {
      if (taken_ == now_.size()) {
        if (later_.empty()) return std::nullopt;
        now_.swap(later_);
        later_.clear();
        taken_ = 0;
        ++time_;
      }
      const State state = now_[taken_++];
      // A state queued by a step may have been reached sooner since, by a free move.
      if (visited_[index(state)]) continue;
      visited_[index(state)] = true;
      return state;
    }
  }

  /// The least time to reach the state that `next` gave last.
  int time() const { return time_; }

  /// The state that `next` gave last leads to `target` in one unit of time.
  void step(State target) {
    if (!queued_[index(target)]) add(target, later_);
  }
  /// The state that `next` gave last leads to `target` in no time.
  void free_move(State target) {
    if (!visited_[index(target)]) add(target, now_);
  }

 private:
  std::size_t index(State state) const { return state.mask * cells_ + state.cell; }

  void add(State state, std::vector<State>& queue) {
    queued_[index(state)] = true;
    queue.push_back(state);
  }

  std::size_t cells_;
  std::vector<bool> queued_;
  std::vector<bool> visited_;
  int time_ = 0;
  std::vector<State> now_;
  std::size_t taken_ = 0;
  std::vector<State> later_;
};

}  // namespace gavel::ref
