#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gavel {

/// For a terminal: control characters (but not line feed and tab), direction overrides and bytes
/// that are not UTF-8 become visible escapes such as \x1b.
std::string printable(std::string_view bytes);
/// Like `printable`, and line feeds and tabs are escaped too.
std::string printable_line(std::string_view bytes);
/// For JSON, HTML and XML: bytes that are not UTF-8 become \xNN. Markup is not escaped.
std::string valid_utf8(std::string_view bytes);
/// Text that starts with the byte-order mark of UTF-16 becomes UTF-8; all else stays as it is.
std::string without_utf16(std::string bytes);
/// Converts a text file to UTF-8 with plain line feeds and no byte-order mark. The text is taken
/// for UTF-8 unless a byte-order mark says otherwise.
std::string plain_text(std::string_view bytes);
/// Each sequence that is not UTF-8 becomes U+FFFD.
std::string mended_utf8(std::string_view bytes);
/// At most `limit` bytes, cut between characters, with "..." after a cut.
std::string shortened(std::string_view text, std::size_t limit);

/// Changes ASCII letters only.
std::string lowercase(std::string_view text);
std::string_view trimmed(std::string_view text);
/// Keeps empty parts.
std::vector<std::string> split(std::string_view text, char separator);
/// Splits at runs of whitespace.
std::vector<std::string> split_words(std::string_view text);
std::string joined(const std::vector<std::string>& parts, std::string_view separator);
std::string replaced(std::string_view text, std::string_view from, std::string_view to);

/// The whole text must be the number. Reals are finite.
std::optional<std::int64_t> parse_integer(std::string_view text);
std::optional<double> parse_real(std::string_view text);

/// One word of a POSIX shell command, quoted only if it needs to be.
std::string shell_word(std::string_view word);

/// An environment variable; absent if it is unset or empty.
std::optional<std::string> environment_value(const char* name);
std::string host_name();

/// "1 test", "2 tests".
std::string counted(std::size_t count, std::string_view noun);

}  // namespace gavel
