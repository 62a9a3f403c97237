#include "judge/toolchain/java.hpp"

#include <algorithm>
#include <cctype>
#include <tuple>
#include <utility>

#include "judge/base/text.hpp"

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

std::string find_main_class(const std::vector<NamedBlob>& files, const std::string& wanted) {
  // Entries of a class file's constant pool: a tag, a length in two bytes, and the text.
  const std::string name_entry("\1\0\4main", 7);
  const std::string type_entry("\1\0\26([Ljava/lang/String;)V", 25);
  // Kotlin puts the functions of a file abc.kt into the class AbcKt.
  const std::string wanted_file = lowercase(fs::path(wanted).stem().native()) + "kt";
  std::string best;
  int best_rank = 0;
  for (const NamedBlob& file : files) {
    if (!file.name.ends_with(".class")) continue;
    const std::string code = file.content.read();
    if (code.find(name_entry) == std::string::npos || code.find(type_entry) == std::string::npos) {
      continue;
    }
    const std::string name = replaced(fs::path(file.name).replace_extension().native(), "/", ".");
    const std::string simple = lowercase(fs::path(file.name).stem().native());
    // An inner class or a lambda may merely mention the main() that it lies in.
    int rank = simple.find('$') == std::string::npos ? 2 : 1;
    if (simple == "main" || simple == "mainkt") rank = 3;
    if (name == wanted || simple == wanted_file) rank = 4;
    if (rank > best_rank) std::tie(best, best_rank) = std::pair(name, rank);
  }
  return best;
}

}  // namespace gavel
