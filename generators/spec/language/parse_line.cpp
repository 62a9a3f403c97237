#include "generators/spec/language/syntax.hpp"

namespace gavel::spec {
namespace {

/// Where the field that begins at `start` ends: at a space outside square brackets.
std::size_t field_end(const std::string& text, std::size_t start) {
  const bool named = is_name(text.substr(start, 1));
  bool inside = false;
  for (; start < text.size() && (inside || (text[start] != ' ' && text[start] != '\t')); ++start) {
    if (named && (text[start] == '[' || text[start] == ']')) inside = text[start] == '[';
  }
  return start;
}

Field parse_field(Spec& spec, Node word, bool numbered) {
  const std::string text = word.text;
  if (!is_name(text.substr(0, 1))) {
    if (text.size() > 2 && text.front() == '\'' && text.back() == '\'') {
      word.text = text.substr(1, text.size() - 2);
    }
    return {.literal = symbols_of(word)};
  }
  const std::size_t bracket = text.find('[');
  const std::string name = text.substr(0, bracket);
  if (!is_name(name) || (bracket != std::string::npos && text.back() != ']')) {
    fail_at(word, in_quotes(text) + " is neither a variable nor an array",
            "Write names with spaces between them, and an array as a[n].");
  }
  Field field;
  field.variable =
      numbered ? numbered_variable(spec, name, word.place) : names_in(spec)(name, word.place);
  if (!numbered && !spec.variables[field.variable].declared) {
    fail_at(word, in_quotes(name) + " has no bounds here", "Declare it under \"vars\".");
  }
  if (bracket != std::string::npos) {
    word.text = text.substr(bracket + 1, text.size() - bracket - 2);
    word.place.column += static_cast<int>(bracket) + 1;
    field.size = read_amount(spec, word);
  }
  return field;
}

}  // namespace

Item parse_line(Spec& spec, const Node& node, int numbered) {
  const std::string& text = text_of(node);
  if (text.find('\n') != std::string::npos) {
    fail_at(node, "one entry holds several lines", "Begin each line of the input with \"- \".");
  }
  Line line;
  for (std::size_t start = 0; (start = text.find_first_not_of(" \t", start)) != text.npos;) {
    if (line.fields.size() == kMaxListLength) {
      fail_at(node, "a line has more than " + std::to_string(kMaxListLength) + " fields",
              "Use an array: a[n].");
    }
    const std::size_t end = field_end(text, start);
    const Node word{.kind = Node::Kind::Scalar,
                    .place = {node.place.line, node.place.column + static_cast<int>(start)},
                    .text = text.substr(start, end - start)};
    line.fields.push_back(parse_field(spec, word, numbered > 0));
    if (line.fields.back().variable >= 0) --numbered;
    start = end;
  }
  return {node.place, std::move(line)};
}

Grid parse_grid(const Spec& spec, const Node& node) {
  allow_keys(node, {"grid", "rows", "cols", "fill", "wall", "count", "once", "is"});
  Alphabet used;
  const auto claim = [&](const Node& symbols) {
    for (const char symbol : symbols_of(symbols)) {
      if (used.has(symbol)) {
        fail_at(symbols, "the grid's symbol " + in_quotes({&symbol, 1}) + " is given twice",
                "Keep it under one of fill, wall, count and once.");
      }
      used.add(symbol);
    }
    return symbols.text;
  };

  Grid grid{.name = symbols_of(*find_key(node, "grid"))};
  grid.rows = read_amount(spec, need_key(node, "rows", "H"));
  grid.columns = read_amount(spec, need_key(node, "cols", "W"));
  grid.fill = claim(need_key(node, "fill", "\".\""));
  grid.bordered = properties_of(node, {"bordered"}).contains("bordered");
  if (grid.bordered || find_key(node, "wall") != nullptr) {
    grid.wall = claim(need_key(node, "wall", "\"#\""));
  }
  if (const Node* counts = find_key(node, "count")) {
    for (const Node& entry : entries_of(*counts)) {
      const Node symbols{.kind = Node::Kind::Scalar, .place = entry.key_place, .text = entry.key};
      grid.counts.push_back({claim(symbols), read_range(spec, entry)});
    }
  }
  if (const Node* once = find_key(node, "once")) {
    allow_keys(*once, {"of", "first"});
    grid.once = claim(need_key(*once, "of", "ABCDEFGHIJ"));
    grid.once_count = read_amount(spec, need_key(*once, "first", "M"));
  }
  return grid;
}

}  // namespace gavel::spec
