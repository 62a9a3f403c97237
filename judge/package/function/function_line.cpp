#include "judge/package/function/function_line.hpp"

#include <algorithm>
#include <cctype>
#include <map>
#include <set>
#include <span>

#include <fmt/format.h>

#include "judge/base/text.hpp"
#include "judge/package/function/reserved_names.hpp"

namespace gavel {
namespace {

using LineTokens = std::span<const std::string>;

constexpr std::size_t kLongestFunctionLine = 1000;
constexpr const char* kNotOneFunction = "function must be one line that declares one function";
constexpr const char* kUsualForm =
    "Write the result's type, the name and the variables of input.yaml, as in "
    "`function: long total(n, a)`.";
constexpr const char* kKnownTypes =
    "Write int, long, double, bool or string, with [] after it for a list.";

bool is_name_letter(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
}

bool is_identifier(const std::string& token) {
  return is_name_letter(token[0]) && std::isdigit(static_cast<unsigned char>(token[0])) == 0;
}

/// 1 for a token that opens a bracket, -1 for one that closes it.
int bracket_step(const std::string& token) {
  if (token == "(" || token == "[" || token == "<") return 1;
  return token == ")" || token == "]" || token == ">" ? -1 : 0;
}

/// The parts between the separators that stand outside all brackets.
std::vector<LineTokens> parts_between(LineTokens tokens, std::string_view separator) {
  std::vector<LineTokens> parts;
  std::size_t start = 0;
  int open = 0;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    open += bracket_step(tokens[at]);
    if (open != 0 || tokens[at] != separator) continue;
    parts.push_back(tokens.subspan(start, at - start));
    start = at + 1;
  }
  parts.push_back(tokens.subspan(start));
  return parts;
}

struct WrittenType {
  std::optional<ValueKind> kind;
  std::optional<int> depth;
};

class FunctionLineReader {
 public:
  explicit FunctionLineReader(const Yaml& value) : value_(value) {}

  FunctionLine read() const {
    const std::vector<std::string> all = tokens();
    const auto open = std::ranges::find(all, "(");
    const auto close = std::find(all.rbegin(), all.rend(), ")").base();
    if (open == all.end() || close <= open) {
      value_.fail("the function's parameters must stand in brackets after its name", kUsualForm);
    }
    if (open == all.begin() || !is_identifier(open[-1])) {
      value_.fail("the function needs a name that starts with a letter", kUsualForm);
    }
    FunctionLine line{.name = open[-1]};
    if (const std::string fault = fault_in_function_name(line.name); !fault.empty()) {
      value_.fail(fault, "Give the function another name.");
    }
    line.says_long_long = joined(all, " ").find("long long") != std::string::npos;
    read_result({all.begin(), open - 1}, {close, all.end()}, line);
    if (open + 1 == close - 1) value_.fail("the function has no parameters", kUsualForm);
    for (const LineTokens part : parts_between({open + 1, close - 1}, ",")) {
      WrittenParameter parameter = read_parameter(part);
      if (std::ranges::count(line.parameters, parameter.name, &WrittenParameter::name) > 0) {
        value_.fail(fmt::format("the parameter '{}' is given twice", parameter.name),
                    "Remove one of them.");
      }
      line.parameters.push_back(std::move(parameter));
    }
    return line;
  }

 private:
  /// Words and marks, without the marks that end a declaration.
  std::vector<std::string> tokens() const {
    if (!value_.is_scalar() || value_.scalar.size() > kLongestFunctionLine) {
      value_.fail(kNotOneFunction, kUsualForm);
    }
    // Editors put in no-break spaces, and text that is pasted from a page comes in backticks.
    const std::string text = replaced(replaced(value_.scalar, "\u00a0", " "), "`", "");
    std::vector<std::string> found;
    for (std::string_view rest = trimmed(text); !rest.empty();) {
      std::size_t length = std::ranges::find_if_not(rest, is_name_letter) - rest.begin();
      if (length == 0) length = rest.starts_with("->") || rest.starts_with("::") ? 2 : 1;
      if (static_cast<unsigned char>(rest[0]) > '~') {
        value_.fail(
            fmt::format("the function's line is not plain ASCII from '{}' on", shortened(rest, 20)),
            "Type its names, brackets and commas with a Latin keyboard.");
      }
      found.emplace_back(rest.substr(0, length));
      rest = trimmed(rest.substr(length));
    }
    while (!found.empty() && std::string_view(";:{}").find(found.back()) != std::string::npos) {
      found.pop_back();
    }
    if (std::ranges::count(found, ";") > 0) value_.fail(kNotOneFunction, kUsualForm);
    return found;
  }

