#pragma once

#include <optional>
#include <string_view>

/// The LaTeX commands that a table describes in full. Names are without the backslash.
namespace gavel::statement {

/// Bits, one for each HTML tag that text may stand in.
using Style = unsigned;
inline constexpr Style kPlain = 0;
inline constexpr Style kBold = 1;
inline constexpr Style kItalic = 2;
inline constexpr Style kCode = 4;
inline constexpr Style kUnderlined = 8;
inline constexpr Style kStruck = 16;
inline constexpr Style kRaised = 32;
inline constexpr Style kLowered = 64;

/// `\ldots` stands for "…".
std::optional<std::string_view> symbol_of(std::string_view command);
/// The combining character of an accent such as `\"`.
std::optional<std::string_view> accent_of(std::string_view command);
/// For a command that styles its argument, such as `\textbf`.
std::optional<Style> argument_style_of(std::string_view command);
/// For one that styles the rest of its group, such as `\bf`.
std::optional<Style> declared_style_of(std::string_view command);
/// The title that a command or an environment stands for, such as `\InputFile`.
std::optional<std::string_view> heading_of(std::string_view name);
/// For a command that has no effect on a web page: how many arguments to drop with it.
std::optional<int> dropped_arguments_of(std::string_view command);
/// How many arguments of an environment are about layout alone.
int layout_arguments_of(std::string_view environment);

}  // namespace gavel::statement
