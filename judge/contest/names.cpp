#include "judge/contest/names.hpp"

#include <algorithm>
#include <memory>
#include <mutex>

#include <unicode/translit.h>
#include <unicode/ucol.h>

#include "judge/base/hash.hpp"
#include "judge/base/refusal.hpp"
#include "judge/base/text.hpp"
#include "judge/contest/contest.hpp"

namespace gavel {

std::string checked_name(std::string_view text, const Phrase& what) {
  std::string name(trimmed(text));
  if (name.empty() || name.size() > kNameLimit) {
    throw Refusal(Because::BadInput, "invalid_name", "{} must be 1 to {} bytes long.", what,
                  kNameLimit);
  }
  if (printable_line(name) != name) {
    throw Refusal(Because::BadInput, "invalid_name",
                  "{} must be one line of text, without control characters.", what);
  }
  return name;
}

std::string checked_username(std::string_view text) {
  std::string username(trimmed(text));
  const std::string allowed = std::string(kPublicIdCharacters) + "@+";
  if (username.empty() || username.size() > kUsernameLimit ||
      username.find_first_not_of(allowed) != std::string::npos) {
    throw Refusal(Because::BadInput, "invalid_username",
                  "A username has 1 to {} of the letters a to z, digits and _ . - @ +",
                  kUsernameLimit);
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

std::string free_team_id(std::int64_t number,
                         const std::function<bool(const std::string&)>& is_taken) {
  std::string id = "gavel-" + std::to_string(number);
  while (is_taken(id)) id += '_';
  return id;
}

std::vector<std::string> plain_tags(const std::vector<std::string>& tags) {
  std::vector<std::string> plain;
  for (const std::string& given : tags) {
    const std::string tag = lowercase(printable_line(joined(split_words(given), " ")));
    if (!tag.empty() && std::ranges::count(plain, tag) == 0) plain.push_back(tag);
  }
  return plain;
}

std::string search_form(std::string_view text) {
  if (std::ranges::all_of(text, [](unsigned char each) { return each < 0x80; })) {
    return lowercase(text);
  }
  // Latin-ASCII also spells out the letters that have no separate accent, such as ø and ł.
  UErrorCode status = U_ZERO_ERROR;
  static const std::unique_ptr<icu::Transliterator> plain(icu::Transliterator::createInstance(
      "NFKD; [:Nonspacing Mark:] Remove; NFC; Latin-ASCII", UTRANS_FORWARD, status));
  // A transliterator takes some microseconds for a name, so each character is remembered.
  thread_local std::map<UChar32, std::string> known;
  const icu::UnicodeString given = icu::UnicodeString::fromUTF8(text);
  std::string form;
  for (int at = 0; at < given.length(); at = given.moveIndex32(at, 1)) {
    const auto [entry, is_new] = known.try_emplace(given.char32At(at));
    if (is_new) {
      static std::mutex mutex;
      const std::lock_guard guard(mutex);
      icu::UnicodeString character(entry->first);
      if (plain) plain->transliterate(character);
      character.foldCase().toUTF8String(entry->second);
    }
    form += entry->second;
  }
  return form;
}

TextSearch::TextSearch(std::string_view typed) {
  if (typed.size() > kNameLimit) {
    throw Refusal(Because::BadInput, "search_too_long", "Search for at most {} bytes.", kNameLimit);
  }
  words_ = split_words(search_form(typed));
}

bool TextSearch::finds(std::initializer_list<std::string_view> texts) const {
  if (words_.empty()) return true;
  std::string all;
  for (const std::string_view text : texts) all += search_form(text) + ' ';
  return std::ranges::all_of(
      words_, [&](const std::string& word) { return all.find(word) != std::string::npos; });
}

bool collates_before(const std::string& left, const std::string& right) {
  UErrorCode status = U_ZERO_ERROR;
  static const std::unique_ptr<UCollator, void (*)(UCollator*)> collator(
      ucol_open("en_US", &status), ucol_close);
  return ucol_strcollUTF8(collator.get(), left.c_str(), -1, right.c_str(), -1, &status) ==
         UCOL_LESS;
}

}  // namespace gavel
