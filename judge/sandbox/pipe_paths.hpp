#pragma once

#include <map>
#include <vector>

#include "judge/sandbox/pipe.hpp"

namespace gavel {

/// Lets programs open pipes by a path, as they would open FIFOs. A program is given a handle that
/// neither reads nor writes, so it holds only the ends that it opens itself.
class PipePaths {
 public:
  explicit PipePaths(const std::vector<Pipe>& pipes) : pipes_(pipes) {}

  /// A descriptor whose entry in /proc/self/fd opens that pipe. Throws HostError.
  int handle_of(std::size_t pipe);
  /// Readable while `closed_by_writers` has news; -1 if no handle has been made.
  int events() const { return events_.get(); }
  /// The pipes that a program had opened for writing and has closed since the last call.
  std::vector<std::size_t> closed_by_writers();

 private:
  const std::vector<Pipe>& pipes_;
  UniqueFd events_;
  std::map<std::size_t, UniqueFd> handles_;
  std::map<int, std::size_t> pipe_by_watch_;
};

/// Whether much lies unread in the pipe while somebody has it open for writing.
bool is_filling_up(const Pipe& pipe);

}  // namespace gavel
