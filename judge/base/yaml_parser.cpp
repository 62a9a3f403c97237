// Builds `Yaml` from yaml-cpp's events. Its own node tree accepts a key that is given twice, and
// cannot be bounded while it grows.

#include <algorithm>
#include <map>
#include <optional>
#include <sstream>

#include <fmt/format.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include "judge/base/text.hpp"
#include "judge/base/yaml.hpp"

namespace gavel {
namespace {

class YamlBuilder : public YAML::EventHandler {
 public:
  YamlBuilder(const std::string& file, DuplicateKeys duplicates)
      : file_(file), duplicates_(duplicates) {
    root_.location = {file, 1, 1};
  }

  Yaml take() { return std::move(root_); }
  /// Of the last value that was read.
  Location last_place() const { return at(last_mark_); }
  Location at(const YAML::Mark& mark) const { return {file_, mark.line + 1, mark.column + 1}; }

  /// yaml-cpp finds empty documents without end before a comma outside all brackets.
  void OnDocumentStart(const YAML::Mark& mark) override {
    if (std::exchange(document_start_, mark.pos) != mark.pos) return;
    throw UserError(at(mark), "this comma stands outside all brackets", "Remove it.");
  }
  void OnDocumentEnd() override {}

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    finish(begin(Yaml::Kind::Null, mark, anchor));
  }

  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& text) override {
    Piece piece = begin(Yaml::Kind::Scalar, mark, anchor);
    piece.value.scalar = text;
    piece.value.quoted = tag == "!";
    spend(text.size() / kBytesPerValue, mark);
    finish(std::move(piece));
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const auto found = anchored_.find(anchor);
    if (found == anchored_.end()) {
      throw UserError(at(mark), "an alias refers to a value that holds it", "Write the value out.");
    }
    const Anchored& original = found->second;
    const std::size_t spent_before = spent_;
    spend(original.cost, mark);
    check_depth(open_.size() + original.height, mark);
    finish({.value = original.value, .spent_before = spent_before, .height = original.height});
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    open_.push_back(begin(Yaml::Kind::List, mark, anchor));
  }

  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value /*style*/) override {
    open_.push_back(begin(Yaml::Kind::Map, mark, anchor));
  }

  void OnSequenceEnd() override { close(); }
  void OnMapEnd() override { close(); }

 private:
  /// A long text counts as several values, so that aliases cannot multiply it without bound.
  static constexpr std::size_t kBytesPerValue = 100;

  struct Piece {
    Yaml value;
    YAML::anchor_t anchor = YAML::NullAnchor;
    std::size_t spent_before = 0;
    std::size_t height = 1;
    std::optional<Yaml> pending_key;
    std::map<std::string, std::size_t> positions;
  };

  struct Anchored {
    Yaml value;
    std::size_t cost;
    std::size_t height;
  };

  void spend(std::size_t values, const YAML::Mark& mark) {
    if ((spent_ += values) <= kYamlValueLimit) return;
    throw UserError(at(mark), fmt::format("more than {} values in one file", kYamlValueLimit),
                    "Make the file smaller; an alias counts as all that it stands for.");
  }

  void check_depth(std::size_t depth, const YAML::Mark& mark) const {
    if (depth <= kYamlDepthLimit) return;
    throw UserError(at(mark), fmt::format("nested more than {} deep", kYamlDepthLimit),
                    "Flatten the file.");
  }

  Piece begin(Yaml::Kind kind, const YAML::Mark& mark, YAML::anchor_t anchor) {
    check_depth(open_.size() + 1, mark);
    last_mark_ = mark;
    Piece piece{
        .value = {.kind = kind, .location = at(mark)}, .anchor = anchor, .spent_before = spent_};
    spend(1, mark);
    return piece;
  }

  void close() {
    Piece piece = std::move(open_.back());
    open_.pop_back();
    finish(std::move(piece));
  }

  void finish(Piece piece) {
    if (piece.anchor != YAML::NullAnchor) {
      const std::size_t cost = spent_ - piece.spent_before;
      anchored_.insert_or_assign(piece.anchor, Anchored{piece.value, cost, piece.height});
      spent_ += cost;
    }
    if (open_.empty()) {
      set_root(std::move(piece.value));
      return;
    }
    Piece& parent = open_.back();
    parent.height = std::max(parent.height, piece.height + 1);
    if (parent.value.is_list()) {
      parent.value.items.push_back(std::move(piece.value));
    } else if (!parent.pending_key) {
      parent.pending_key = std::move(piece.value);
    } else {
      add_entry(parent, *std::exchange(parent.pending_key, std::nullopt), std::move(piece.value));
    }
  }

  void set_root(Yaml value) {
    if (value.is_null()) return;
    if (!root_.is_null()) value.fail("a second document begins here", "Remove the '---' above.");
    root_ = std::move(value);
  }

  void add_entry(Piece& map, const Yaml& key, Yaml value) const {
    if (key.is_list() || key.is_map()) {
      key.fail("a key must be plain text", "Put quotes around text that starts with { or [.");
    }
    if (key.scalar.starts_with("\u00a0") || key.scalar.starts_with("\u3000")) {
      key.fail("this line is indented with a no-break or a wide space", "Write plain spaces.");
    }
    value.key = key.scalar;
    value.key_location = key.location;
    if (value.is_null()) value.location = key.location;
    std::vector<Yaml>& entries = map.value.items;
    const auto [position, is_new] = map.positions.emplace(key.scalar, entries.size());
    if (is_new) {
      entries.push_back(std::move(value));
    } else if (duplicates_ == DuplicateKeys::KeepLast) {
      entries[position->second] = std::move(value);
    } else {
      key.fail("the key '" + shortened(key.scalar, 60) + "' is given twice",
               fmt::format("Remove it here or on line {}.",
                           entries[position->second].key_location.line));
    }
  }

  const std::string& file_;
  DuplicateKeys duplicates_;
  Yaml root_;
  std::vector<Piece> open_;
  std::map<YAML::anchor_t, Anchored> anchored_;
  std::size_t spent_ = 0;
  YAML::Mark last_mark_;
  int document_start_ = -1;
};

