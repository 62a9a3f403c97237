#pragma once

#include <functional>
#include <map>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

// A target gives any bytes to a parser of ours. It catches the parser's documented refusal, and
// throws if a property fails. Its inputs are in corpus/NAME; keep there whatever a fuzzer finds.
namespace gavel::fuzz {

using Run = void (*)(std::string_view bytes);

inline std::map<std::string, Run>& targets() {
  static std::map<std::string, Run> by_name;
  return by_name;
}

/// Registers a target; define one at file scope.
struct Target {
  Target(const char* name, Run run) { targets()[name] = run; }
};

inline void require(bool holds, const char* property) {
  if (!holds) throw std::logic_error(std::string("it is not true that ") + property);
}

/// What stands before and after the first `mark`; all and nothing if there is none.
inline std::pair<std::string_view, std::string_view> cut_at(std::string_view bytes, char mark) {
  const std::size_t at = bytes.find(mark);
  if (at == std::string_view::npos) return {bytes, {}};
  return {bytes.substr(0, at), bytes.substr(at + 1)};
}

/// Hands out the bytes at most `piece` at a time.
inline std::function<std::size_t(std::span<char>)> in_pieces(std::string_view bytes,
                                                             std::size_t piece) {
  return [bytes, piece](std::span<char> buffer) mutable {
    const std::size_t count = bytes.copy(buffer.data(), std::min(piece, buffer.size()));
    bytes.remove_prefix(count);
    return count;
  };
}

}  // namespace gavel::fuzz
