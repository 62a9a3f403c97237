// The judge keeps both ends of both pipes, and closes a party's write end only once it has recorded
// that party's end. So neither can see end of input, and die of it, before the order is known, and
// neither gets SIGPIPE. The exception is a party that closes its output and then waits: the other
// then sees the end of its input, as it would on a plain pipe.

#include "judge/sandbox/interaction.hpp"

#include <fcntl.h>
#include <poll.h>

#include "judge/sandbox/dialogue_recorder.hpp"

namespace gavel {
namespace {

/// Waits for the last party, discarding what it writes so that it cannot block.
RunResult finish_alone(SlotClient& slot, const Pipe& its_output) {
  std::array<pollfd, 2> events{
      {{slot.channel(), POLLIN, 0}, {its_output.read_end.get(), POLLIN, 0}}};
  std::array<char, 64 * kKiB> discarded;
  // The party that read this pipe may have left it blocking or not.
  ::fcntl(events[1].fd, F_SETFL, O_NONBLOCK);
  while (::poll(events.data(), events.size(), -1) < 0 || events[0].revents == 0) {
    if (::read(events[1].fd, discarded.data(), discarded.size()) == 0) break;
  }
  return slot.finish();
}

}  // namespace

InteractionResult run_interaction(const Party& solution, const Party& interactor,
                                  int accepting_code, const std::stop_token& stop,
                                  bool keep_dialogue) {
  Pipe questions;
  Pipe replies;
  std::optional<DialogueRecorder> recorder;
  if (keep_dialogue) recorder.emplace(questions, replies);
  interactor.slot.start(interactor.request,
                        std::array{questions.read_end.get(), replies.write_end.get()});
  solution.slot.start(solution.request,
                      std::array{replies.read_end.get(), questions.write_end.get()});
  const std::stop_callback on_stop(stop, [&] {
    solution.slot.cancel();
    interactor.slot.cancel();
  });

  std::array<pollfd, 2> ends{
      {{interactor.slot.channel(), POLLIN, 0}, {solution.slot.channel(), POLLIN, 0}}};
  do {
    if (TEMP_FAILURE_RETRY(::poll(ends.data(), ends.size(), -1)) < 0) throw_errno("wait for a run");
    if (ends[0].revents != 0 && interactor.slot.has_closed_output()) {
      replies.write_end.reset();
      ends[0].revents = 0;
    }
    if (ends[1].revents != 0 && solution.slot.has_closed_output()) {
      questions.write_end.reset();
      ends[1].revents = 0;
    }
  } while (ends[0].revents == 0 && ends[1].revents == 0);

  InteractionResult result;
  result.interactor_ended_first = ends[0].revents != 0;
  if (result.interactor_ended_first) {
    result.interactor = interactor.slot.finish();
    const bool accepted =
        result.interactor.ending == Ending::Exited && result.interactor.code == accepting_code;
    // A solution that closed its output left first. Java's does so on its way to a crash.
    if (!questions.write_end) result.interactor_ended_first = false;
    if (!accepted && result.interactor_ended_first) solution.slot.cancel();
    replies.write_end.reset();
    result.solution = finish_alone(solution.slot, questions);
  } else {
    result.solution = solution.slot.finish();
    if (!result.solution.succeeded()) interactor.slot.cancel();
    questions.write_end.reset();
    result.interactor = finish_alone(interactor.slot, replies);
  }
  if (recorder) result.dialogue = recorder->finish();
  return result;
}

}  // namespace gavel
