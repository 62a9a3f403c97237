#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "generators/spec/check/document.hpp"
#include "generators/spec/validate.hpp"

namespace gavel::spec {

/// Ends validation at the first fault.
struct Refusal {
  Fault fault;
};

struct Position {
  std::size_t line = 1;
  std::size_t column = 1;
};

[[noreturn]] inline void refuse(Position position, Place rule, std::string message) {
  throw Refusal{{position.line, position.column, std::move(message), rule}};
}

/// Reads the tokens of an input through a buffer. Throws Refusal at one that is malformed.
class Scanner {
 public:
  /// With a small `size_hint`, the buffer is small too.
  Scanner(const Source& source, std::size_t size_hint);

  Position position() const { return {line_, dropped_ + at_ - line_start_ + 1}; }
  bool at_end() { return ahead(1).empty(); }
  /// Whether the next bytes are `word` and then a line feed, or also a space if `or_space`.
  bool looks_at(std::string_view word, bool or_space);
  void skip(std::size_t bytes) { at_ += bytes; }

  /// Takes the space before `what`.
  void space(const std::string& what, Place rule) {
    if (!ahead(1).starts_with(' ')) unexpected("a space and then " + what, rule);
    ++at_;
  }
  void end_line(Place rule);

  /// Reads a value of the variable's type, whatever its range. A text longer than `longest` is
  /// refused without being read to its end.
  void read(const Variable& variable, Int longest, Value& value) {
    if (variable.kind <= Variable::Kind::Real) {
      value.units = number(variable);
    } else if (variable.kind == Variable::Kind::Word) {
      value.units = word(variable);
    } else {
      text(variable, longest, value);
    }
  }
  /// How many words the rest of the line has, without reading them. Stops counting above `most`.
  Int count_words(Int most);
  /// Appends up to `most` bytes to `text` while they are in the alphabet.
  void take_run(const Alphabet& alphabet, Int most, std::string& text);

  /// Refuses the input with "expected <wanted>, found <what comes next>".
  [[noreturn]] void unexpected(const std::string& wanted, Place rule);

 private:
  /// The unread bytes in the buffer: at least `wanted` unless the input ends first. A zero byte
  /// follows them.
  std::string_view ahead(std::size_t wanted) {
    if (end_ - at_ < wanted) refill(wanted);
    return {buffer_.data() + at_, end_ - at_};
  }
  void refill(std::size_t wanted);
  Int number(const Variable& variable);
  [[noreturn]] void malformed(const Variable& variable, const std::string& reason);
  Int word(const Variable& variable);
  void text(const Variable& variable, Int longest, Value& value);

  const Source& source_;
  std::vector<char> buffer_;
  std::size_t at_ = 0;
  std::size_t end_ = 0;
  bool exhausted_ = false;
  std::size_t dropped_ = 0;  ///< Bytes of the input that came before the buffer.
  std::size_t line_ = 1;
  std::size_t line_start_ = 0;
};

}  // namespace gavel::spec
