#include "judge/authoring/harden/combined_mutants.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "judge/base/text.hpp"

namespace gavel {
namespace {

/// With its number, the file name under which a compiler reports a mutant's errors.
constexpr std::string_view kMutantFile = "gavel-mutant-";

/// It includes no header, whose names might clash with the program's.
constexpr std::string_view kMutantSwitch =
    R"(extern char* gavel_getenv(const char*) __asm__("getenv");
extern int gavel_atoi(const char*) __asm__("atoi");
static int gavel_mutant;
__attribute__((constructor(101))) static void gavel_choose_mutant(void) {{
  gavel_mutant = gavel_atoi(gavel_getenv("{}"));
}}
)";

/// Splits function bodies into statements. What it misreads does not compile.
class StatementFinder {
 public:
  explicit StatementFinder(std::string_view source)
      : source_(source), tokens_(tokenize(source, Dialect::C)) {}

  std::vector<MutantCombiner::Statement> run() {
    bool at_compile_time = false;
    for (std::size_t index = 0; index < tokens_.size();) {
      const SourceToken& token = tokens_[index];
      if (token.is("define")) {
        index = after_define(index);
        continue;
      }
      at_compile_time = at_compile_time || token.is("constexpr consteval");
      const bool opens_body =
          token.is("{") && index > 0 && tokens_[index - 1].is(") const noexcept override");
      if (!opens_body) {
        ++index;
      } else {
        index = at_compile_time ? after_group(index) : read_block(index, 0);
      }
      if (opens_body || token.is(";")) at_compile_time = false;
    }
    return std::move(found_);
  }

 private:
  /// Deeper statements are copied with the one around them.
  static constexpr int kDeepest = 100;

  bool is(std::size_t index, std::string_view words) const {
    return index < tokens_.size() && tokens_[index].is(words);
  }
  bool is_word(std::size_t index) const {
    return index < tokens_.size() && tokens_[index].kind == SourceToken::Kind::Word;
  }
  std::size_t offset_of(std::size_t index) const {
    return tokens_[index].text.data() - source_.data();
  }

  std::size_t after_define(std::size_t index) const {
    while (index < tokens_.size() && tokens_[index].kind != SourceToken::Kind::LineEnd) ++index;
    return std::min(index + 1, tokens_.size());
  }

  /// Past the bracket that closes this one; past the token itself if it opens nothing.
  std::size_t after_group(std::size_t index) const {
    for (int depth = 0; index < tokens_.size();) {
      depth += is(index, "( [ {") ? 1 : is(index, ") ] }") ? -1 : 0;
      ++index;
      if (depth <= 0) break;
    }
    return index;
  }

  std::size_t after_next(std::size_t index, std::string_view end) const {
    while (index < tokens_.size() && !is(index, end)) {
      if (is(index, "}")) return index;
      index = after_group(index);
    }
    return std::min(index + 1, tokens_.size());
  }

  /// Errs towards true, which only makes the copy longer.
  bool may_declare(std::size_t index) const {
    if (!is_word(index) || is(index, "return break continue goto delete throw")) return false;
    if (is(index, "auto int long char bool double void")) return true;
    while (is(index + 1, "::") && is_word(index + 2)) index += 2;
    return is_word(index + 1) || is(index + 1, "< * & && {");
  }

  /// The end of a statement that holds others, or `index` if none begins there.
  std::size_t read_compound(std::size_t index, int depth) {
    if (is(index, "{")) return read_block(index, depth);
    if (is(index, "do")) return after_next(read_statement(index + 1, 0, depth), ";");
    const std::size_t bracket = index + (is(index + 1, "constexpr") ? 2 : 1);
    if (!is_word(index) || is(index, "return") || !is(bracket, "(")) return index;
    const std::size_t body = after_group(bracket);
    // A macro such as rep(i, n) stands for a loop.
    if (!is(index, "if for while switch") && !is(body, "{") && !is_word(body)) return index;
    const std::size_t end = read_statement(body, 0, depth);
    return is(index, "if") && is(end, "else") ? read_statement(end + 1, 0, depth) : end;
  }

  /// Returns the index past it. `scope_end` is 0 unless it stands directly in a block.
  std::size_t read_statement(std::size_t first, std::size_t scope_end, int depth) {
    while (is(first, "case") || (is_word(first) && is(first + 1, ":"))) {
      first = after_next(first, ":");
    }
    if (is(first, "define")) return after_define(first);
    std::size_t end = depth < kDeepest ? read_compound(first, depth + 1) : first;
    const bool declares = end == first && may_declare(first);
    if (end == first) end = after_next(first, ";");
    if (end > first) {
      found_.push_back({offset_of(first), offset_of(end - 1) + tokens_[end - 1].text.size(),
                        declares ? scope_end : 0});
    }
    return end;
  }

  std::size_t read_block(std::size_t open, int depth) {
    const std::size_t end = after_group(open);
    for (std::size_t index = open + 1; index + 1 < end;) {
      index = std::max(index + 1, read_statement(index, offset_of(end - 1), depth));
    }
    return end;
  }

  std::string_view source_;
  std::vector<SourceToken> tokens_;
  std::vector<MutantCombiner::Statement> found_;
};

}  // namespace

MutantCombiner::MutantCombiner(std::string_view source)
    : source_(source), statements_(StatementFinder(source).run()) {}

const MutantCombiner::Statement* MutantCombiner::statement_around(const Mutation& mutation) const {
  const auto found = std::ranges::find_if(statements_, [&](const Statement& statement) {
    return statement.begin <= mutation.offset && mutation.offset + mutation.length <= statement.end;
  });
  return found == statements_.end() ? nullptr : &*found;
}

std::string MutantCombiner::combine(const std::map<std::size_t, Mutation>& mutations) const {
  std::map<std::size_t, std::string> insertions;
  for (const auto& [number, mutation] : mutations) {
    const auto [begin, end, scope_end] = *statement_around(mutation);
    const Mutation local{mutation.offset - begin, mutation.length, mutation.replacement};
    insertions[begin] += fmt::format(
        "if (__builtin_expect(gavel_mutant == {0}, 0)) {{\n#line 1 \"{1}{0}\"\n{2}\n}}\n"
        "#line 1 \"original\"\nelse {3}",
        number, kMutantFile,
        local.applied_to(source_.substr(begin, std::max(end, scope_end) - begin)),
        scope_end > 0 ? "{ " : "");
    if (scope_end > 0) insertions[scope_end] += "}";
  }
  std::string text = fmt::format(kMutantSwitch, kMutantVariable);
  std::size_t copied = 0;
  for (const auto& [offset, insertion] : insertions) {
    text.append(source_.substr(copied, offset - copied)).append(insertion);
    copied = offset;
  }
  return text.append(source_.substr(copied));
}

std::set<std::size_t> blamed_mutants(std::string_view log) {
  std::set<std::size_t> numbers;
  for (const std::string& line : split(log, '\n')) {
    if (!line.starts_with(kMutantFile) || line.find(": warning:") != std::string::npos) continue;
    const std::string name = line.substr(0, line.find(':'));
    // "gavel-mutant-17: In function" also comes before a warning.
    if (line.starts_with(name + ": ")) continue;
    if (const auto number = parse_integer(name.substr(kMutantFile.size()))) numbers.insert(*number);
  }
  return numbers;
}

}  // namespace gavel
