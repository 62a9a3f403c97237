#include "judge/base/text.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdlib>

#include <boost/locale/utf.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sys/utsname.h>
#include <unicode/ucnv.h>
#include <unicode/unistr.h>

#include "judge/base/diagnostics.hpp"

namespace gavel {
namespace {

constexpr std::string_view kWhitespace = " \t\n\v\f\r";

/// Copies the characters that `keep` allows, and escapes the bytes of all else.
std::string escaped(std::string_view bytes, bool (*keep)(char32_t)) {
  namespace utf = boost::locale::utf;
  std::string text;
  text.reserve(bytes.size());
  for (auto next = bytes.begin(); next != bytes.end();) {
    const auto start = next;
    const utf::code_point character = utf::utf_traits<char>::decode(next, bytes.end());
    if (character != utf::illegal && character != utf::incomplete && keep(character)) {
      text.append(start, next);
      continue;
    }
    next = start + 1;
    switch (*start) {
      case '\n':
        text += "\\n";
        break;
      case '\r':
        text += "\\r";
        break;
      case '\t':
        text += "\\t";
        break;
      default:
        text += fmt::format("\\x{:02x}", static_cast<unsigned char>(*start));
    }
  }
  return text;
}

bool is_visible(char32_t c) {
  const bool control = c < 0x20 || (c >= 0x7f && c < 0xa0);
  const bool changes_direction = (c >= 0x202a && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
  return !control && !changes_direction;
}

template <typename Number>
std::optional<Number> parse_whole(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  Number value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return value;
}

}  // namespace

std::string printable(std::string_view bytes) {
  return escaped(bytes, [](char32_t c) { return c == '\n' || c == '\t' || is_visible(c); });
}

std::string printable_line(std::string_view bytes) { return escaped(bytes, is_visible); }

std::string valid_utf8(std::string_view bytes) {
  return escaped(bytes, [](char32_t) { return true; });
}

std::string without_utf16(std::string bytes) {
  if (!bytes.starts_with("\xff\xfe") && !bytes.starts_with("\xfe\xff")) return bytes;
  std::string text;
  icu::UnicodeString(bytes.data(), static_cast<std::int32_t>(bytes.size()), "UTF-16")
      .toUTF8String(text);
  return text;
}

std::string plain_text(std::string_view bytes) {
  const auto size = static_cast<std::int32_t>(bytes.size());
  std::int32_t mark = 0;
  UErrorCode status = U_ZERO_ERROR;
  std::string decoded;
  if (const char* encoding = ucnv_detectUnicodeSignature(bytes.data(), size, &mark, &status)) {
    bytes = icu::UnicodeString(bytes.data() + mark, size - mark, encoding).toUTF8String(decoded);
  }
  return replaced(replaced(bytes, "\r\n", "\n"), "\r", "\n");
}

std::string mended_utf8(std::string_view bytes) {
  std::string text;
  return icu::UnicodeString::fromUTF8(bytes).toUTF8String(text);
}

std::string shortened(std::string_view text, std::size_t limit) {
  if (text.size() <= limit) return std::string(text);
  std::size_t cut = limit > 3 ? limit - 3 : 0;
  for (int i = 0; i < 3 && cut > 0 && (text[cut] & 0xc0) == 0x80; ++i) --cut;
  return std::string(text.substr(0, cut)) + "...";
}

std::string lowercase(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c += 'a' - 'A';
  }
  return lower;
}

std::string_view trimmed(std::string_view text) {
  const std::size_t first = text.find_first_not_of(kWhitespace);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(kWhitespace) + 1 - first);
}

std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> parts;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find(separator, start), text.size());
    parts.emplace_back(text.substr(start, end - start));
    start = end + 1;
  }
  return parts;
}

std::vector<std::string> split_words(std::string_view text) {
  std::vector<std::string> words;
  std::size_t start = 0;
  while ((start = text.find_first_not_of(kWhitespace, start)) != std::string_view::npos) {
    const std::size_t end = std::min(text.find_first_of(kWhitespace, start), text.size());
    words.emplace_back(text.substr(start, end - start));
    start = end;
  }
  return words;
}

std::string joined(const std::vector<std::string>& parts, std::string_view separator) {
  return fmt::format("{}", fmt::join(parts, separator));
}

std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
  std::string result;
  std::size_t found = 0;
  while (!from.empty() && (found = text.find(from)) != std::string_view::npos) {
    result.append(text.substr(0, found)).append(to);
    text.remove_prefix(found + from.size());
  }
  return result.append(text);
}

std::optional<std::int64_t> parse_integer(std::string_view text) {
  return parse_whole<std::int64_t>(text);
}

std::optional<double> parse_real(std::string_view text) {
  const auto value = parse_whole<double>(text);
  return value && std::isfinite(*value) ? value : std::nullopt;
}

std::string shell_word(std::string_view word) {
  const bool plain = std::ranges::all_of(word, [](unsigned char c) {
    return std::isalnum(c) != 0 || std::string_view("_-./:=+,@").find(c) != std::string_view::npos;
  });
  if (plain && !word.empty()) return std::string(word);
  return "'" + replaced(word, "'", "'\\''") + "'";
}

std::optional<std::string> environment_value(const char* name) {
  const char* value = std::getenv(name);
  if (value == nullptr || *value == '\0') return std::nullopt;
  return value;
}

std::string host_name() {
  utsname system{};
  if (::uname(&system) != 0) throw_errno("learn this machine's name");
  return system.nodename;
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace gavel