  WrittenType read_type(LineTokens tokens) const {
    static const std::map<std::string, ValueKind> kinds = {
        {"int", ValueKind::Int},         {"integer", ValueKind::Int},  {"int32_t", ValueKind::Int},
        {"long", ValueKind::Long},       {"int64_t", ValueKind::Long}, {"double", ValueKind::Real},
        {"float", ValueKind::Real},      {"real", ValueKind::Real},    {"bool", ValueKind::Boolean},
        {"boolean", ValueKind::Boolean}, {"string", ValueKind::Text},  {"str", ValueKind::Text},
        {"char", ValueKind::Text}};
    static const std::set<std::string> lists = {"list", "vector", "arraylist", "array"};
    static const std::set<std::string> ignored = {
        "const", "static", "public", "final", "def", "std", "of", "::", "&", "<", ">", "]"};
    WrittenType type;
    int depth = 0;
    bool names_list = false;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
      const std::string word = lowercase(tokens[at]);
      if (lists.contains(word)) {
        ++depth;
        names_list = true;
        if (at + 1 < tokens.size() && tokens[at + 1] == "[") ++at;
      } else if (word == "[" || word == "*") {
        ++depth;
        while (word == "[" && at < tokens.size() && tokens[at] != "]") ++at;
      } else if (kinds.contains(word) && fits_with(type.kind, kinds.at(word))) {
        type.kind = std::max(type.kind.value_or(ValueKind::Int), kinds.at(word));
        if (word == "char") --depth;
      } else if (word == "void" || word == "none") {
        value_.fail("the function must return its result", kKnownTypes);
      } else if (!ignored.contains(word)) {
        value_.fail(fmt::format("'{}' is no type that a function can have", tokens[at]),
                    kKnownTypes);
      }
    }
    if (depth < 0) value_.fail("a function takes and returns no single char", "Write string.");
    // Python's bare `list` may be a list of lists.
    if (type.kind || (depth > 0 && !names_list)) type.depth = depth;
    return type;
  }

  /// Only `long` stands beside another type, as in `long long int`.
  static bool fits_with(std::optional<ValueKind> earlier, ValueKind kind) {
    return !earlier || (earlier == ValueKind::Long && kind <= ValueKind::Real);
  }

  void read_result(LineTokens before, LineTokens after, FunctionLine& line) const {
    WrittenType type = read_type(before);
    if (!after.empty()) {
      if ((after[0] != "->" && after[0] != ":") || type.kind) {
        value_.fail(fmt::format("'{}' cannot follow the function's parameters", after[0]),
                    kUsualForm);
      }
      type = read_type(after.subspan(1));
      line.returns_python_int = type.kind == ValueKind::Int;
    }
    if (!type.kind) value_.fail("the type of the function's result is missing", kUsualForm);
    line.result = {line.returns_python_int ? ValueKind::Long : *type.kind, type.depth.value_or(0)};
    if (line.result.depth > 1) {
      value_.fail("the result cannot be a list of lists",
                  "Return one list, row after row, or a list of strings.");
    }
  }

  std::string read_name(LineTokens tokens) const {
    if (tokens.size() != 1 || !is_identifier(tokens[0])) {
      value_.fail("each parameter needs one name, and commas stand between them", kUsualForm);
    }
    return tokens[0];
  }

  WrittenParameter read_parameter(LineTokens tokens) const {
    if (tokens.size() > 3 && tokens[1] == "(" && tokens.back() == ")") {
      WrittenParameter rows{.name = read_name(tokens.first(1))};
      for (const LineTokens part : parts_between(tokens.subspan(2, tokens.size() - 3), ",")) {
        rows.row_values.push_back(read_name(part));
      }
      return rows;
    }
    if (tokens.size() > 2 && tokens[1] == ":") {
      const WrittenType type = read_type(tokens.subspan(2));
      return {read_name(tokens.first(1)), type.kind, type.depth, type.kind == ValueKind::Int};
    }
    // The name is the last word outside all brackets, and the rest is its type.
    std::size_t name = tokens.size();
    int open = 0;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
      open += bracket_step(tokens[at]);
      if (open == 0 && is_identifier(tokens[at])) name = at;
    }
    WrittenParameter parameter{read_name(tokens.subspan(name, name < tokens.size() ? 1 : 0))};
    std::vector<std::string> rest(tokens.begin(), tokens.end());
    rest.erase(rest.begin() + static_cast<std::ptrdiff_t>(name));
    const WrittenType type = read_type(rest);
    parameter.kind = type.kind;
    parameter.depth = type.depth;
    return parameter;
  }

  const Yaml& value_;
};

}  // namespace

FunctionLine read_function_line(const Yaml& value) { return FunctionLineReader(value).read(); }

std::string to_string(const ValueType& type) {
  constexpr const char* kNames[] = {"int", "long", "double", "bool", "string"};
  std::string text = kNames[static_cast<int>(type.kind)];
  for (int level = 0; level < type.depth; ++level) text += "[]";
  return text;
}

}  // namespace gavel
