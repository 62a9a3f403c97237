#include "judge/similarity/definitions.hpp"

#include <algorithm>
#include <optional>

namespace gavel::similarity {
namespace {

/// How many tokens may stand before a definition's name, and between the name and the body.
constexpr std::size_t kLongestHeading = 48;

bool ends_line(const SourceToken& token) { return token.kind == SourceToken::Kind::LineEnd; }

/// The first '{' from `from` on, unless one of `stops` comes first. Brackets are stepped over.
std::optional<std::size_t> body_after(const TokenizedFile& file, std::size_t from,
                                      std::string_view stops) {
  for (std::size_t step = 0; step < kLongestHeading && from < file.size(); ++step) {
    if (file[from].is("{")) return from;
    if (file[from].is(stops)) break;
    from = file.closing(from) + 1;
  }
  return std::nullopt;
}

/// Where the type and the modifiers before a name begin.
std::size_t heading_start(const TokenizedFile& file, std::size_t name) {
  std::size_t start = name;
  while (start > 0 && name - start < kLongestHeading && !file[start - 1].is("; { } :") &&
         !ends_line(file[start - 1])) {
    --start;
  }
  return start;
}

/// Whether the name and the '(' after it begin a function's prototype, and not a call.
bool is_prototype(const TokenizedFile& file, std::size_t name, std::size_t after) {
  const SourceToken& before = file[name - 1];
  const bool follows_type = before.kind == SourceToken::Kind::Word ||
                            before.kind == SourceToken::Kind::Angle || before.is("* ** &");
  if (!follows_type || !file[after].is(";")) return false;
  for (std::size_t index = heading_start(file, name); index < name; ++index) {
    if (file[index].is("=")) return false;
  }
  return true;
}

std::optional<Definition> typed_function_at(const TokenizedFile& file, std::size_t name) {
  if (!file.is_name(name) || !file[name + 1].is("(") || file[name - 1].is("new . @")) return {};
  std::size_t after = file.closing(name + 1) + 1;
  if (file[after].is("const")) ++after;
  if (is_prototype(file, name, after)) return {{name, heading_start(file, name), after + 1}};
  if (!file[after].is("{ : -> noexcept override throws where")) return {};
  const std::optional<std::size_t> body = body_after(file, after, "; }");
  if (!body) return {};
  return {{name, heading_start(file, name), file.closing(*body) + 1}};
}

/// C, C++, Java and C#, where only its place tells a function from a call or a macro's loop.
std::vector<Definition> typed_definitions(const TokenizedFile& file) {
  std::vector<Definition> found;
  const bool is_c = file.dialect() == Dialect::C;
  for (std::size_t at = 0; at < file.size(); ++at) {
    if (is_c && file[at].is("define") && file.is_name(at + 1)) {
      const std::size_t start = at;
      while (at + 1 < file.size() && !ends_line(file[at])) ++at;
      found.push_back({start + 1, start, at + 1});
    } else if (file[at].is("class struct interface namespace extern") && !file[at].in_template) {
      const std::optional<std::size_t> body = body_after(file, at + 1, "; = ( )");
      if (!body) continue;
      const std::size_t end = file.closing(*body) + 1;
      // The type in `struct point {...} points[9];` is used without its name.
      if (!file[at].is("namespace extern") && file.is_name(at + 1) &&
          (!is_c || file[end].is(";"))) {
        found.push_back({at + 1, heading_start(file, at), end});
      }
      at = *body;
    } else if (const std::optional<Definition> function = typed_function_at(file, at)) {
      found.push_back(*function);
      at = function->end - 1;
    } else {
      at = file.closing(at);
    }
  }
  return found;
}

/// The name of the function that `fun`, `func`, `fn` or `function` at `keyword` defines.
std::optional<std::size_t> name_after_keyword(const TokenizedFile& file, std::size_t keyword) {
  if (file[keyword - 1].is("( , = : return export default override operator")) return {};
  std::size_t name = keyword + 1;
  if (file.dialect() == Dialect::Go && file[name].is("(")) name = file.closing(name) + 1;
  if (file.dialect() == Dialect::Kotlin) {
    // Type parameters and a receiver may come first: fun <T> List<T>.second().
    while (name < keyword + kLongestHeading && !file[name].is("(") && !file[name + 1].is("(")) {
      ++name;
    }
  }
  return file.is_name(name) && file[name + 1].is("( < [") ? std::optional(name) : std::nullopt;
}

/// The end of Kotlin's `fun f(x: Int) = x + 1`, taken to be the end of its line.
std::size_t expression_end(const TokenizedFile& file, std::size_t name) {
  std::size_t last = name;
  for (std::size_t step = 0; step < 4 * kLongestHeading && last + 1 < file.size(); ++step) {
    if (file.line(last + 1) != file.line(last) && !file[last].is("=")) break;
    last = file.closing(last + 1);
  }
  return last + 1;
}

/// Kotlin, JavaScript, Go and Rust.
std::vector<Definition> keyword_definitions(const TokenizedFile& file) {
  std::vector<Definition> found;
  for (std::size_t at = 0; at < file.size(); ++at) {
    std::optional<std::size_t> name;
    if (file.is_name(at)) {
      const bool is_method = file.dialect() == Dialect::JavaScript && file[at - 1].is("{ } ;") &&
                             file[at + 1].is("(") && file[file.closing(at + 1) + 1].is("{");
      if (is_method) name = at;
    } else if (file[at].is("fun func fn function")) {
      name = name_after_keyword(file, at);
    } else if (file[at].is("class") && file.is_name(at + 1) && !file[at - 1].is("export default")) {
      name = at + 1;
    }
    if (!name) continue;
    if (const auto body = body_after(file, *name, "; = } fun class")) {
      found.push_back({*name, at, file.closing(*body) + 1});
    } else if (file.dialect() == Dialect::Kotlin) {
      found.push_back({*name, at, expression_end(file, *name)});
    }
  }
  return found;
}

std::vector<Definition> python_definitions(const TokenizedFile& file) {
  std::vector<Definition> found;
  std::vector<std::size_t> open;
  for (std::size_t at = 0; at < file.size(); ++at) {
    if (ends_line(file[at]) || (at > 0 && !ends_line(file[at - 1]))) continue;
    while (!open.empty() && file.column(at) <= file.column(found[open.back()].begin)) {
      found[open.back()].end = at;
      open.pop_back();
    }
    const std::size_t keyword = file[at].is("async") ? at + 1 : at;
    if (file[keyword].is("def class") && file.is_name(keyword + 1)) {
      open.push_back(found.size());
      found.push_back({keyword + 1, at, file.size()});
    }
  }
  return found;
}

std::vector<Definition> pascal_definitions(const TokenizedFile& file) {
  std::vector<Definition> found;
  std::vector<Definition> open;
  int blocks = 0;
  bool in_type = false;
  for (std::size_t at = 0; at < file.size(); ++at) {
    const SourceToken& token = file[at];
    if (in_type) {
      in_type = !token.is("end");
    } else if (token.is("begin asm") || (blocks > 0 && token.is("case try"))) {
      ++blocks;
    } else if (blocks > 0) {
      if (!token.is("end") || --blocks > 0 || open.empty()) continue;
      found.push_back({open.back().name, open.back().begin, at + 1});
      open.pop_back();
    } else if (token.is("record") || (token.is("class object") && file[at - 1].is("="))) {
      in_type = true;
    } else if (token.is("procedure function") && file.is_name(at + 1)) {
      open.push_back({file[at + 2].is(".") ? at + 3 : at + 1, at});
    } else if (token.is("forward") && !open.empty()) {
      open.pop_back();
    } else if (token.is("implementation")) {
      open.clear();
    }
  }
  return found;
}

}  // namespace

std::vector<Definition> find_definitions(const TokenizedFile& file) {
  const Dialect dialect = file.dialect();
  std::vector<Definition> found = dialect == Dialect::Python   ? python_definitions(file)
                                  : dialect == Dialect::Pascal ? pascal_definitions(file)
                                  : dialect == Dialect::C || dialect == Dialect::Java
                                      ? typed_definitions(file)
                                      : keyword_definitions(file);
  std::ranges::stable_sort(found, {}, &Definition::begin);
  return found;
}

}  // namespace gavel::similarity
