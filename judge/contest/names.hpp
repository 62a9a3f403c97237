#pragma once

#include <string>
#include <string_view>

namespace gavel {

inline constexpr std::size_t kNameLimit = 200;
inline constexpr std::size_t kUsernameLimit = 64;

/// A name for people to read, trimmed: one line of UTF-8, of at most `kNameLimit` bytes. Throws a
/// Refusal that calls it `what`.
std::string checked_name(std::string_view text, std::string_view what);

/// Trimmed. It has ASCII letters, digits and "_.-@+" only, so that an e-mail address will do and no
/// two look alike. Throws a Refusal.
std::string checked_username(std::string_view text);

/// The text itself if `is_public_id`, and otherwise such an id that no other text gives.
std::string public_id_for(std::string_view text);

}  // namespace gavel
