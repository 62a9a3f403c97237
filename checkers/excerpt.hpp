#pragma once

#include <string>
#include <string_view>

namespace gavel::check {

/// The part of a long text that a message quotes: a little on each side of where it goes wrong.
class Excerpt {
 public:
  /// Text before the difference; only its end is kept.
  void add_before(std::string_view piece);
  /// Text from the difference on; only its start is kept.
  void add_after(std::string_view piece);
  /// Whether more text would change nothing.
  bool is_full() const { return cut_after_; }
  bool is_cut_before() const { return cut_before_; }

  /// With "..." at each cut, and no UTF-8 character split.
  std::string text() const;

 private:
  static constexpr std::size_t kSide = 32;

  std::string before_;
  std::string after_;
  bool cut_before_ = false;
  bool cut_after_ = false;
};

}  // namespace gavel::check
