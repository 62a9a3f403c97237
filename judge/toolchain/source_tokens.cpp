#include "judge/toolchain/source_tokens.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <optional>
#include <string>
#include <utility>

namespace gavel {
namespace {

using TokenKind = SourceToken::Kind;

bool continues_word(char byte) {
  const auto code = static_cast<unsigned char>(byte);
  return std::isalnum(code) != 0 || byte == '_' || code >= 0x80;
}

/// The length of `rest` up to and with the first `end` from `start` on; all of it without one.
std::size_t length_through(std::string_view rest, std::string_view end, std::size_t start) {
  const std::size_t found = rest.find(end, start);
  return found == std::string_view::npos ? rest.size() : found + end.size();
}

std::size_t line_length(std::string_view rest) { return std::min(rest.find('\n'), rest.size()); }

std::size_t comment_length(std::string_view rest, Dialect dialect) {
  if (dialect == Dialect::Python) return rest[0] == '#' ? line_length(rest) : 0;
  if (rest.starts_with("//")) return line_length(rest);
  if (dialect == Dialect::Pascal) {
    if (rest[0] == '{') return length_through(rest, "}", 1);
    return rest.starts_with("(*") ? length_through(rest, "*)", 2) : 0;
  }
  if (rest.starts_with("/*")) return length_through(rest, "*/", 2);
  if (rest[0] != '#') return 0;
  if (dialect == Dialect::C && rest.starts_with("#define")) return 1;
  if (dialect == Dialect::Rust) return length_through(rest, "]", 1);
  return dialect != Dialect::JavaScript || rest.starts_with("#!") ? line_length(rest) : 0;
}

std::size_t ignored_length(std::string_view rest, Dialect dialect) {
  if (const std::size_t comment = comment_length(rest, dialect)) return comment;
  if (rest[0] == '\\' && (dialect == Dialect::C || dialect == Dialect::Python)) {
    return length_through(rest, "\n", 0);
  }
  return rest[0] != '\n' && std::isspace(static_cast<unsigned char>(rest[0])) != 0 ? 1 : 0;
}

/// A string that is not closed ends with its line, so that a stray quote hides no more than that.
std::size_t quoted_length(std::string_view rest, Dialect dialect) {
  const bool has_triple_quotes =
      dialect == Dialect::Python || dialect == Dialect::Java || dialect == Dialect::Kotlin;
  const bool triple = has_triple_quotes && rest.substr(1).starts_with(std::string(2, rest[0]));
  const std::string_view quote = rest.substr(0, triple ? 3 : 1);
  const bool spans_lines = triple || quote == "`" || dialect == Dialect::Rust;
  const bool has_escapes = dialect != Dialect::Pascal && !(dialect == Dialect::Go && quote == "`");
  for (std::size_t at = quote.size(); at < rest.size(); ++at) {
    if (rest.substr(at).starts_with(quote)) return at + quote.size();
    if (rest[at] == '\n' && !spans_lines) return at;
    if (rest[at] == '\\' && has_escapes) at += rest.substr(at + 1).starts_with("\r\n") ? 2 : 1;
  }
  return rest.size();
}

/// Whether the ' at the start opens a character such as 'a' or 'é', and not a lifetime of Rust.
bool is_rust_character(std::string_view rest) {
  return rest.size() > 2 && (rest[2] == '\'' || rest[1] == '\\' || (rest[1] & 0x80) != 0);
}

/// 0 if no string starts here.
std::size_t string_length(std::string_view rest, Dialect dialect) {
  if (dialect == Dialect::C && rest.starts_with("R\"(")) return length_through(rest, ")\"", 3);
  if (dialect == Dialect::Java && rest.starts_with("@\"")) return length_through(rest, "\"", 2);
  if (dialect == Dialect::Rust) {
    if (rest.starts_with("r\"")) return length_through(rest, "\"", 2);
    if (rest.starts_with("r#\"")) return length_through(rest, "\"#", 3);
    if (rest[0] == '\'' && !is_rust_character(rest)) return 0;
  }
  const bool backtick =
      rest[0] == '`' && (dialect == Dialect::JavaScript || dialect == Dialect::Go);
  return rest[0] == '"' || rest[0] == '\'' || backtick ? quoted_length(rest, dialect) : 0;
}

std::pair<TokenKind, std::size_t> next_token(std::string_view rest, Dialect dialect) {
  if (rest[0] == '\n') return {TokenKind::LineEnd, 1};
  if (const std::size_t length = string_length(rest, dialect)) return {TokenKind::Text, length};
  if (continues_word(rest[0])) {
    const bool number = std::isdigit(static_cast<unsigned char>(rest[0])) != 0;
    std::size_t length = 1;
    for (; length < rest.size(); ++length) {
      const char byte = rest[length];
      const bool exponent_sign = (byte == '-' || byte == '+') && rest[length - 1] == 'e';
      if (!continues_word(byte) && !(number && (byte == '.' || byte == '\'' || exponent_sign)))
        break;
    }
    return {number ? TokenKind::Number : TokenKind::Word, length};
  }
  constexpr std::array<std::string_view, 26> kLonger = {
      "<<=", ">>=", "<=>", "//=", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "++",
      "--",  "+=",  "-=",  "*=",  "/=", "%=", "|=", "&=", "^=", "->", "::", "//", "**"};
  for (const std::string_view symbol : kLonger) {
    if (rest.starts_with(symbol)) return {TokenKind::Operator, symbol.size()};
  }
  return {TokenKind::Operator, 1};
}

/// Where the template arguments end that the "<" at `open` would begin.
std::optional<std::size_t> closing_angle(const std::vector<SourceToken>& tokens, std::size_t open) {
  int depth = 0;
  for (std::size_t index = open; index < std::min(tokens.size(), open + 60); ++index) {
    const SourceToken& token = tokens[index];
    if (token.is("<")) {
      ++depth;
    } else if (token.is("> >>")) {
      depth -= static_cast<int>(token.text.size());
      if (depth <= 0) return index;
    } else if (token.kind == TokenKind::Operator && !token.is(":: , * & +")) {
      break;
    }
  }
  return std::nullopt;
}

void mark_templates(std::vector<SourceToken>& tokens) {
  for (std::size_t open = 1; open < tokens.size(); ++open) {
    if (!tokens[open].is("<") || tokens[open - 1].kind != TokenKind::Word) continue;
    const std::optional<std::size_t> close = closing_angle(tokens, open);
    for (std::size_t index = open; close && index <= *close; ++index) {
      tokens[index].in_template = true;
      if (tokens[index].is("< > >>")) tokens[index].kind = TokenKind::Angle;
    }
  }
}

}  // namespace

bool SourceToken::is(std::string_view words) const {
  while (!words.empty()) {
    const std::size_t end = std::min(words.find(' '), words.size());
    if (words.substr(0, end) == text) return true;
    words.remove_prefix(std::min(end + 1, words.size()));
  }
  return false;
}

std::vector<SourceToken> tokenize(std::string_view source, Dialect dialect) {
  std::vector<SourceToken> tokens;
  int brackets = 0;
  int braces = 0;
  bool in_define = false;
  while (!source.empty()) {
    if (const std::size_t ignored = ignored_length(source, dialect)) {
      in_define = in_define || (dialect == Dialect::C && source.starts_with("#define"));
      source.remove_prefix(ignored);
      continue;
    }
    const auto [kind, length] = next_token(source, dialect);
    SourceToken token{kind, source.substr(0, length)};
    source.remove_prefix(length);
    if (kind == TokenKind::LineEnd) {
      const bool ends_statement = dialect == Dialect::Python && brackets == 0 && braces == 0;
      if (!std::exchange(in_define, false) && !ends_statement) continue;
    }
    token.brackets = brackets -= token.is(") ]") ? 1 : 0;
    token.braces = braces -= token.is("}") ? 1 : 0;
    brackets += token.is("( [") ? 1 : 0;
    braces += token.is("{") ? 1 : 0;
    tokens.push_back(token);
  }
  if (dialect == Dialect::C || dialect == Dialect::Java) mark_templates(tokens);
  return tokens;
}

}  // namespace gavel
