#include "judge/running/function_search.hpp"

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "judge/base/text.hpp"
#include "judge/toolchain/source_tokens.hpp"

namespace gavel {
namespace {

using SolutionTokens = std::vector<SourceToken>;

bool token_is(const SolutionTokens& tokens, std::size_t index, std::string_view words) {
  return index < tokens.size() && tokens[index].is(words);
}

/// Whether a line has " NAME(" before any comment. This holds even where odd quotes, as in a Java
/// text block, mislead the tokenizer.
bool has_line_with_call(std::string_view text, const std::string& name, std::string_view comment) {
  return std::ranges::any_of(split(text, '\n'), [&](const std::string& line) {
    const std::string_view code = trimmed(std::string_view(line).substr(0, line.find(comment)));
    const std::size_t at = code.find(" " + name + "(");
    return at != std::string::npos && !code.starts_with('*') && !code.starts_with("/*") &&
           code.find('"') > at;
  });
}

/// What the brace at `open` adds to the path of a name within it. Nothing if it opens a block that
/// cannot be named from outside, such as a function's body.
std::optional<std::string> scope_opened_at(const SolutionTokens& tokens, std::size_t open) {
  for (std::size_t at = open; at-- > 0 && !tokens[at].is("; { } ) =");) {
    const std::string name(tokens[at + 1].text);
    if (tokens[at].is("class struct") && at + 1 < open) return name + "().";
    if (tokens[at].is("namespace")) return at + 1 < open ? name + "::" : "";
    if (tokens[at].is("extern")) return "";
  }
  return std::nullopt;
}

/// Whether a semicolon follows the brackets that open at `open`.
bool ends_after_brackets(const SolutionTokens& tokens, std::size_t open) {
  std::size_t close = open + 1;
  while (close < tokens.size() && tokens[close].brackets > tokens[open].brackets) ++close;
  return token_is(tokens, close + 1, ";");
}

}  // namespace

FunctionMention find_c_function(std::string_view text, const std::string& name) {
  const SolutionTokens tokens = tokenize(text, Dialect::C);
  FunctionMention mention;
  if (has_line_with_call(text, name, "//")) mention.strength = FunctionMention::Used;
  // The paths of the open scopes. A block that cannot be named has none, nor has any within it.
  std::vector<std::optional<std::string>> scopes = {"::"};
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    if (tokens[at].is("{")) {
      const std::optional<std::string> added = scope_opened_at(tokens, at);
      const bool is_named = scopes.back() && added && !scopes.back()->ends_with('.');
      scopes.push_back(is_named ? std::optional(*scopes.back() + *added) : std::nullopt);
    }
    if (tokens[at].is("}") && scopes.size() > 1) scopes.pop_back();
    const bool has_brackets = token_is(tokens, at + 1, "(");
    // A global variable may hold a lambda.
    const bool is_lambda = scopes.size() == 1 && token_is(tokens, at + 2, "[");
    if (tokens[at].text != name || (!has_brackets && !is_lambda)) continue;
    mention.strength = std::max(mention.strength, FunctionMention::Used);
    if (!scopes.back() || tokens[at].brackets > 0) continue;
    if (is_lambda || !ends_after_brackets(tokens, at + 1)) {
      mention.strength = FunctionMention::Defined;
    }
    const bool is_outermost = mention.owner.empty() || scopes.back()->size() < mention.owner.size();
    if (is_outermost && !token_is(tokens, at - 1, ":: .")) mention.owner = *scopes.back();
  }
  return mention;
}

FunctionMention find_python_function(std::string_view text, const std::string& name) {
  const SolutionTokens tokens = tokenize(text, Dialect::Python);
  FunctionMention mention;
  if (text.find("\ndef " + name + "(") != std::string::npos)
    mention.strength = FunctionMention::Used;
  bool is_import = false;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    const SourceToken& token = tokens[at];
    is_import = token.is("import") || (is_import && token.kind != SourceToken::Kind::LineEnd);
    if (token.text != name) continue;
    if (token_is(tokens, at - 1, "def")) return {FunctionMention::Defined};
    const bool starts_line = token.text.data() == text.data() || token.text.data()[-1] == '\n';
    if (is_import || (starts_line && token_is(tokens, at + 1, "= :"))) {
      mention.strength = FunctionMention::Used;
    }
  }
  return mention;
}

bool leaves_brace_open(std::string_view text) {
  for (const std::string& whole : split(text, '\n')) {
    const std::string_view line = trimmed(whole);
    const bool may_hide_braces =
        line.starts_with('#') &&
        (line.find("if") != std::string::npos || line.find_first_of("{}") != std::string::npos);
    if (may_hide_braces || line.ends_with('\\') || line.find("R\"") != std::string::npos) {
      return false;
    }
  }
  int open = 0;
  for (const SourceToken& token : tokenize(text, Dialect::C)) {
    const bool is_misread =
        token.kind == SourceToken::Kind::Text && token.text.find('\n') != text.npos;
    if (is_misread) return false;
    open += token.is("{") ? 1 : token.is("}") ? -1 : 0;
  }
  return open > 0;
}

PythonStart python_start_in(std::string_view text) {
  const SolutionTokens tokens = tokenize(text, Dialect::Python);
  const auto offset_of = [&](const SourceToken& token) {
    return static_cast<std::size_t>(token.text.data() - text.data());
  };
  // Nothing may come before an import from __future__.
  std::size_t first = 0;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    if (tokens[at].is("__future__") && token_is(tokens, at - 1, "from")) first = at + 1;
  }
  std::size_t code_end = first == 0 ? 0 : offset_of(tokens[first - 1]);
  bool follows_decorator = false;
  for (std::size_t at = first; at < tokens.size(); ++at) {
    const SourceToken& token = tokens[at];
    if (token.kind == SourceToken::Kind::LineEnd) continue;
    const std::size_t offset = offset_of(token);
    const std::size_t earlier_end = std::exchange(code_end, offset + token.text.size());
    const bool starts_statement = at == 0 || tokens[at - 1].kind == SourceToken::Kind::LineEnd;
    if (!starts_statement || (offset > 0 && text[offset - 1] != '\n')) continue;
    if (std::exchange(follows_decorator, token.is("@"))) continue;
    // An empty line or a comment is best, since errors there are never shown.
    const std::size_t above = offset < 2 ? 0 : text.rfind('\n', offset - 2) + 1;
    const std::string_view line_above = text.substr(above, offset - above);
    if (offset > 0 && above >= earlier_end && line_above.find("coding") == std::string::npos) {
      return {above};
    }
    if (token.is("def class async @")) continue;
    return {offset, token.is("if for while with try match")};
  }
  return {text.size()};
}

}  // namespace gavel
