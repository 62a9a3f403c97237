#pragma once

#include <string_view>

// Picks pieces out of the reports that tools print.
namespace gavel {

inline bool holds(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

/// What follows the first `marker`; empty if there is none.
inline std::string_view text_after(std::string_view text, std::string_view marker) {
  const std::size_t at = text.find(marker);
  return at == std::string_view::npos ? std::string_view() : text.substr(at + marker.size());
}

/// What follows the first `start`, up to the next `end` or the end of the text.
inline std::string_view text_between(std::string_view text, std::string_view start,
                                     std::string_view end) {
  const std::string_view rest = text_after(text, start);
  return rest.substr(0, rest.find(end));
}

}  // namespace gavel
