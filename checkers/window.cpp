#include "checkers/window.hpp"

#include <algorithm>
#include <cstring>

#include "checkers/bytes.hpp"

namespace gavel::check {

Window::Window(const Reader& reader, const Scanner& scanner, std::size_t capacity)
    : reader_(reader),
      scanner_(scanner),
      capacity_(capacity),
      bytes_(std::make_unique_for_overwrite<char[]>(capacity + kBlockSize)) {}

std::string_view Window::ahead() {
  if (!exhausted_ && end_ - next_ < capacity_ / 16) refill();
  return {&bytes_[next_], end_ - next_};
}

std::string_view Window::ahead(Run run) {
  const std::string_view text = ahead();
  for (std::size_t at = 0; at < text.size(); at += kBlockSize) {
    const std::uint64_t spaces = scanner_.space_bits(&text[at]);
    const std::uint64_t stops = run == Run::Token ? spaces : ~spaces;
    if (stops != 0) return text.substr(0, at + std::countr_zero(stops));
  }
  return text;
}

void Window::skip(Run run) {
  while (const std::size_t count = ahead(run).size()) skip(count);
}

bool Window::drop(std::string_view mark) {
  if (!ahead().starts_with(mark)) return false;
  place();
  counted_ = next_ += mark.size();
  return true;
}

void Window::skip_with(Window& other, std::size_t count) {
  const std::size_t line_feeds = scanner_.count_line_feeds({&bytes_[next_], count});
  for (Window* window : {this, &other}) {
    window->place();
    window->next_ += count;
    window->count_passed(line_feeds);
  }
}

Place Window::place() {
  count_passed(scanner_.count_line_feeds({&bytes_[counted_], next_ - counted_}));
  return counted_place_;
}

void Window::count_passed(std::size_t line_feeds) {
  std::string_view passed(&bytes_[counted_], next_ - counted_);
  counted_ = next_;
  if (line_feeds > 0) counted_place_ = {.line = counted_place_.line + line_feeds};
  if (!counts_tokens_ || passed.empty()) return;
  if (line_feeds > 0) {
    // Unlike rfind, memrchr uses vector instructions, which matters in long lines.
    const void* last = ::memrchr(passed.data(), '\n', passed.size());
    passed.remove_prefix(static_cast<const char*>(last) - passed.data());
  }
  counted_place_.tokens += scanner_.count_tokens(passed, counted_in_token_);
  counted_in_token_ = !is_space(passed.back());
}

void Window::refill() {
  place();
  std::memmove(&bytes_[0], &bytes_[next_], end_ - next_);
  end_ -= next_;
  counted_ = next_ = 0;
  while (!exhausted_ && end_ < capacity_ / 16) {
    const std::size_t count = reader_({&bytes_[end_], capacity_ - end_});
    exhausted_ = count == 0;
    end_ += count;
  }
  std::fill_n(&bytes_[end_], kBlockSize, '\0');
}

}  // namespace gavel::check
