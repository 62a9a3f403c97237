#include "judge/similarity/code.hpp"

#include <algorithm>
#include <span>
#include <unordered_set>

#include "judge/base/text.hpp"
#include "judge/similarity/vocabulary.hpp"

namespace gavel::similarity {
namespace {

using Names = std::unordered_set<std::string_view>;

/// This many tokens in a row are starter code if the starter has them, even with other names. A
/// shorter run may be alike by chance, and must be a whole line of the starter, word for word.
constexpr std::size_t kStarterRunLength = 20;

bool has_known_language(const NamedBlob& file) { return dialect_of_file(file.name).has_value(); }

/// Fills in `code.files` and `code.cut`.
std::vector<ParsedFile> parse_files(std::vector<NamedBlob> files, Code& code) {
  if (std::ranges::any_of(files, has_known_language)) {
    std::erase_if(files, std::not_fn(has_known_language));
  }
  std::vector<ParsedFile> parsed;
  Bytes room = kComparedSourceLimit;
  for (const NamedBlob& file : files) {
    code.cut = code.cut || room == 0 || parsed.size() == kComparedFileLimit;
    if (code.cut) break;
    // As UTF-16 with CRLF, the same text takes up to four times the bytes.
    std::string text = plain_text(file.content.read(4 * room + 8));
    code.cut = text.size() > room;
    text.resize(std::min<Bytes>(text.size(), room));
    room -= text.size();
    TokenizedFile tokens(text, dialect_of_file(file.name).value_or(Dialect::C));
    std::vector<Definition> definitions = find_definitions(tokens);
    parsed.push_back({std::move(tokens), std::move(definitions)});
    code.files.push_back({file.name, std::move(text)});
  }
  return parsed;
}

/// The functions and types that a program uses but does not define. A copy cannot rename them.
Names library_names(const std::vector<ParsedFile>& files) {
  Names used;
  Names own;
  for (const auto& [file, definitions] : files) {
    for (const Definition& definition : definitions) own.insert(file[definition.name].text);
    const bool has_types = file.dialect() == Dialect::C || file.dialect() == Dialect::Java;
    for (std::size_t at = 0; at < file.size(); ++at) {
      if (!file.is_name(at)) continue;
      const SourceToken& next = file[at + 1];
      const bool follows_type =
          has_types && (file.is_name(at - 1) || file[at - 1].kind == SourceToken::Kind::Angle);
      const bool is_type =
          has_types && (file.is_name(at + 1) || (next.in_template && next.is("<")));
      if (next.is("= ;") || (follows_type && next.is("("))) {
        own.insert(file[at].text);
      } else if (next.is("(") || is_type) {
        used.insert(file[at].text);
      }
    }
  }
  std::erase_if(used, [&](std::string_view name) { return own.contains(name); });
  return used;
}

/// One past the import that starts at `at`; `at` if none does.
std::size_t import_end(const TokenizedFile& file, std::size_t at) {
  const bool is_import = file.dialect() == Dialect::Python
                             ? file[at].is("import from") && (at == 0 || file[at - 1].is("\n"))
                             : file[at].is("import package using use uses") && !file.is_name(at);
  if (!is_import) return at;
  if (file[at + 1].is("(")) return file.dialect() == Dialect::Go ? file.closing(at + 1) + 1 : at;
  std::size_t end = at + 1;
  while (end < file.size() && !file[end].is(";") && file.line(end) == file.line(end - 1)) {
    end = file.closing(end) + 1;
  }
  return end;
}

/// Of a string only the visible ASCII counts, so its encoding and its quotes make no difference.
std::uint32_t spelling_hash(const SourceToken& token) {
  const bool is_text = token.kind == SourceToken::Kind::Text;
  std::uint64_t hash = 1;
  for (const unsigned char byte : token.text) {
    if (is_text && (byte <= ' ' || byte > '~' || byte == '"' || byte == '\'')) continue;
    hash = hash_step(hash, byte);
  }
  return static_cast<std::uint32_t>(hash_step(hash, is_text ? 1 : 0));
}

CodeToken::Kind kind_of(const TokenizedFile& file, std::size_t at, const Names& library) {
  if (file[at].kind == SourceToken::Kind::Number) return CodeToken::Kind::Number;
  if (file[at].kind == SourceToken::Kind::Text) return CodeToken::Kind::Text;
  return file.is_name(at) && !library.contains(file[at].text) ? CodeToken::Kind::Name
                                                              : CodeToken::Kind::Fixed;
}

/// Calls `take(token, index in its file)` for each token that is compared.
void for_each_token(const std::vector<ParsedFile>& files, const auto& take) {
  const Names library = library_names(files);
  for (std::size_t index = 0; index < files.size(); ++index) {
    const TokenizedFile& file = files[index].tokens;
    for (std::size_t at = 0; at < file.size(); ++at) {
      if (const std::size_t end = import_end(file, at); end > at) {
        at = end - 1;
      } else if (file[at].kind != SourceToken::Kind::LineEnd &&
                 !is_optional(file[at].text, file.dialect())) {
        take(CodeToken{kind_of(file, at, library), static_cast<std::uint16_t>(index), file.line(at),
                       file.offset(at), static_cast<std::uint32_t>(file[at].text.size()),
                       spelling_hash(file[at])},
             at);
      }
    }
  }
}

/// The hash of the run that starts at each token.
std::vector<std::uint64_t> starter_run_hashes(std::span<const CodeToken> tokens) {
  std::vector<std::uint64_t> hashes;
  for (std::size_t start = 0; start + kStarterRunLength <= tokens.size(); ++start) {
    std::uint64_t& hash = hashes.emplace_back();
    for (const CodeToken& token : tokens.subspan(start, kStarterRunLength)) {
      hash = hash_step(hash, token.without_name());
    }
  }
  return hashes;
}

struct LineOfTokens {
  std::size_t begin = 0;
  std::size_t end = 0;
  std::uint64_t hash = 0;
};

std::vector<LineOfTokens> lines_of(std::span<const CodeToken> tokens) {
  std::vector<LineOfTokens> lines;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    if (at == 0 || tokens[at].line != tokens[at - 1].line ||
        tokens[at].file != tokens[at - 1].file) {
      lines.push_back({at});
    }
    lines.back().end = at + 1;
    lines.back().hash = hash_step(lines.back().hash, tokens[at].text);
  }
  return lines;
}

}  // namespace

