#include "generators/spec/language/syntax.hpp"

namespace gavel::spec {
namespace {

Expression less_one(const Spec& spec, const Expression& amount) {
  return parse_expression(amount.text + " - 1", amount.place, names_in(spec));
}

Numbering read_numbering(const Spec& spec, const Node& node, const Node& count) {
  Numbering numbering{read_amount(spec, count)};
  if (const Node* from = find_key(node, "from")) {
    if (text_of(*from) != "0" && from->text != "1") {
      fail_at(*from, "labels start from 0 or from 1", "Write from: 0, or leave it out for 1.");
    }
    numbering.first = from->text == "0" ? 0 : 1;
  }
  return numbering;
}

int read_name(const Spec& spec, const Node& node) {
  return names_in(spec)(text_of(node), node.place);
}

Item line_of(const Node& node, Field field) { return {node.place, Line{{std::move(field)}}}; }

Item parse_array(Spec& spec, const Node& node) {
  allow_keys(node, {"array", "size", "until", "is", "sum"});
  Field field{.variable = read_name(spec, *find_key(node, "array"))};
  const auto is = properties_of(node, {"distinct", "sorted", "reversed"});
  field.distinct = is.contains("distinct");
  if (is.contains("sorted")) field.order = Order::Sorted;
  if (is.contains("reversed")) {
    if (is.contains("sorted")) fail_at(node, "an array is sorted or reversed", "Choose one.");
    field.order = Order::Reversed;
  }
  if (const Node* sum = find_key(node, "sum")) {
    if (spec.variables[field.variable].kind > Variable::Kind::Real) {
      fail_at(*sum, "only numbers have a sum", "Limit the lengths of strings with a repeat's sum.");
    }
    field.sum = read_range(spec, *sum);
  }
  const Node* until = find_key(node, "until");
  if (until != nullptr && text_of(*until) != "eol") {
    fail_at(*until, "an array can only run until the end of its line", "Write until: eol.");
  }
  Line line;
  add_array(spec, line, std::move(field), need_key(node, "size", "n"), until != nullptr);
  return {node.place, std::move(line)};
}

Item parse_permutation(Spec& spec, const Node& node) {
  allow_keys(node, {"permutation", "size", "from"});
  const Node& name = *find_key(node, "permutation");
  Field field{.variable = numbered_variable(spec, text_of(name), name.place), .distinct = true};
  field.numbering = read_numbering(spec, node, need_key(node, "size", "n"));
  field.size = field.numbering->count;
  return line_of(node, std::move(field));
}

Item parse_parents(Spec& spec, const Node& node) {
  allow_keys(node, {"tree", "parents", "from"});
  const Node& name = *find_key(node, "parents");
  Field field{.variable = numbered_variable(spec, text_of(name), name.place), .parents = true};
  field.numbering = read_numbering(spec, node, *find_key(node, "tree"));
  field.size = less_one(spec, field.numbering->count);
  return line_of(node, std::move(field));
}

Item parse_matrix(Spec& spec, const Node& node) {
  allow_keys(node, {"matrix", "rows", "cols", "is", "diagonal"});
  Field row{.variable = read_name(spec, *find_key(node, "matrix"))};
  Repeat repeat{.count = read_amount(spec, need_key(node, "rows", "n"))};
  row.size = read_amount(spec, need_key(node, "cols", "m"));
  row.symmetric = properties_of(node, {"symmetric"}).contains("symmetric");
  if (const Node* diagonal = find_key(node, "diagonal")) {
    row.diagonal = read_amount(spec, *diagonal).constant;
    if (!row.diagonal) fail_at(*diagonal, "the diagonal must be a constant", "Write diagonal: 0.");
  }
  if ((row.symmetric || row.diagonal) &&
      (row.size->text != repeat.count.text ||
       spec.variables[row.variable].kind > Variable::Kind::Real)) {
    fail_at(node, "only a square matrix of numbers is symmetric or has a diagonal",
            "Give rows and cols the same value.");
  }
  repeat.body.push_back(line_of(node, std::move(row)));
  return {node.place, std::move(repeat)};
}

Item parse_graph(Spec& spec, const Node& node) {
  const bool tree = find_key(node, "tree") != nullptr;
  if (tree && find_key(node, "parents") != nullptr) return parse_parents(spec, node);
  const std::string kind = tree ? "tree" : "graph";
  Graph graph{.name = kind, .tree = tree};
  Repeat repeat;
  if (tree) {
    allow_keys(node, {"tree", "line", "parents", "from", "name"});
    graph.nodes = read_numbering(spec, node, *find_key(node, kind));
    graph.no_loops = graph.connected = graph.acyclic = true;
    repeat.count = less_one(spec, graph.nodes.count);
  } else {
    allow_keys(node, {"graph", "edges", "line", "is", "from", "name", "covers"});
    graph.nodes = read_numbering(spec, node, *find_key(node, kind));
    const auto is =
        properties_of(node, {"simple", "no_loops", "connected", "directed", "acyclic", "no_sinks"});
    graph.directed = is.contains("directed");
    graph.simple = is.contains("simple");
    graph.connected = is.contains("connected");
    graph.acyclic = is.contains("acyclic");
    graph.no_sinks = is.contains("no_sinks");
    if (graph.no_sinks && graph.acyclic) {
      fail_at(node, "a graph without cycles always has a sink", "Leave out acyclic or no_sinks.");
    }
    graph.no_loops = is.contains("no_loops") || graph.simple || graph.acyclic;
    repeat.count = read_amount(spec, need_key(node, "edges", "m"));
  }
  if (const Node* name = find_key(node, "name")) graph.name = symbols_of(*name);

  const Node& line = need_key(node, "line", "u v");
  repeat.body.push_back(parse_line(spec, line, 2));
  const std::vector<Field*> ends = single_values_in(repeat);
  if (ends.size() < 2 || ends[0]->variable == ends[1]->variable) {
    fail_at(line, "an edge's line must begin with two different variables", "Write line: u v.");
  }
  ends[0]->numbering = ends[1]->numbering = graph.nodes;
  graph.from = ends[0]->variable;
  graph.to = ends[1]->variable;
  repeat.graph = std::move(graph);
  return {node.place, std::move(repeat)};
}

/// Points or intervals: one line each, with properties of all of its values together.
Item parse_tuples(Spec& spec, const Node& node) {
  const bool intervals = find_key(node, "intervals") != nullptr;
  const std::string kind = intervals ? "intervals" : "points";
  allow_keys(node, {kind, "line", "is", "pairs", "against"});
  Repeat repeat{.count = read_amount(spec, *find_key(node, kind))};
  const Node& line = need_key(node, "line", intervals ? "l r" : "x y");
  repeat.body.push_back(parse_line(spec, line));
  std::vector<int> key;
  for (const Field* field : single_values_in(repeat)) key.push_back(field->variable);

  std::vector<std::string> known = {"distinct", "sorted"};
  if (intervals) {
    known.emplace_back("disjoint");
    if (key.size() < 2) fail_at(line, "an interval has two ends", "Write line: l r.");
    key.resize(2);
    const std::string order = spec.variables[key[0]].name + " <= " + spec.variables[key[1]].name;
    spec.conditions.push_back({parse_expression(order, line.place, names_in(spec))});
  }
  const auto is_number = [&](int index) {
    return spec.variables[index].kind <= Variable::Kind::Real;
  };
  if (!intervals && key.size() >= 2 && key[0] != key[1] && is_number(key[0]) && is_number(key[1])) {
    repeat.point = {key[0], key[1]};
  }
  const auto is = properties_of(node, known);
  if (is.contains("distinct")) repeat.distinct = key;
  if (is.contains("sorted")) repeat.sorted = key;
  if (is.contains("disjoint")) repeat.disjoint = key;
  if (!repeat.disjoint.empty() &&
      spec.variables[key[0]].decimals != spec.variables[key[1]].decimals) {
    fail_at(line, "the ends of an interval differ in their decimals", "Give both the same.");
  }
  return {node.place, std::move(repeat)};
}

Item parse_choice(Spec& spec, const Node& list) {
  Choice choice;
  std::set<std::string> openings;
  for (const Node* text : one_or_many(list)) {
    choice.lines.push_back(parse_line(spec, *text));
    const std::vector<Field>& fields = choice.lines.back().as<Line>()->fields;
    if (fields.empty() || fields[0].variable >= 0 || !openings.insert(fields[0].literal).second) {
      fail_at(*text, "each line of one_of must begin with a literal of its own",
              "Write them as [\"1 x\", \"2 l r\", \"'ASK' x\"].");
    }
  }
  if (choice.lines.empty()) fail_at(list, "one_of lists no lines", "List at least one.");
  return {list.place, std::move(choice)};
}

void read_ending(Spec& spec, const Node& node, Repeat& repeat) {
  const Node* until = find_key(node, "until");
  if (const Node* count = find_key(node, "repeat")) {
    repeat.count = read_amount(spec, *count);
    if (until != nullptr && !is_name(repeat.count.text)) {
      fail_at(*count, "with until, repeat names the variable that bounds the rounds",
              "Declare one, such as T: 1..100, and write repeat: T.");
    }
  } else {
    const std::string name = "rounds_at_line_" + std::to_string(node.place.line);
    Variable& counter = spec.variables[numbered_variable(spec, name, node.place)];
    counter.range = parse_range("1..", node.place, names_in(spec));
    repeat.count = parse_expression(name, node.place, names_in(spec));
  }
  if (until == nullptr) return;
  repeat.sentinel = text_of(*until);
  const bool at_end = repeat.sentinel == "eof" || repeat.sentinel == "EOF";
  repeat.end = at_end ? Repeat::End::EndOfFile : Repeat::End::Sentinel;
}

Item parse_repeat(Spec& spec, const Node& node, int depth) {
  allow_keys(node, {"repeat", "until", "do", "line", "one_of", "sum", "distinct", "sorted",
                    "covers", "at_least_one", "pairs", "against"});
  Repeat repeat;
  read_ending(spec, node, repeat);
  const Node* items = find_key(node, "do");
  const Node* line = find_key(node, "line");
  const Node* choice = find_key(node, "one_of");
  if (int{items != nullptr} + int{line != nullptr} + int{choice != nullptr} != 1) {
    fail_at(node, "a repeat needs exactly one of do, line and one_of",
            "Write line: x y, or list several lines under do.");
  }
  if (items != nullptr) repeat.body = parse_items(spec, *items, depth + 1);
  if (line != nullptr) repeat.body.push_back(parse_line(spec, *line));
  if (choice != nullptr) repeat.body.push_back(parse_choice(spec, *choice));
  return {node.place, std::move(repeat)};
}

Item parse_item(Spec& spec, const Node& node, int depth) {
  if (node.kind != Node::Kind::Map) return parse_line(spec, node);
  const auto has = [&](const char* key) { return find_key(node, key) != nullptr; };
  if (has("array") && !has("repeat")) return parse_array(spec, node);
  if (has("repeat") || has("until")) return parse_repeat(spec, node, depth);
  if (has("permutation")) return parse_permutation(spec, node);
  if (has("matrix")) return parse_matrix(spec, node);
  if (has("grid")) return {node.place, parse_grid(spec, node)};
  if (has("tree") || has("graph")) return parse_graph(spec, node);
  if (has("points") || has("intervals")) return parse_tuples(spec, node);
  if (has("polygon")) return parse_figures(spec, node, Figures::Kind::Polygon);
  if (has("segments")) return parse_figures(spec, node, Figures::Kind::Segments);
  if (has("rectangles")) return parse_figures(spec, node, Figures::Kind::Rectangles);
  if (has("one_of")) {
    allow_keys(node, {"one_of"});
    return parse_choice(spec, *find_key(node, "one_of"));
  }
  fail_at(node,
          "unknown kind of item" + (node.items.empty() ? "" : " " + in_quotes(node.items[0].key)),
          "An item is a line of variables, or a map with repeat, until, array, permutation, "
          "matrix, grid, tree, graph, points, intervals, polygon, segments, rectangles or one_of.");
}

}  // namespace

std::vector<Field*> single_values_in(Repeat& repeat) {
  std::vector<Field*> fields;
  for (Field& field : std::get<Line>(repeat.body[0].form).fields) {
    if (field.variable >= 0 && !field.size && !field.unstated) fields.push_back(&field);
  }
  return fields;
}

std::vector<Item> parse_items(Spec& spec, const Node& list, int depth) {
  if (depth > kMaxItemDepth) {
    fail_at(list, "repeats are nested more than " + std::to_string(kMaxItemDepth) + " deep",
            "Flatten the format.");
  }
  std::vector<Item> items;
  for (const Node* node : one_or_many(list)) {
    items.push_back(parse_item(spec, *node, depth));
    auto* repeat = std::get_if<Repeat>(&items.back().form);
    if (repeat == nullptr) continue;
    read_round_rules(spec, *node, *repeat);
    const bool last = depth == 0 && (list.kind != Node::Kind::List || node == &list.items.back());
    if (repeat->end == Repeat::End::EndOfFile && !last) {
      fail_at(*node, "nothing can follow until: eof", "Make it the last item of input.");
    }
  }
  if (items.empty()) fail_at(list, in_quotes(list.key) + " lists no lines", "List at least one.");
  return items;
}

}  // namespace gavel::spec
