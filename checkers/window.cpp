#include "checkers/window.hpp"

#include <algorithm>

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

Place Window::place() {
  std::string_view passed(&bytes_[counted_], next_ - counted_);
  if (passed.empty()) return counted_place_;
  const bool ends_in_token = !is_space(passed.back());
  if (const std::size_t line_feeds = scanner_.count_line_feeds(passed)) {
    counted_place_ = {.line = counted_place_.line + line_feeds};
    passed.remove_prefix(passed.rfind('\n'));
  }
  counted_place_.tokens += scanner_.count_tokens(passed, counted_in_token_);
  counted_in_token_ = ends_in_token;
  counted_ = next_;
  return counted_place_;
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
