#include "judge/contest/names.hpp"

#include <fmt/format.h>

#include "judge/base/hash.hpp"
#include "judge/base/refusal.hpp"
#include "judge/base/text.hpp"
#include "judge/contest/contest.hpp"

namespace gavel {

std::string checked_name(std::string_view text, std::string_view what) {
  std::string name(trimmed(text));
  if (name.empty() || name.size() > kNameLimit) {
    throw Refusal(Because::BadInput,
                  fmt::format("{} must be 1 to {} bytes long.", what, kNameLimit));
  }
  if (printable_line(name) != name) {
    throw Refusal(Because::BadInput,
                  fmt::format("{} must be one line of text, without control characters.", what));
  }
  return name;
}

std::string checked_username(std::string_view text) {
  std::string username(trimmed(text));
  const std::string allowed = std::string(kPublicIdCharacters) + "@+";
  if (username.empty() || username.size() > kUsernameLimit ||
      username.find_first_not_of(allowed) != std::string::npos) {
    throw Refusal(Because::BadInput,
                  fmt::format("A username has 1 to {} of the letters a to z, digits and _ . - @ +",
                              kUsernameLimit));
  }
  return username;
}

std::string public_id_for(std::string_view text) {
  if (is_public_id(text)) return std::string(text);
  constexpr std::size_t kHashLength = 8;
  std::string id;
  for (const char each : text) {
    if (each != '.' && each != '-' && kPublicIdCharacters.find(each) != std::string_view::npos) {
      id += each;
    } else if (!id.empty() && id.back() != '-') {
      id += '-';
    }
  }
  id = id.substr(0, kPublicIdLimit - kHashLength - 1);
  if (!id.empty() && id.back() != '-') id += '-';
  return id + hash_of(text).substr(0, kHashLength);
}

}  // namespace gavel
