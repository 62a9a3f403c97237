#include "judge/toolchain/java.hpp"

#include <algorithm>
#include <cctype>
#include <utility>

namespace gavel {
namespace {

bool is_word_byte(unsigned char c) {
  return std::isalnum(c) != 0 || c == '_' || c == '$' || c > 127;
}

/// The length of the comment or literal that `text` starts with; 0 if it starts with neither.
std::size_t skipped_length(std::string_view text) {
  constexpr std::pair<std::string_view, std::string_view> kBrackets[] = {
      {"//", "\n"}, {"/*", "*/"}, {R"(""")", R"(""")"}, {"\"", "\""}, {"'", "'"}};
  for (const auto& [opening, closing] : kBrackets) {
    if (!text.starts_with(opening)) continue;
    for (std::size_t at = opening.size(); at < text.size(); ++at) {
      if (text.substr(at).starts_with(closing)) return at + closing.size();
      if (text[at] == '\\' && opening[0] != '/') ++at;
    }
    return text.size();
  }
  return 0;
}

/// Words and single marks, without comments, literals and whitespace.
std::vector<std::string_view> java_tokens(std::string_view source) {
  std::vector<std::string_view> tokens;
  while (!source.empty()) {
    std::size_t length = skipped_length(source);
    if (length == 0) {
      length =
          std::max<std::size_t>(1, std::ranges::find_if_not(source, is_word_byte) - source.begin());
      if (std::isspace(static_cast<unsigned char>(source[0])) == 0) {
        tokens.push_back(source.substr(0, length));
      }
    }
    source.remove_prefix(length);
  }
  return tokens;
}

bool declares_type(std::string_view word) {
  return word == "class" || word == "interface" || word == "enum" || word == "record";
}

}  // namespace

JavaOutline outline_java(std::string_view source) {
  // Java allows no deeper nesting than a class file's name can hold.
  constexpr std::size_t kLongestName = 255;
  const std::vector<std::string_view> tokens = java_tokens(source);
  JavaOutline outline;
  std::string package;
  std::vector<std::string> scopes;  // One per open brace: the class that it opens, or empty.
  std::string declared;
  bool is_public = false;
  for (std::size_t i = 0; i + 2 < tokens.size(); ++i) {
    const std::string_view token = tokens[i];
    if (token == "package" && scopes.empty()) {
      while (++i < tokens.size() && tokens[i] != ";") package += tokens[i];
      package += '.';
    } else if (token == "public") {
      is_public = true;
    } else if (declares_type(token) && is_word_byte(tokens[i + 1][0]) &&
               (i == 0 || tokens[i - 1] != ".")) {
      declared = (scopes.empty() ? package : scopes.back() + '$').substr(0, kLongestName);
      declared += tokens[i + 1];
      if (scopes.empty() && is_public) outline.public_class = tokens[i + 1];
    } else if (token == "{") {
      scopes.push_back(std::exchange(declared, ""));
    } else if (token == "}" && !scopes.empty()) {
      scopes.pop_back();
      is_public = false;
    } else if (token == "void" && tokens[i + 1] == "main" && tokens[i + 2] == "(" &&
               !scopes.empty() && !scopes.back().empty()) {
      outline.main_classes.push_back(scopes.back());
    }
  }
  return outline;
}

}  // namespace gavel
