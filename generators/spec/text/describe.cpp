#include "generators/spec/describe.hpp"

#include <array>

#include "generators/spec/language/syntax.hpp"
#include "generators/spec/text/latex.hpp"

namespace gavel::spec {
namespace {

using Phrases = std::vector<std::string>;

std::string maths(const std::string& latex) { return "$" + latex + "$"; }

/// A Markdown code span, whatever the text holds.
std::string code_span(const std::string& text) {
  std::string fence = "`";
  while (text.find(fence) != std::string::npos) fence += '`';
  const std::string pad = fence.size() > 1 ? " " : "";
  return fence + pad + text + pad + fence;
}

/// "`a` to `z`", for each run of three or more characters.
Phrases symbol_runs(const std::string& symbols) {
  Phrases runs;
  for (std::size_t start = 0; start < symbols.size();) {
    std::size_t end = start + 1;
    while (end < symbols.size() && symbols[end] == symbols[end - 1] + 1) ++end;
    if (end - start < 3) end = start + 1;
    runs.push_back(symbols[start] == ' ' ? "the space" : code_span(symbols.substr(start, 1)));
    if (end - start > 1) runs.back() += " to " + code_span(symbols.substr(end - 1, 1));
    start = end;
  }
  return runs;
}

class Describer {
 public:
  explicit Describer(const Spec& spec) : spec_(spec), latex_(spec) {}

  std::string run() {
    describe_variables();
    for (const std::string& condition : conditions_of(kNoGroup)) add(condition);
    for_each_item(spec_.items, [&](const Item& item) {
      if (const Grid* grid = item.as<Grid>()) describe_grid(*grid);
      if (const Repeat* repeat = item.as<Repeat>()) describe_repeat(*repeat);
      if (const Line* line = item.as<Line>()) {
        for (const Field& field : line->fields) describe_array(field);
      }
    });
    describe_answer();
    if (!spec_.groups.empty()) text_ += "\nFurther constraints of the groups:\n\n";
    for (int group = 0; group < std::ssize(spec_.groups); ++group) describe_group(group);
    return text_;
  }

 private:
  void add(const std::string& point) {
    if (text_.find("- " + point + "\n") == std::string::npos) text_ += "- " + point + "\n";
  }
  std::string name(int variable) const { return maths(latex_.name(variable)); }
  std::string amount(const Expression& expression) const { return maths(latex_.of(expression)); }
  std::string tuple(const std::vector<int>& variables) const {
    std::string names;
    for (const int variable : variables)
      names += (names.empty() ? "" : ", ") + latex_.name(variable);
    return maths(variables.size() > 1 ? "(" + names + ")" : names);
  }
  std::string quantity(const Range& range) const {
    if (!range.most) return "at least " + amount(*range.least);
    if (!range.least) return "at most " + amount(*range.most);
    if (range.least->text == range.most->text) return "exactly " + amount(*range.least);
    return amount(*range.least) + " to " + amount(*range.most);
  }

  /// What follows a variable's bounds.
  static std::string remark(const Variable& variable) {
    if (!variable.brackets.empty()) {
      Phrases pairs;
      for (std::size_t index = 0; index < variable.brackets.size(); index += 2) {
        pairs.push_back(code_span(variable.brackets.substr(index, 2)));
      }
      return ", a balanced sequence of the brackets " + listed(pairs);
    }
    if (variable.kind == Variable::Kind::String) {
      std::string text = ", made of " + listed(symbol_runs(variable.alphabet.symbols));
      if (variable.first.symbols != variable.alphabet.symbols) {
        text += " after a first character " + listed(symbol_runs(variable.first.symbols), " or ");
      }
      if (variable.last.symbols.empty()) return text;
      return text + ", and ending with " + listed(symbol_runs(variable.last.symbols), " or ");
    }
    if (variable.kind == Variable::Kind::Real) {
      const std::string most = std::to_string(variable.decimals);
      const std::string count = variable.least_decimals == variable.decimals ? "exactly " + most
                                : variable.least_decimals == 0
                                    ? "at most " + most
                                    : std::to_string(variable.least_decimals) + " to " + most;
      return ", with " + count + (most == "1" ? " digit" : " digits") + " after the decimal point";
    }
    Phrases traits;
    for (const Trait trait : variable.traits) traits.emplace_back(name_of(trait));
    return traits.empty() ? "" : ", " + listed(traits);
  }