std::string remedy_for_syntax(std::string_view text, int line_number) {
  if (text.starts_with("```")) return "Remove the lines of ``` that came with the copied text.";
  const std::vector<std::string> lines = split(text, '\n');
  // The parser stumbles only on a later line.
  for (std::size_t index = 0; index < lines.size(); ++index) {
    if (lines[index].find("\u00a0") == std::string::npos) continue;
    return fmt::format("Line {} has a no-break space; write a plain one.", index + 1);
  }
  if (line_number >= 1 && line_number <= std::ssize(lines)) {
    const std::string& line = lines[line_number - 1];
    if (line.find('\t') < line.find_first_not_of(" \t")) return "Indent with spaces, not tabs.";
  }
  return "Check the indentation and the brackets, and put quotes around text that holds ': ' or "
         "starts with one of @ * & ! % ` | >.";
}

}  // namespace

Yaml parse_yaml(std::string_view text, const std::string& file_name, DuplicateKeys duplicates) {
  if (text.size() > kYamlSizeLimit) {
    throw UserError({file_name}, "the file is larger than " + format_bytes(kYamlSizeLimit),
                    "Check that it is the file you meant.");
  }
  // The last line is a comment, since yaml-cpp lets an open quotation end at an empty one.
  std::string source = plain_text(text);
  if (source.ends_with('\n')) source += '#';
  // It also scans all that is in brackets before it reports any of it.
  const auto is_flow_mark = [](char byte) { return byte == '[' || byte == '{' || byte == ','; };
  if (std::ranges::count_if(source, is_flow_mark) > kYamlValueLimit) {
    throw UserError({file_name},
                    fmt::format("more than {} brackets and commas in one file", kYamlValueLimit),
                    "Make the file smaller; a long input belongs in a file of its own.");
  }
  std::istringstream stream(source);
  YamlBuilder builder(file_name, duplicates);
  try {
    YAML::Parser parser(stream);
    while (parser.HandleNextDocument(builder)) {
    }
  } catch (const YAML::Exception& error) {
    const Location location = builder.at(error.mark);
    if (error.msg == YAML::ErrorMsg::EOF_IN_SCALAR) {
      throw UserError(builder.last_place(), "a quotation mark is never closed",
                      "Close it, on this line or soon after it.");
    }
    throw UserError(location, "not valid YAML: " + error.msg,
                    remedy_for_syntax(source, location.line));
  }
  return builder.take();
}

Yaml load_yaml(const fs::path& path, DuplicateKeys duplicates) {
  return parse_yaml(read_file(path, kYamlSizeLimit), path, duplicates);
}

}  // namespace gavel
