#include "generators/spec/check/reader.hpp"

#include "generators/spec/language/syntax.hpp"

namespace gavel::spec {

Reader::Reader(const Spec& spec, int group, Scanner& scanner, bool track_bounds)
    : spec_(spec),
      group_(group),
      scanner_(scanner),
      track_bounds_(track_bounds),
      values_{std::vector<Number>(spec.variables.size())},
      latest_(spec.variables.size()),
      totals_(spec.sums.size()),
      limits_(spec.sums.size()) {}

void Reader::read_input(Block* document) {
  try {
    read_block(spec_.items, document);
  } catch (const SpecError& error) {
    refuse(scanner_.position(), error.place(), error.what());
  }
  if (!scanner_.at_end()) scanner_.unexpected("the end of the file", spec_.items.back().place);
}

void Reader::read_block(const std::vector<Item>& items, Block* block) {
  for (const Item& listed_item : items) {
    const Item& item = choose(listed_item);
    Part* part = block != nullptr ? &block->emplace_back(Part{&item}) : nullptr;
    const Position start = scanner_.position();
    if (item.as<Line>() != nullptr) {
      read_line(item, part);
    } else if (item.as<Grid>() != nullptr) {
      read_grid(item, part);
    } else {
      read_repeat(item, part);
    }
    check_conditions(item, start);
  }
}

const Item& Reader::choose(const Item& item) {
  const Choice* choice = item.as<Choice>();
  if (choice == nullptr) return item;
  for (const Item& line : choice->lines) {
    const std::string& opening = line.as<Line>()->fields[0].literal;
    if (!scanner_.looks_at(opening, true)) continue;
    values_.chosen_line = opening;
    return line;
  }
  std::vector<std::string> openings;
  for (const Item& line : choice->lines) {
    openings.push_back(in_quotes(line.as<Line>()->fields[0].literal));
  }
  scanner_.unexpected(listed(openings, " or "), item.place);
}

std::string Reader::current(const std::vector<int>& variables) const {
  std::string text;
  for (const int variable : variables) {
    const Variable& declared = spec_.variables[variable];
    text += text.empty() ? " (" : ", ";
    text += declared.is_text() ? "len(" + declared.name + ")" : declared.name;
    text += " is " + to_string(with_fewest_decimals(values_.of[variable]));
  }
  return text.empty() ? text : text + ")";
}

void Reader::check_conditions(const Item& item, Position start) {
  for (const int index : item.conditions) {
    const Condition& condition = spec_.conditions[index];
    if (!condition.applies_to(group_) || condition.expression.holds(values_)) continue;
    refuse(start, condition.expression.place,
           in_quotes(condition.expression.text) + " does not hold" +
               current(condition.expression.variables));
  }
  for (const int index : item.sums) {
    const Sum& sum = spec_.sums[index];
    totals_[index] = totals_[index] + sum.term.value(values_);
    if (totals_[index] == limits_[index]) reached_.insert(&sum.limit);
    if (totals_[index] <= limits_[index]) continue;
    refuse(start, sum.limit.place,
           "the sum of " + sum.term.text + " has reached " + to_string(totals_[index]) +
               ", above " + sum.limit.text);
  }
}

std::size_t Reader::amount(const Expression& expression) {
  const Int count = expression.value(values_).floor();
  if (count < 0 || count > kMaxCount) {
    refuse(scanner_.position(), expression.place,
           "the count " + expression.text + " is " + to_string({count}) + ", outside 0..10^9");
  }
  return static_cast<std::size_t>(count);
}

void Reader::read_grid(const Item& item, Part* part) {
  const Grid& grid = *item.as<Grid>();
  const Position start = scanner_.position();
  const std::size_t rows = amount(grid.rows);
  const std::size_t columns = amount(grid.columns);
  Alphabet symbols;
  for (const char symbol : grid.fill + grid.wall + grid.once) symbols.add(symbol);
  for (const Grid::Count& count : grid.counts) {
    for (const char symbol : count.symbols) symbols.add(symbol);
  }

  std::vector<Int> cells(128);
  for (std::size_t row = 0; row < rows; ++row) {
    std::string text;
    scanner_.take_run(symbols, columns, text);
    if (text.size() < columns) {
      scanner_.unexpected("cell " + std::to_string(text.size() + 1) + " of " +
                              std::to_string(columns) + ", one of " + in_quotes(symbols.symbols),
                          item.place);
    }
    for (std::size_t column = 0; column < columns; ++column) {
      ++cells[text[column]];
      const bool on_border = row == 0 || row + 1 == rows || column == 0 || column + 1 == columns;
      if (grid.bordered && on_border && grid.wall.find(text[column]) == std::string::npos) {
        refuse({start.line + row, column + 1}, item.place,
               "the border of " + grid.name + " must be wall");
      }
    }
    scanner_.end_line(grid.columns.place);
    if (part != nullptr) part->rows.push_back(std::move(text));
  }
  if (const Breach breach = check_symbols(grid, cells, values_)) refuse(start, item.place, *breach);
}

bool Reader::has_round(const Repeat& repeat, Int round, Int count) {
  if (repeat.end == Repeat::End::Count) return round < count;
  if (repeat.end == Repeat::End::EndOfFile) return !scanner_.at_end();
  if (scanner_.at_end()) {
    scanner_.unexpected("the closing line " + in_quotes(repeat.sentinel), repeat.count.place);
  }
  if (!scanner_.looks_at(repeat.sentinel, false)) return true;
  scanner_.skip(repeat.sentinel.size());
  scanner_.end_line(repeat.count.place);
  return false;
}

void Reader::read_repeat(const Item& item, Part* part) {
  const Repeat& repeat = *item.as<Repeat>();
  const Position start = scanner_.position();
  const bool counted = repeat.end == Repeat::End::Count;
  const int counter = repeat.count.sole_variable();
  const Interval allowed = counted ? Interval{} : spec_.allowed(counter, group_, values_);
  const Int count = counted ? amount(repeat.count) : 0;
  if (repeat.graph) amount(repeat.graph->nodes.count);
  for (const int sum : repeat.sums) {
    totals_[sum] = {};
    limits_[sum] = spec_.sums[sum].limit.value(values_);
  }

  RoundRules rules(spec_, repeat, values_);
  std::vector<Link> edges;
  std::vector<Point> points;
  Int round = 0;
  for (; has_round(repeat, round, count); ++round) {
    const Position here = scanner_.position();
    round_ = static_cast<std::size_t>(round);
    read_block(repeat.body, part != nullptr ? &part->rounds.emplace_back() : nullptr);
    if (repeat.graph) {
      const Graph& graph = *repeat.graph;
      edges.emplace_back(latest_[graph.from].units - graph.nodes.first,
                         latest_[graph.to].units - graph.nodes.first);
    }
    for (std::size_t axis = 0; repeat.figures && axis < repeat.figures->coordinates.size();
         axis += 2) {
      const std::vector<int>& coordinates = repeat.figures->coordinates;
      points.push_back({latest_[coordinates[axis]].units, latest_[coordinates[axis + 1]].units});
    }
    if (repeat.relates_rounds()) {
      if (const Breach breach = rules.add(latest_, values_)) refuse(here, item.place, *breach);
      if (const Breach breach = rules.follow(latest_)) refuse(here, item.place, *breach);
    }
    // A round that reads nothing would be followed by as many more of its kind as are asked for.
    if (scanner_.position().line == here.line && !counted) {
      scanner_.unexpected("the end of the repeat", item.place);
    }
  }
  if (!counted) {
    check_value(counter, allowed, {round}, start);
    note_bounds(counter, {round, round});
  }
  if (const Breach breach = rules.finish()) refuse(start, item.place, *breach);
  check_least_sums(repeat, start);
  if (repeat.graph) finish_graph(item, edges, start);
  if (repeat.figures) finish_figures(item, points, start);
}

void Reader::check_least_sums(const Repeat& repeat, Position start) {
  for (const int index : repeat.sums) {
    const Sum& sum = spec_.sums[index];
    if (!sum.least || totals_[index] >= sum.least->value(values_)) continue;
    refuse(start, sum.least->place,
           "the sum of " + sum.term.text + " is " + to_string(totals_[index]) + ", below " +
               sum.least->text + current(sum.least->variables));
  }
}

void Reader::finish_figures(const Item& item, const std::vector<Point>& points, Position start) {
  if (const auto broken = check_figures(*item.as<Repeat>()->figures, points)) {
    refuse({start.line + broken->round, 1}, item.place, broken->message);
  }
}

void Reader::finish_graph(const Item& item, const std::vector<Link>& edges, Position start) {
  const Graph& graph = *item.as<Repeat>()->graph;
  const auto nodes = static_cast<int>(amount(graph.nodes.count));
  if (const auto breach = check_graph(graph, nodes, edges)) {
    refuse({start.line + breach->edge.value_or(0), 1}, item.place, breach->message);
  }
  if (spec_.needs_paths()) values_.reaches = path_finder(graph, edges);
}

std::vector<Bound> Reader::bounds() const {
  std::vector<Bound> all;
  const auto add = [&](const std::string& what, const Expression& end, const std::string& where) {
    all.push_back({what + " = " + end.text + where, end.place, reached_.contains(&end)});
  };
  for (std::size_t index = 0; index < spec_.variables.size(); ++index) {
    const Variable& variable = spec_.variables[index];
    if (!variable.declared) continue;
    const auto add_ends = [&](const Range& range, const std::string& where) {
      // An end such as the 10^6 of a prime cannot be reached.
      for (const Expression* end : range.ends()) {
        if (end->constant && !variable.has_traits(end->constant->floor())) continue;
        add((variable.is_text() ? "length of " : "") + variable.name, *end, where);
        if (range.text.find("..") == std::string::npos) break;
      }
    };
    add_ends(variable.range, "");
    if (const Range* range = spec_.group_range(group_, static_cast<int>(index))) {
      add_ends(*range, " in group " + spec_.groups[group_].name);
    }
  }
  for (const Sum& sum : spec_.sums) add("sum of " + sum.term.text, sum.limit, "");
  return all;
}

}  // namespace gavel::spec
