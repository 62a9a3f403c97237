#include "judge/authoring/harden/mutations.hpp"

#include <algorithm>
#include <map>

#include "judge/base/text.hpp"

namespace gavel {
namespace {

using Swaps = std::map<std::string_view, std::vector<std::string>>;

const Swaps& operator_swaps() {
  static const Swaps swaps = {
      {"<", {"<="}},        {"<=", {"<"}},       {">", {">="}},  {">=", {">", "=="}},
      {"==", {"!=", ">="}}, {"!=", {"=="}},      {"+", {"-"}},   {"-", {"+"}},
      {"*", {"+"}},         {"/", {"*"}},        {"//", {"/"}},  {"%", {"/"}},
      {"|", {"^", "+"}},    {"^", {"|"}},        {"&", {"|"}},   {"-=", {"+="}},
      {"+=", {"=", "-="}},  {"|=", {"=", "^="}}, {"^=", {"|="}}, {"&&", {"||"}},
      {"||", {"&&"}},       {"and", {"or"}},     {"or", {"and"}}};
  return swaps;
}

const Swaps& word_swaps() {
  static const Swaps swaps = {{"min", {"max"}},
                              {"max", {"min"}},
                              {"true", {"false"}},
                              {"false", {"true"}},
                              {"True", {"False"}},
                              {"False", {"True"}},
                              {"break", {"continue"}},
                              {"continue", {"break"}},
                              {"popleft", {"pop"}},
                              {"push_front", {"push_back"}},
                              {"appendleft", {"append"}},
                              {"lower_bound", {"upper_bound"}},
                              {"upper_bound", {"lower_bound"}},
                              {"bisect_left", {"bisect_right"}},
                              {"bisect_right", {"bisect_left"}},
                              {"int64_t", {"int32_t"}},
                              {"uint64_t", {"uint32_t"}},
                              {"int32_t", {"int16_t"}},
                              {"__int128", {"long long"}},
                              {"double", {"float"}}};
  return swaps;
}

constexpr std::string_view kTypeWords =
    "int long short char bool double float unsigned signed void auto const constexpr static";

class MutationFinder {
 public:
  MutationFinder(std::string_view source, Dialect dialect)
      : source_(source), python_(dialect == Dialect::Python), tokens_(tokenize(source, dialect)) {
    // Empty tokens at both ends spare every look at a neighbour a check.
    tokens_.insert(tokens_.begin(), {SourceToken::Kind::LineEnd, source.substr(0, 0)});
    tokens_.insert(tokens_.end(), 2, {SourceToken::Kind::LineEnd, source.substr(source.size())});
  }

  std::vector<Mutation> run() {
    for (std::size_t index = 1; index + 2 < tokens_.size(); ++index) {
      const SourceToken& token = tokens_[index];
      if (token.kind == SourceToken::Kind::Number) change_number(index);
      if (token.kind != SourceToken::Kind::Angle && follows_value(index))
        swap(index, operator_swaps());
      swap(index, word_swaps());
      if (!python_) narrow_type(index);
      if (token.is("&& || and or") && follows_value(index)) drop_operands(index);
      if (token.is("if elif")) fix_condition(index);
      if (starts_statement(index)) change_statement(index);
    }
    return std::move(found_);
  }

 private:
  /// Replaces the tokens `first` to `last`.
  void add(std::size_t first, std::size_t last, std::string replacement) {
    const std::size_t offset = tokens_[first].text.data() - source_.data();
    const std::size_t end = tokens_[last].text.data() + tokens_[last].text.size() - source_.data();
    if (first <= last) found_.push_back({offset, end - offset, std::move(replacement)});
  }

  void swap(std::size_t index, const Swaps& swaps) {
    const auto entry = swaps.find(tokens_[index].text);
    if (entry == swaps.end()) return;
    for (const std::string& replacement : entry->second) add(index, index, replacement);
  }

  /// Whether an operator here has two operands, and is no sign, pointer or reference.
  bool follows_value(std::size_t index) const {
    const SourceToken& before = tokens_[index - 1];
    if (tokens_[index].in_template || before.is(kTypeWords) ||
        before.is("return case operator in")) {
      return false;
    }
    const bool hugs_type = !python_ && tokens_[index].is("& * &&") &&
                           before.text.end() == tokens_[index].text.begin() &&
                           tokens_[index].text.end() != tokens_[index + 1].text.begin();
    return !hugs_type && (before.kind <= SourceToken::Kind::Text || before.is(") ]"));
  }