  void describe_variables() {
    const std::vector<Variable>& all = spec_.variables;
    for (int index = 0; index < std::ssize(all); ++index) {
      const Variable& variable = all[index];
      std::string subject = latex_.subject(index);
      if (variable.kind == Variable::Kind::Word) {
        Phrases words;
        for (const std::string& word : variable.words) words.push_back(code_span(word));
        add(maths(subject) + " is " + listed(words, " or "));
      } else if (variable.kind == Variable::Kind::Digits) {
        const std::string sign = variable.may_be_negative  ? "an"
                                 : variable.first.has('0') ? "a non-negative"
                                                           : "a positive";
        add(maths(subject) + " is " + sign + " integer of " + quantity(variable.range) + " digits");
      } else if (variable.declared) {
        while (index + 1 < std::ssize(all) && all[index + 1].range.text == variable.range.text &&
               all[index + 1].kind == variable.kind && remark(all[index + 1]) == remark(variable)) {
          subject += ", " + latex_.subject(++index);
        }
        add(maths(latex_.bounded(subject, variable.range)) + remark(variable));
      }
    }
  }

  Phrases conditions_of(int group) const {
    Phrases conditions;
    for (const Condition& condition : spec_.conditions) {
      if (condition.group == group) conditions.push_back(amount(condition.expression));
    }
    return conditions;
  }

  std::string labels(const Numbering& numbering) const {
    return numbering.first == 1 ? "$1$ to " + amount(numbering.count)
                                : "$0$ to " + maths(latex_.of(numbering.count) + " - 1");
  }

  void describe_array(const Field& field) {
    if (!field.size) return;
    const std::string array = name(field.variable);
    if (field.parents) {
      add(array + " lists the parent of each node but the first in a tree on the nodes " +
          labels(*field.numbering) + "; a parent has a lower number than its child");
    } else if (field.numbering) {
      add(array + " is a permutation of " + labels(*field.numbering));
    } else if (field.order != Order::Any) {
      constexpr std::array kOrders = {"non-decreasing", "strictly increasing", "non-increasing",
                                      "strictly decreasing"};
      add(array + " is " +
          kOrders[(field.order == Order::Sorted ? 0 : 2) + (field.distinct ? 1 : 0)]);
    } else if (field.distinct) {
      add("The values of " + array + " are distinct");
    }
    if (field.sum)
      add(maths(latex_.bounded("\\sum " + latex_.subject(field.variable), *field.sum)));
    if (field.symmetric) add("The matrix " + array + " is symmetric");
    if (field.diagonal)
      add("The diagonal of " + array + " is " + maths(to_string(*field.diagonal)));
  }

  void describe_grid(const Grid& grid) {
    Phrases contents;
    for (const Grid::Count& count : grid.counts) {
      contents.push_back(quantity(count.range) + " of " +
                         listed(symbol_runs(count.symbols), " or "));
    }
    if (grid.once_count) {
      contents.push_back("each of the first " + amount(*grid.once_count) + " of " +
                         listed(symbol_runs(grid.once)) + " exactly once");
    }
    const std::string rest = listed(symbol_runs(grid.fill + grid.wall), " or ");
    if (!contents.empty()) add("The grid holds " + listed(contents));
    add((contents.empty() ? "Each cell of the grid is " : "Every other cell is ") + rest);
    if (grid.bordered) add("Each cell on the border is " + listed(symbol_runs(grid.wall), " or "));
  }

