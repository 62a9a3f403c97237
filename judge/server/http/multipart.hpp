#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace gavel {

struct FormPart {
  std::string name;
  std::string filename;  ///< Empty for a plain field.
  std::string content;
};

inline constexpr std::size_t kFormPartLimit = 256;

/// Reads a `multipart/form-data` body, given its Content-Type header. Throws a Refusal.
std::vector<FormPart> parse_multipart(std::string_view content_type, std::string_view body);

}  // namespace gavel
