#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace gavel {

std::string encode_base64(std::string_view bytes);
/// Absent if it is not base64.
std::optional<std::string> decode_base64(std::string_view text);
/// The same for text whose padding may be missing or misplaced.
std::optional<std::string> decode_unpadded_base64(std::string_view text);

}  // namespace gavel
