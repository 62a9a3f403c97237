#include "judge/classroom/names.hpp"

#include <algorithm>
#include <set>

#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/unistr.h>

#include "judge/base/text.hpp"

namespace gavel {
namespace {

constexpr std::size_t kSlugLimit = 100;

struct NameCharacter {
  enum class Kind { Separator, Digit, Upper, Lower, Caseless, Accent };
  Kind kind = Kind::Separator;
  std::size_t begin = 0;
  std::size_t end = 0;
};

NameCharacter::Kind kind_of_character(UChar32 code) {
  using Kind = NameCharacter::Kind;
  if (code < 0) return Kind::Caseless;  // A byte of some other encoding.
  if (u_isdigit(code)) return Kind::Digit;
  if (u_isupper(code)) return Kind::Upper;
  if (u_islower(code)) return Kind::Lower;
  if (u_isalpha(code)) return Kind::Caseless;
  return (U_GET_GC_MASK(code) & U_GC_M_MASK) != 0 ? Kind::Accent : Kind::Separator;
}

std::vector<NameCharacter> characters_of(std::string_view name) {
  std::vector<NameCharacter> characters;
  for (std::size_t at = 0; at < name.size();) {
    const std::size_t begin = at;
    UChar32 code = 0;
    U8_NEXT(name.data(), at, name.size(), code);
    const NameCharacter::Kind kind = kind_of_character(code);
    if (kind == NameCharacter::Kind::Accent && !characters.empty()) {
      characters.back().end = at;
    } else {
      characters.push_back({kind, begin, at});
    }
  }
  return characters;
}

bool continues_word(NameCharacter::Kind before, NameCharacter::Kind next) {
  using Kind = NameCharacter::Kind;
  return before == next || (before == Kind::Upper && next == Kind::Lower);
}

icu::UnicodeString normalised(std::string_view text,
                              const icu::Normalizer2* (*form)(UErrorCode& status)) {
  UErrorCode status = U_ZERO_ERROR;
  return form(status)->normalize(icu::UnicodeString::fromUTF8(valid_utf8(text)), status);
}

std::string utf8_of(const icu::UnicodeString& text) {
  std::string bytes;
  return text.toUTF8String(bytes);
}

/// "maze" for "02-maze" and for "b_maze"; otherwise empty.
std::string unnumbered_key(const std::string& id) {
  const std::vector<NameWord> words = words_of_name(id);
  if (words.size() < 2 || (words[0].key.size() > 1 && !parse_integer(words[0].key))) return "";
  const std::string rest = name_key(id.substr(words[0].end));
  return parse_integer(rest) ? "" : rest;
}

}  // namespace

std::vector<NameWord> words_of_name(std::string_view name) {
  std::vector<NameWord> words;
  auto before = NameCharacter::Kind::Separator;
  for (const NameCharacter& character : characters_of(name)) {
    if (character.kind != NameCharacter::Kind::Separator) {
      if (!continues_word(before, character.kind)) words.push_back({.begin = character.begin});
      words.back().end = character.end;
    }
    before = character.kind;
  }
  for (NameWord& word : words) {
    word.key = utf8_of(normalised(name.substr(word.begin, word.end - word.begin),
                                  icu::Normalizer2::getNFKCCasefoldInstance));
  }
  return words;
}

std::string name_key(std::string_view name) {
  std::string key;
  for (const NameWord& word : words_of_name(name)) key += word.key;
  return key;
}

std::string without_accents(std::string_view key) {
  icu::UnicodeString text = normalised(key, icu::Normalizer2::getNFDInstance);
  for (std::int32_t i = text.length() - 1; i >= 0; --i) {
    if (ublock_getCode(text[i]) == UBLOCK_COMBINING_DIACRITICAL_MARKS) text.remove(i, 1);
  }
  return utf8_of(text);
}

std::string slug_of(std::string_view name) {
  const std::string text = utf8_of(normalised(name, icu::Normalizer2::getNFCInstance));
  std::string slug;
  std::size_t last_end = 0;
  for (const NameCharacter& character : characters_of(text)) {
    if (character.kind == NameCharacter::Kind::Separator) continue;
    if (character.end > kSlugLimit) break;
    if (!slug.empty() && character.begin > last_end) slug += '-';
    slug += text.substr(character.begin, character.end - character.begin);
    last_end = character.end;
  }
  return slug.empty() ? "student" : slug;
}

std::vector<NameWord> word_runs(std::string_view name) {
  const std::vector<NameWord> words = words_of_name(name);
  std::vector<NameWord> runs;
  for (std::size_t first = 0; first < words.size(); ++first) {
    std::string key;
    for (std::size_t last = first; last < std::min(words.size(), first + kLongestWordRun); ++last) {
      key += words[last].key;
      runs.push_back({key, words[first].begin, words[last].end});
    }
  }
  return runs;
}

ProblemNames::ProblemNames(const std::vector<Problem>& problems) : count_(problems.size()) {
  std::map<std::string, std::set<std::size_t>> aliases;
  for (std::size_t i = 0; i < problems.size(); ++i) {
    by_key_[name_key(problems[i].id)] = i;
    aliases[unnumbered_key(problems[i].id)].insert(i);
    for (const auto& [language, title] : problems[i].titles) aliases[name_key(title)].insert(i);
  }
  for (const auto& [key, bearers] : aliases) {
    if (bearers.size() == 1) by_key_.insert({key, *bearers.begin()});
  }
  by_key_.erase("");
}

std::optional<std::size_t> ProblemNames::named(std::string_view name) const {
  const auto found = by_key_.find(name_key(name));
  return found == by_key_.end() ? std::nullopt : std::optional(found->second);
}

std::optional<ProblemMention> ProblemNames::find(std::string_view name) const {
  std::vector<ProblemMention> mentions;
  for (const NameWord& run : word_runs(name)) {
    const auto found = by_key_.find(run.key);
    if (found != by_key_.end()) mentions.push_back({found->second, run.begin, run.end});
  }
  if (mentions.empty()) return std::nullopt;
  const ProblemMention longest = std::ranges::max(
      mentions, {}, [](const ProblemMention& mention) { return mention.end - mention.begin; });
  const bool contested = std::ranges::any_of(mentions, [&](const ProblemMention& other) {
    return other.problem != longest.problem &&
           (other.begin < longest.begin || other.end > longest.end);
  });
  return contested ? std::nullopt : std::optional(longest);
}

std::optional<std::size_t> ProblemNames::find_in_path(const fs::path& path) const {
  for (fs::path rest = fs::path(path).replace_extension(); rest.has_filename();
       rest = rest.parent_path()) {
    if (const auto mention = find(rest.filename().string())) return mention->problem;
  }
  return std::nullopt;
}

}  // namespace gavel
