#include "judge/sandbox/dialogue_recorder.hpp"

#include <algorithm>
#include <cerrno>

#include <poll.h>

namespace gavel {
namespace {

constexpr std::size_t kLongestRecordedLine = DialogueRecorder::kLimit / 8;

}  // namespace

DialogueRecorder::DialogueRecorder(Pipe& questions, Pipe& replies) {
  const auto divert = [](Pipe& pipe, char mark) {
    Pipe onward;
    ::fcntl(onward.write_end.get(), F_SETFL, O_NONBLOCK);
    return Direction{mark, std::exchange(pipe.read_end, std::move(onward.read_end)),
                     std::move(onward.write_end)};
  };
  directions_ = {divert(questions, '>'), divert(replies, '<')};
  for (std::size_t i = 0; i < threads_.size(); ++i) {
    threads_[i] = std::jthread([this, i] { relay(directions_[i]); });
  }
}

DialogueRecorder::~DialogueRecorder() { stop_threads(); }

std::string DialogueRecorder::finish() {
  stop_threads();
  for (Direction& direction : directions_) {
    if (!direction.unfinished_line.empty()) end_line(direction);
  }
  return std::move(text_);
}

void DialogueRecorder::stop_threads() {
  parties_ended_.write_end.reset();
  threads_ = {};
}

bool DialogueRecorder::wait_for(int fd, short event) const {
  std::array<pollfd, 2> events{{{fd, event, 0}, {parties_ended_.read_end.get(), POLLIN, 0}}};
  TEMP_FAILURE_RETRY(::poll(events.data(), events.size(), -1));
  return events[0].revents != 0;
}

void DialogueRecorder::relay(Direction& direction) {
  std::array<char, 16 * kKiB> buffer;
  while (wait_for(direction.from.get(), POLLIN)) {
    const ssize_t count =
        TEMP_FAILURE_RETRY(::read(direction.from.get(), buffer.data(), buffer.size()));
    if (count <= 0) break;
    std::string_view bytes(buffer.data(), count);
    // Recording comes first, so that a question always stands before its reply.
    record(direction, bytes);
    while (!bytes.empty() && wait_for(direction.to.get(), POLLOUT)) {
      const ssize_t written = ::write(direction.to.get(), bytes.data(), bytes.size());
      bytes.remove_prefix(std::max<ssize_t>(written, 0));
    }
  }
  direction.to.reset();
}

void DialogueRecorder::record(Direction& direction, std::string_view bytes) {
  const std::lock_guard lock(mutex_);
  // A party may end what it says with a space instead of a line feed.
  for (Direction& other : directions_) {
    if (&other != &direction && other.unfinished_line.ends_with(' ')) end_line(other);
  }
  for (const char c : bytes) {
    if (c == '\n') {
      end_line(direction);
    } else if (direction.unfinished_line.size() < kLongestRecordedLine) {
      direction.unfinished_line += c;
    }
  }
}

void DialogueRecorder::end_line(Direction& direction) {
  const std::string line = std::exchange(direction.unfinished_line, "");
  text_ += direction.mark + line + (line.size() < kLongestRecordedLine ? "\n" : "\n...\n");
  if (text_.size() <= kLimit) return;
  const std::size_t head_end = text_.rfind('\n', kLimit / 4) + 1;
  const std::size_t tail_start = text_.find('\n', text_.size() - kLimit / 4) + 1;
  const bool is_marked = std::string_view(text_).substr(0, head_end).ends_with("\n...\n");
  text_.replace(head_end, tail_start - head_end, is_marked ? "" : "...\n");
}

}  // namespace gavel
