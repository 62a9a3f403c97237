#include "checkers/trimmed_lines.hpp"

namespace gavel::check {
namespace {

class LineTrimmer {
 public:
  explicit LineTrimmer(const Reader& text) : text_(text) {}

  std::size_t operator()(std::span<char> buffer) {
    while (given_ == ready_.size()) {
      ready_.clear();
      given_ = 0;
      const std::size_t count = text_(buffer);
      if (count == 0) return 0;
      for (const char byte : buffer.first(count)) add(byte);
    }
    const std::size_t count = ready_.copy(buffer.data(), buffer.size(), given_);
    given_ += count;
    return count;
  }

 private:
  void add(char byte) {
    if (byte == '\n') {
      blanks_.clear();
      ++line_feeds_;
    } else if (byte == ' ' || byte == '\t' || byte == '\r') {
      blanks_ += byte;
    } else {
      if (line_feeds_ > 0 || !blanks_.empty()) ready_.append(line_feeds_, '\n').append(blanks_);
      line_feeds_ = 0;
      blanks_.clear();
      ready_ += byte;
    }
  }

  const Reader& text_;
  std::string ready_;
  std::size_t given_ = 0;  ///< How much of `ready_` has been read.
  // Held back until a visible byte follows.
  std::size_t line_feeds_ = 0;
  std::string blanks_;
};

}  // namespace

Reader with_trimmed_lines(const Reader& text) { return LineTrimmer(text); }

}  // namespace gavel::check
