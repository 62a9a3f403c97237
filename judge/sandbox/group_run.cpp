// The judge keeps both ends of every pipe, and closes a member's write ends only once it has
// recorded that member's end. So none can see end of input, and die of it, before the order is
// known, and none gets SIGPIPE. The exception is a member that closes its stdout and then waits:
// the reader then sees the end of its input, as it would on a plain pipe.

#include "judge/sandbox/group_run.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include <fcntl.h>
#include <poll.h>

#include "judge/sandbox/dialogue_recorder.hpp"
#include "judge/sandbox/pipe.hpp"
#include "judge/sandbox/pipe_paths.hpp"

namespace gavel {
namespace {

constexpr int kMillisecondsBetweenLooks = 20;

class GroupSupervisor {
 public:
  GroupSupervisor(const std::vector<SlotClient*>& slots, const GroupRequest& group)
      : slots_(slots), group_(group), pipes_(group.pipes.size()), paths_(pipes_) {}

  GroupRun run(const std::stop_token& stop) {
    std::optional<DialogueRecorder> recorder;
    if (group_.keep_dialogue) recorder.emplace(pipes_.at(0), pipes_.at(1));
    result_.runs.resize(slots_.size());
    for (std::size_t member = 0; member < slots_.size(); ++member) {
      slots_[member]->start(group_.members[member].request, pipe_ends_of(member));
      watched_.push_back({slots_[member]->channel(), POLLIN, 0});
    }
    watched_.resize(slots_.size() + pipes_.size(), {-1, POLLIN, 0});
    watched_.push_back({paths_.events(), POLLIN, 0});
    const std::stop_callback on_stop(stop,
                                     [&] { std::ranges::for_each(slots_, &SlotClient::cancel); });

    while (ended_count_ < slots_.size()) handle_next_events();
    if (recorder) result_.dialogue = recorder->finish();
    return std::move(result_);
  }

 private:
  bool opens_pipes(std::size_t member) const { return group_.members[member].opens_pipes; }

  PipeEnds pipe_ends_of(std::size_t member) {
    PipeEnds ends;
    const auto give = [&](std::size_t pipe, int& stream, const UniqueFd& end) {
      if (opens_pipes(member)) {
        ends.further.push_back(paths_.handle_of(pipe));
      } else {
        (stream < 0 ? stream : ends.further.emplace_back()) = end.get();
      }
    };
    for (std::size_t i = 0; i < pipes_.size(); ++i) {
      if (group_.pipes[i].to == member) give(i, ends.input, pipes_[i].read_end);
      if (group_.pipes[i].from == member) give(i, ends.output, pipes_[i].write_end);
    }
    return ends;
  }

  void handle_next_events() {
    const int timeout = perhaps_unread_.empty() ? -1 : kMillisecondsBetweenLooks;
    if (TEMP_FAILURE_RETRY(::poll(watched_.data(), watched_.size(), timeout)) < 0) {
      throw_errno("wait for a run");
    }
    for (const std::size_t pipe : paths_.closed_by_writers()) pass_on_closed_pipe(pipe);
    std::vector<std::size_t> ended;
    for (std::size_t i = 0; i + 1 < watched_.size(); ++i) {
      if (watched_[i].revents == 0) continue;
      if (i >= slots_.size()) {
        discard_from(watched_[i]);
      } else if (slots_[i]->has_closed_output()) {
        pass_on_closed_pipe(std::ranges::find(group_.pipes, i, &GroupRequest::Link::from) -
                            group_.pipes.begin());
      } else {
        ended.push_back(i);
      }
    }
    for (const std::size_t member : ended) finish(member);
    for (const std::size_t pipe : perhaps_unread_) {
      if (is_filling_up(pipes_[pipe])) start_discarding(pipe);
    }
  }

  void start_discarding(std::size_t pipe) {
    // The member may have left its end blocking or not.
    ::fcntl(pipes_[pipe].read_end.get(), F_SETFL, O_NONBLOCK);
    watched_[slots_.size() + pipe].fd = pipes_[pipe].read_end.get();
  }

  /// Empties a pipe whose reader has ended, so that its writer cannot block.
  static void discard_from(pollfd& pipe) {
    std::array<char, 64 * kKiB> discarded;
    if (::read(pipe.fd, discarded.data(), discarded.size()) == 0) pipe.fd = -1;
  }

  void pass_on_closed_pipe(std::size_t pipe) {
    pipes_.at(pipe).write_end.reset();
    const std::size_t member = group_.pipes[pipe].from;
    // Java closes a solution's output on its way to a crash, and the crash must be the verdict.
    if (!group_.members[member].accepting_code && !has_left(member)) {
      result_.leaving_order.push_back(member);
    }
  }

  bool has_left(std::size_t member) const {
    return std::ranges::count(result_.leaving_order, member) > 0;
  }

  void finish(std::size_t member) {
    const RunResult& run = result_.runs[member] = slots_[member]->finish();
    watched_[member].fd = -1;
    ++ended_count_;
    if (!has_left(member)) result_.leaving_order.push_back(member);
    const int success = group_.members[member].accepting_code.value_or(0);
    if (run.ending != Ending::Exited || run.code != success) {
      for (std::size_t other = 0; other < slots_.size(); ++other) {
        if (!has_left(other)) slots_[other]->cancel();
      }
    }
    for (std::size_t i = 0; i < pipes_.size(); ++i) {
      const auto [from, to] = group_.pipes[i];
      if (from != member && to != member) continue;
      const bool may_be_reversed = opens_pipes(from) && opens_pipes(to);
      if (from == member || may_be_reversed) pipes_[i].write_end.reset();
      if (may_be_reversed) {
        perhaps_unread_.push_back(i);
      } else if (to == member) {
        start_discarding(i);
      }
    }
  }

  const std::vector<SlotClient*>& slots_;
  const GroupRequest& group_;
  std::vector<Pipe> pipes_;
  PipePaths paths_;
  /// The channels of the members that still run, then the pipes that nobody reads any more, and
  /// last the events of `paths_`.
  std::vector<pollfd> watched_;
  /// Pipes of a member that has ended, and that may have been their reader or their writer.
  std::vector<std::size_t> perhaps_unread_;
  std::size_t ended_count_ = 0;
  GroupRun result_;
};

}  // namespace

GroupRun run_group_in(const std::vector<SlotClient*>& slots, const GroupRequest& group,
                      const std::stop_token& stop) {
  return GroupSupervisor(slots, group).run(stop);
}

}  // namespace gavel