  void change_number(std::size_t index) {
    std::string digits = replaced(replaced(lowercase(tokens_[index].text), "'", ""), "_", "");
    const std::size_t suffix_at = digits.find_last_not_of("lu") + 1;
    const std::string suffix = digits.substr(suffix_at);
    digits.resize(suffix_at);
    if (!suffix.empty()) add(index, index, digits);
    const std::optional<double> real = parse_real(digits);
    const std::optional<std::int64_t> whole = parse_integer(digits);
    if (whole && *whole < 100'000) {
      // `return 0` ends main.
      if (*whole == 0 && tokens_[index - 1].is("return") && tokens_[index].braces == 1) return;
      add(index, index, std::to_string(*whole + 1) + suffix);
      add(index, index, *whole > 0 ? std::to_string(*whole - 1) + suffix : "(-1)");
    }
    if (real && *real > 0 && *real < 1e-3) add(index, index, "1e-2");
    // A smaller array, or too small an infinity.
    const double size =
        digits.starts_with("0x3f3f") || digits.starts_with("0x7f") ? 1e9 : real.value_or(0);
    if (size < 20 || size > 9e18) return;
    add(index, index, std::to_string(static_cast<std::int64_t>(size / 2)) + suffix);
    for (const std::int64_t smaller :
         {1'000'000'000, 1'000'000, 30'000, 10'000, 2'500, 1'000, 100}) {
      if (smaller * 4.0 <= size) add(index, index, std::to_string(smaller) + suffix);
    }
  }

  void narrow_type(std::size_t index) {
    const SourceToken& token = tokens_[index];
    const SourceToken& next = tokens_[index + 1];
    if (tokens_[index - 1].is("long short") || next.is("main")) return;
    if (token.is("long")) {
      const std::size_t last = index + (next.is("long") ? 1 : 0);
      add(index, last + (tokens_[last + 1].is("int") ? 1 : 0),
          tokens_[last + 1].is("double") ? "" : "int");
    }
    // Loop counters are many, and seldom the ones that overflow.
    if (token.is("int") && !(index > 1 && tokens_[index - 2].is("for"))) add(index, index, "short");
    if (token.is("int short") && (token.in_template || tokens_[index + 2].is("["))) {
      add(index, index, tokens_[index - 1].is("unsigned") ? "char" : "signed char");
    }
  }

  /// The last token of the operand beside the operator at `index`; `step` is 1 or -1.
  std::size_t operand_end(std::size_t index, int step) const {
    const SourceToken& joint = tokens_[index];
    const bool weak = joint.is("|| or");
    for (;; index += step) {
      const SourceToken& next = tokens_[index + step];
      if (next.kind == SourceToken::Kind::LineEnd || next.brackets < joint.brackets) return index;
      if (next.brackets > joint.brackets) continue;
      if (next.is("|| or ; , ? : = { } return if elif while else") || (!weak && next.is("&& and")))
        return index;
    }
  }

  void drop_operands(std::size_t index) {
    add(operand_end(index, -1), index, "");
    add(index, operand_end(index, 1), "");
  }

  void fix_condition(std::size_t index) {
    const int brackets = tokens_[index].brackets;
    std::size_t end = index + 2;
    const auto closes = [&](const SourceToken& token) {
      return token.brackets <= brackets && token.is(python_ ? ": else ) ]" : ")");
    };
    while (tokens_[end].kind != SourceToken::Kind::LineEnd && !closes(tokens_[end])) ++end;
    if (!closes(tokens_[end]) || (!python_ && !tokens_[index + 1].is("("))) return;
    const std::size_t first = index + (python_ ? 1 : 2);
    add(first, end - 1, python_ ? "False" : "0");
    add(first, end - 1, python_ ? "True" : "1");
  }

  bool starts_statement(std::size_t index) const {
    const SourceToken& token = tokens_[index];
    const SourceToken& before = tokens_[index - 1];
    if (token.brackets != 0 || (token.kind != SourceToken::Kind::Word && !token.is("++ --")))
      return false;
    if (token.is("if elif else for while do switch case default return def class import from using "
                 "typedef struct try except with global nonlocal pass public private")) {
      return false;
    }
    if (python_)
      return token.braces == 0 && (before.kind == SourceToken::Kind::LineEnd || before.is(": ;"));
    return token.braces > 0 && before.is("; { } ) else");
  }

  /// Drops a statement. The declaration of a container, or of an object without an initialiser,
  /// becomes static instead, so that it keeps the last case's contents.
  void change_statement(std::size_t first) {
    bool declares = tokens_[first].is(kTypeWords) && !python_;
    bool container = false;
    bool in_head = true;
    std::size_t last = first;
    for (; tokens_[last].kind != SourceToken::Kind::LineEnd; ++last) {
      const SourceToken& token = tokens_[last];
      if (token.braces < tokens_[first].braces ||
          (token.is("{") && tokens_[last - 1].is(") const")))
        return;
      if (token.brackets == 0 && token.braces == tokens_[first].braces && token.is(";")) break;
      in_head = in_head && (token.in_template || !token.is("= ( [ << >> . ->"));
      const bool names =
          in_head && !token.in_template && tokens_[last + 1].kind == SourceToken::Kind::Word;
      if (!python_ && in_head && token.kind == SourceToken::Kind::Angle) container = true;
      declares = declares || (!python_ && names && token.kind == SourceToken::Kind::Word);
    }
    const bool object = declares && last == first + 2 && !tokens_[first].is(kTypeWords);
    if ((container || object) && !tokens_[first].is("static const constexpr")) {
      add(first, first, "static " + std::string(tokens_[first].text));
    } else if (!declares && !container) {
      add(first, last - 1, python_ ? "pass" : "");
    }
  }

  std::string_view source_;
  bool python_;
  std::vector<SourceToken> tokens_;
  std::vector<Mutation> found_;
};

}  // namespace

std::vector<Mutation> mutations_of(std::string_view source, Dialect dialect) {
  return MutationFinder(source, dialect).run();
}

LineDiff diff_of(std::string_view source, const Mutation& mutation) {
  const std::size_t start = source.substr(0, mutation.offset).rfind('\n') + 1;
  const std::size_t end =
      std::min(source.find('\n', mutation.offset + mutation.length), source.size());
  const std::string_view lines = source.substr(start, end - start);
  const Mutation local{mutation.offset - start, mutation.length, mutation.replacement};
  return {1 + static_cast<std::size_t>(std::ranges::count(source.substr(0, start), '\n')),
          joined(split_words(lines), " "), joined(split_words(local.applied_to(lines)), " ")};
}

}  // namespace gavel
