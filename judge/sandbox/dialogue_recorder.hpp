#pragma once

#include <array>
#include <mutex>
#include <string>
#include <string_view>
#include <thread>

#include "judge/sandbox/pipe.hpp"

namespace gavel {

/// Records what a solution and an interactor say to each other. It puts a thread into each of
/// their pipes, which makes every exchange slower, so no official verdict comes from such a run.
class DialogueRecorder {
 public:
  /// A longer dialogue loses its middle.
  static constexpr Bytes kLimit = 64 * kKiB;

  /// Replaces the read ends of both pipes. Make it before either party starts, and destroy it
  /// before the pipes are closed.
  DialogueRecorder(Pipe& questions, Pipe& replies);
  ~DialogueRecorder();

  /// Call it once both parties have ended. As in an .interaction file, the interactor's lines start
  /// with '<' and the solution's with '>'. A line "..." stands where something is left out.
  std::string finish();

 private:
  struct Direction {
    char mark = 0;
    UniqueFd from;
    UniqueFd to;
    std::string unfinished_line;
  };

  void relay(Direction& direction);
  /// Waits until `fd` is ready for `event`; false if both parties have ended and it is not.
  bool wait_for(int fd, short event) const;
  void record(Direction& direction, std::string_view bytes);
  void end_line(Direction& direction);
  void stop_threads();

  std::array<Direction, 2> directions_;
  Pipe parties_ended_;  ///< Its write end is closed to wake the threads.
  std::mutex mutex_;
  std::string text_;
  std::array<std::jthread, 2> threads_;
};

}  // namespace gavel
