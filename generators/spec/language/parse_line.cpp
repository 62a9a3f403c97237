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

void add_field(Spec& spec, Line& line, Node word, bool numbered) {
  const std::string text = word.text;
  if (!is_name(text.substr(0, 1))) {
    if (text.size() > 2 && text.front() == '\'' && text.back() == '\'') {
      word.text = text.substr(1, text.size() - 2);
    }
    return line.fields.push_back({.literal = symbols_of(word)});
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
  if (bracket == std::string::npos) return line.fields.push_back(std::move(field));
  word.text = text.substr(bracket + 1, text.size() - bracket - 2);
  word.place.column += static_cast<int>(bracket) + 1;
  add_array(spec, line, std::move(field), word);
}

/// Declares size_of_a for an array a whose size is given as a range.
int add_size_variable(Spec& spec, const Field& array, const Node& size) {
  Range range = read_range(spec, size);
  if (!range.least || !range.most) {
    fail_at(size, "the range " + in_quotes(range.text) + " needs both ends",
            "Give the least and the most number of values, as in 1..10^5.");
  }
  const std::string stem = "size_of_" + spec.variables[array.variable].name;
  std::string name = stem;
  for (int copy = 2; spec.find_variable(name) >= 0; ++copy) name = stem + std::to_string(copy);
  const int counter = numbered_variable(spec, name, size.place);
  spec.variables[counter].range = std::move(range);
  spec.variables[counter].declared = true;
  return counter;
}

}  // namespace

void add_array(Spec& spec, Line& line, Field array, const Node& size, bool until_eol) {
  const bool is_range = text_of(size).find("..") != std::string::npos;
  if (!is_range && !until_eol) {
    array.size = read_amount(spec, size);
    return line.fields.push_back(std::move(array));
  }
  if (!is_range && !is_name(size.text)) {
    fail_at(size, "with until, size names the variable that bounds the array",
            "Declare one, such as n: 1..100, and write size: n.");
  }
  const Variable& element = spec.variables[array.variable];
  if (element.kind == Variable::Kind::String &&
      (element.alphabet.has(' ') || element.range.least->constant == Number{0})) {
    fail_at(size, "strings that may be empty or hold spaces cannot be counted",
            "Give the array a size that the input states, or make the line one string.");
  }
  const int counter =
      is_range ? add_size_variable(spec, array, size) : names_in(spec)(size.text, size.place);
  const std::string name = spec.variables[counter].name;
  line.fields.push_back({.variable = numbered_variable(spec, name, size.place), .unstated = true});
  array.size = parse_expression(name, size.place, names_in(spec));
  line.fields.push_back(std::move(array));
}

Item parse_line(Spec& spec, const Node& node, int numbered) {
  const std::string& text = text_of(node);
  if (text.find('\n') != std::string::npos) {
    fail_at(node, "one entry holds several lines", "Begin each line of the input with \"- \".");
  }
  Line line;
  for (std::size_t start = 0; (start = text.find_first_not_of(" \t", start)) != text.npos;) {
    if (line.fields.size() >= kMaxListLength) {
      fail_at(node, "a line has more than " + std::to_string(kMaxListLength) + " fields",
              "Use an array: a[n].");
    }
    const std::size_t end = field_end(text, start);
    const Node word{.kind = Node::Kind::Scalar,
                    .place = {node.place.line, node.place.column + static_cast<int>(start)},
                    .text = text.substr(start, end - start)};
    if (line.fields.size() >= 2 && line.fields[line.fields.size() - 2].unstated) {
      fail_at(word, "nothing can follow an array whose size is a range",
              "Such an array runs to the end of its line. Otherwise give it one size: a[n].");
    }
    add_field(spec, line, word, numbered > 0);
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
      Range range = read_range(spec, entry);
      // The plain floor fills whatever is left, so it can have a least count but no most.
      const bool floor = entry.key == grid.fill.substr(0, 1) && !range.most;
      grid.counts.push_back({floor ? entry.key : claim(symbols), std::move(range)});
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