CodeReader::CodeReader(const std::vector<NamedBlob>& starter) {
  for (const NamedBlob& file : starter) {
    if (!has_known_language(file)) continue;
    Code code;
    const std::vector<ParsedFile> parsed = parse_files({file}, code);
    const TokenizedFile& tokens = parsed[0].tokens;
    for_each_token(parsed, [&](const CodeToken& token, std::size_t at) {
      code.tokens.push_back(token);
      if (tokens.is_name(at)) starter_names_.emplace(tokens[at].text);
    });
    for (const std::uint64_t hash : starter_run_hashes(code.tokens)) starter_runs_.insert(hash);
    for (const LineOfTokens& line : lines_of(code.tokens)) ++starter_lines_[line.hash];
  }
}

Code CodeReader::read(const std::vector<NamedBlob>& files) const {
  Code code;
  const std::vector<ParsedFile> parsed = parse_files(files, code);
  const std::vector<std::vector<bool>> unused = find_unused_code(parsed, starter_names_);
  for_each_token(parsed, [&](const CodeToken& token, std::size_t at) {
    (unused[token.file][at] ? code.left_out : code.tokens).push_back(token);
  });
  if (!starter_lines_.empty()) leave_out_starter_code(code);
  return code;
}

void CodeReader::leave_out_starter_code(Code& code) const {
  std::vector<bool> given(code.tokens.size());
  const auto mark = [&](std::size_t begin, std::size_t end) {
    for (std::size_t at = begin; at < end; ++at) given[at] = true;
  };
  const std::vector<std::uint64_t> runs = starter_run_hashes(code.tokens);
  for (std::size_t start = 0; start < runs.size(); ++start) {
    if (starter_runs_.contains(runs[start])) mark(start, start + kStarterRunLength);
  }
  // A line such as `return 0;` is left out only as often as the starter has it. Lines within the
  // runs are counted first.
  std::vector<LineOfTokens> lines = lines_of(code.tokens);
  std::ranges::stable_partition(
      lines, [&](const LineOfTokens& line) -> bool { return given[line.begin]; });
  std::unordered_map<std::uint64_t, std::size_t> seen;
  for (const LineOfTokens& line : lines) {
    const auto found = starter_lines_.find(line.hash);
    if (found != starter_lines_.end() && ++seen[line.hash] <= found->second)
      mark(line.begin, line.end);
  }
  std::vector<CodeToken> own;
  for (std::size_t at = 0; at < given.size(); ++at) {
    (given[at] ? code.left_out : own).push_back(code.tokens[at]);
  }
  code.tokens = std::move(own);
}

}  // namespace gavel::similarity
