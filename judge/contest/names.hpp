#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "judge/base/phrase.hpp"

namespace gavel {

inline constexpr std::size_t kNameLimit = 200;
inline constexpr std::size_t kUsernameLimit = 64;

/// A name for people to read, trimmed: one line of UTF-8, of at most `kNameLimit` bytes. Throws a
/// Refusal that calls it `what`.
std::string checked_name(std::string_view text, const Phrase& what);

/// Trimmed. It has ASCII letters, digits and "_.-@+" only, so that an e-mail address will do and no
/// two look alike. Throws a Refusal.
std::string checked_username(std::string_view text);

/// The text itself if `is_public_id`, and otherwise such an id that no other text gives.
std::string public_id_for(std::string_view text);

/// The public id for a team that no package names: gavel-`number`, lengthened while it `is_taken`.
/// A bare number could be given to another team by a package later.
std::string free_team_id(std::int64_t number,
                         const std::function<bool(const std::string&)>& is_taken);

/// In lower case, as one line of UTF-8 each, and without empty and repeated ones.
std::vector<std::string> plain_tags(const std::vector<std::string>& tags);

/// The text in lower case and without accents: "García" and "GARCIA" both give "garcia".
std::string search_form(std::string_view text);

/// What somebody typed into a search box. It finds the texts that hold each of its words, without
/// regard to accents or letter case.
class TextSearch {
 public:
  explicit TextSearch(std::string_view typed);

  /// In their `search_form`. With none, everything is found.
  const std::vector<std::string>& words() const { return words_; }
  /// Each word may be in any of the texts.
  bool finds(std::initializer_list<std::string_view> texts) const;

 private:
  std::vector<std::string> words_;
};

/// By the Unicode Collation Algorithm, as the Contest API asks.
bool collates_before(const std::string& left, const std::string& right);

}  // namespace gavel
