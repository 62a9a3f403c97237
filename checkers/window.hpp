#pragma once

#include <memory>
#include <string_view>

#include "checkers/compare.hpp"
#include "checkers/scanner.hpp"

namespace gavel::check {

/// A place in a file: its line, from 1, and how many tokens have begun on that line before it.
struct Place {
  std::size_t line = 1;
  std::size_t tokens = 0;
};

/// What a stretch of text is made of. The two kinds alternate.
enum class Run { Token, Gap };

/// A sliding view of a file. Whatever it returns is followed by `kBlockSize` readable bytes, and
/// lasts until the next call that may read.
class Window {
 public:
  /// Small enough for the processor's cache, and for the heap rather than a fresh mapping.
  static constexpr std::size_t kCapacity = std::size_t{60} * 1024;

  /// `capacity` is at least 64.
  Window(const Reader& reader, const Scanner& scanner, std::size_t capacity = kCapacity);

  /// The bytes ahead: at least a sixteenth of the capacity, unless the file ends sooner.
  std::string_view ahead();
  /// As much of the run ahead as is in view. Empty once the run has ended.
  std::string_view ahead(Run run);
  bool at_end() { return ahead().empty(); }

  /// Moves past bytes that `ahead` returned.
  void skip(std::size_t count) { next_ += count; }
  /// Moves past the rest of a run, however long.
  void skip(Run run);
  /// Moves past `mark` if it is next, as if the file did not hold it.
  bool drop(std::string_view mark);

  /// Moves this window and `other` past `count` bytes that are the same in both, and counts their
  /// line feeds only once.
  void skip_with(Window& other, std::size_t count);

  Place place();
  /// Stops counting tokens, for a file of which only `Place::line` is wanted.
  void count_lines_only() { counts_tokens_ = false; }
  const Scanner& scanner() const { return scanner_; }

 private:
  void refill();
  /// Brings the place up to date. `line_feeds` is how many lie between `counted_` and `next_`.
  void count_passed(std::size_t line_feeds);

  const Reader& reader_;
  const Scanner& scanner_;
  std::size_t capacity_;
  std::unique_ptr<char[]> bytes_;
  std::size_t next_ = 0;
  std::size_t end_ = 0;
  bool exhausted_ = false;

  // Lines are counted in bulk, only when asked for or about to slide out of view.
  std::size_t counted_ = 0;
  Place counted_place_;
  bool counted_in_token_ = false;
  bool counts_tokens_ = true;
};

}  // namespace gavel::check