  void describe_graph(const Graph& graph) {
    std::string kind = graph.connected ? (graph.directed ? "weakly connected " : "connected ") : "";
    kind += graph.directed ? "directed graph" : "undirected graph";
    const std::string without = graph.acyclic && graph.simple ? ", without cycles or repeated edges"
                                : graph.acyclic               ? ", without cycles"
                                : graph.simple                ? ", without loops or repeated edges"
                                : graph.no_loops              ? ", without loops"
                                                              : "";
    add("The edges " + tuple({graph.from, graph.to}) + " form " +
        (graph.tree ? "a tree" : (kind[0] == 'u' ? "an " : "a ") + kind) + " on the nodes " +
        labels(graph.nodes) + (graph.tree ? "" : without));
    if (!graph.no_sinks) return;
    add(graph.directed ? "Each node has an outgoing edge" : "Each connected component has a cycle");
  }

  void describe_figures(const Figures& figures) {
    const std::string subject = tuple(figures.coordinates);
    if (figures.kind == Figures::Kind::Segments) {
      add("No two segments " + subject + " share a point" +
          (figures.may_touch ? ", except for an end of both" : ""));
    } else if (figures.kind == Figures::Kind::Rectangles) {
      add("No two rectangles " + subject +
          (figures.may_touch ? " overlap, but they may touch" : " share a point"));
    } else {
      constexpr std::array kOrders = {"clockwise", "clockwise or counterclockwise",
                                      "counterclockwise"};
      add("The points " + subject + " are the vertices of a " +
          (figures.convex ? "convex" : "simple") + " polygon, in " +
          kOrders[figures.direction + 1] + " order; " + (figures.no_collinear ? "no " : "") +
          "three consecutive ones " + (figures.no_collinear ? "lie" : "may lie") + " on a line");
    }
  }

  void describe_answer() {
    Phrases never;
    for (const std::string& line : spec_.answer.never) never.push_back(code_span(line));
    if (!never.empty()) add("The answer is never " + listed(never, " or "));
    if (!spec_.answer.numbers) return;
    add("Each number of the answer is " + quantity(*spec_.answer.numbers));
  }

  void describe_repeat(const Repeat& repeat) {
    if (repeat.graph) describe_graph(*repeat.graph);
    if (repeat.figures) describe_figures(*repeat.figures);
    for (const int index : repeat.sums) {
      const Sum& sum = spec_.sums[index];
      add("The sum of " + amount(sum.term) +
          (&repeat == spec_.cases() ? " over all test cases" : "") + " is " +
          quantity({.least = sum.least, .most = sum.limit}));
    }
    for (const RequiredRound& required : repeat.at_least_one) {
      add(required.condition ? "At least one entry has " + amount(*required.condition)
                             : "At least one line begins with " + code_span(required.text));
    }
    if (!repeat.distinct.empty()) add("All " + tuple(repeat.distinct) + " are distinct");
    if (!repeat.sorted.empty())
      add("The " + tuple(repeat.sorted) + " come in non-decreasing order");
    if (!repeat.disjoint.empty())
      add("No two intervals " + tuple(repeat.disjoint) + " share a point");
    for (const int variable : repeat.covers) add("Each value of " + name(variable) + " occurs");
    if (repeat.pairs)
      add(amount(*repeat.pairs) + ", where primes mark the values of any earlier entry");
    if (repeat.against) {
      add(amount(*repeat.against) +
          ", where primes mark the values of any entry of the earlier list");
    }
  }

  void describe_group(int group) {
    Phrases rules;
    for (int index = 0; index < std::ssize(spec_.variables); ++index) {
      const Range* range = spec_.group_range(group, index);
      if (range == nullptr) continue;
      const bool digits = spec_.variables[index].kind == Variable::Kind::Digits;
      rules.push_back(digits ? name(index) + " has " + quantity(*range) + " digits"
                             : maths(latex_.bounded(latex_.subject(index), *range)));
    }
    for (const std::string& condition : conditions_of(group)) rules.push_back(condition);
    add(code_span(spec_.groups[group].name) + ": " + (rules.empty() ? "none" : listed(rules)));
  }

  const Spec& spec_;
  Latex latex_;
  std::string text_;
};

}  // namespace

std::string describe(const Spec& spec) { return Describer(spec).run(); }

}  // namespace gavel::spec
