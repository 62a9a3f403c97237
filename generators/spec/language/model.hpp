#pragma once

#include <array>
#include <bitset>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "generators/spec/language/expression.hpp"
#include "generators/spec/spec.hpp"

namespace gavel::spec {

/// A set of printable ASCII characters.
struct Alphabet {
  std::string symbols;  ///< In the order written.
  std::bitset<256> members;

  bool has(char symbol) const { return members[static_cast<unsigned char>(symbol)]; }
  void add(char symbol) {
    if (!has(symbol)) symbols += symbol;
    members.set(static_cast<unsigned char>(symbol));
  }
};

enum class Trait { Odd, Even, Nonzero, Prime };
inline constexpr std::array kTraitNames = {"odd", "even", "nonzero", "prime"};
inline std::string name_of(Trait trait) { return kTraitNames[static_cast<int>(trait)]; }

struct Variable {
  enum class Kind { Integer, Real, Word, String, Digits };

  std::string name;
  Place place;
  Kind kind = Kind::Integer;
  /// The bounds of its value, or of its length if it is text. A word has none.
  Range range;
  std::vector<Trait> traits;
  int least_decimals = 0;
  int decimals = 0;  ///< The most. A number is handled as a count of 10^-decimals: its "units".
  std::vector<std::string> words;  ///< A word's units are its index here.
  std::vector<Number> meanings;    ///< What each word is in expressions, if all are numbers.
  Alphabet alphabet;
  Alphabet first;  ///< For the first character.
  Alphabet last;   ///< For the last character; empty if any will do.
  /// Of a string of balanced brackets: each opening symbol followed by its closing one.
  std::string brackets;
  bool may_be_negative = false;

  bool declared = true;  ///< False for the node of a graph, say, which `vars` need not list.
  bool is_size = false;  ///< The length of the input depends on it.

  bool is_text() const { return kind == Kind::String || kind == Kind::Digits; }
  bool has_traits(Int units) const;
  /// The number that these units stand for in an expression.
  Number meaning(Int units) const {
    return meanings.empty() ? Number{units, decimals} : meanings[static_cast<std::size_t>(units)];
  }
};

/// The labels first..first+count-1 of a graph's nodes or a permutation's elements.
struct Numbering {
  Expression count;
  int first = 1;

  Interval interval(const Values& values) const {
    return {first, first + count.value(values).floor() - 1};
  }
};

enum class Order { Any, Sorted, Reversed };

/// A literal word, a value or an array of values in a line.
struct Field {
  std::string literal;
  int variable = -1;
  std::optional<Expression> size;  ///< Present for an array.
  std::optional<Numbering> numbering;

  bool distinct = false;
  Order order = Order::Any;
  std::optional<Range> sum;
  /// The parents of a tree's nodes from the second on, each with a lower label than its child.
  bool parents = false;
  /// For a row of a matrix.
  bool symmetric = false;
  std::optional<Number> diagonal;
  /// The size of the array in the next field, which runs to the end of the line. The input does
  /// not state this value, but in all other ways it is a single value of the line.
  bool unstated = false;
};

struct Item;

struct Line {
  std::vector<Field> fields;
};

/// Lines that each begin with a literal of their own.
struct Choice {
  std::vector<Item> lines;
};

struct Grid {
  /// How many cells hold any of `symbols`.
  struct Count {
    std::string symbols;
    Range range;
  };

  std::string name;
  Expression rows;
  Expression columns;
  std::string fill;  ///< The first is the plain floor.
  std::string wall;
  bool bordered = false;
  std::vector<Count> counts;
  /// The first `once_count` of these stand once each, the others never.
  std::string once;
  std::optional<Expression> once_count;
};

/// The rounds of a repeat as edges, between the first two variables of its line.
struct Graph {
  std::string name;
  Numbering nodes;
  int from = -1;
  int to = -1;
  bool tree = false;
  bool directed = false;
  bool no_loops = false;
  bool simple = false;
  bool connected = false;
  bool acyclic = false;
  /// Each node has an edge that leaves it. If undirected: the edges can be directed so.
  bool no_sinks = false;
};

/// The rounds of a repeat as the vertices of a simple polygon, or as segments or rectangles that
/// keep clear of each other.
struct Figures {
  enum class Kind { Polygon, Segments, Rectangles };

  Kind kind = Kind::Polygon;
  std::string name;
  std::vector<int> coordinates;  ///< The variables x and y, or x1, y1, x2 and y2.
  bool convex = false;
  bool no_collinear = false;  ///< No vertex is on a line with its two neighbours.
  int direction = 0;          ///< 1 for counterclockwise, -1 for clockwise, 0 for either.
  /// Segments may share their ends, and rectangles their borders.
  bool may_touch = false;

  std::size_t points_per_round() const { return coordinates.size() / 2; }
};

/// An entry of `at_least_one`: what some round of a repeat must be like.
struct RequiredRound {
  std::string text;
  /// Without one, the round must take the line of its `Choice` that begins with `text`.
  std::optional<Expression> condition;
};

struct Repeat {
  enum class End { Count, Sentinel, EndOfFile };

  End end = End::Count;
  /// Unless `end` is `Count`, one variable, which the input does not state.
  Expression count;
  std::string sentinel;
  std::vector<Item> body;

  std::vector<int> sums;      ///< Those of `Spec::sums` that start afresh here.
  std::vector<int> distinct;  ///< No two rounds agree in all these variables.
  std::vector<int> sorted;    ///< Rounds rise by these variables.
  std::vector<int> covers;    ///< Each word of these variables occurs.
  std::vector<int> disjoint;  ///< Two variables: the ends of intervals that share no point.
  std::optional<Expression> pairs;
  /// Holds between each round and every round of the earlier repeat that is kept as `opponent`.
  std::optional<Expression> against;
  int opponent = -1;
  int kept_as = -1;
  std::optional<Graph> graph;
  std::optional<Figures> figures;
  std::vector<int> point;  ///< Of `points`: the variables x and y, if its line begins with numbers.
  std::vector<RequiredRound> at_least_one;

  bool relates_rounds() const {
    return !distinct.empty() || !sorted.empty() || !covers.empty() || !disjoint.empty() || pairs ||
           against || kept_as >= 0 || figures || !at_least_one.empty();
  }
};

struct Item {
  Place place;
  std::variant<Line, Choice, Grid, Repeat> form;
  /// The entries of `Spec::conditions` and `Spec::sums` to check once this item has been read.
  std::vector<int> conditions;
  std::vector<int> sums;

  template <typename Form>
  const Form* as() const {
    return std::get_if<Form>(&form);
  }
};

inline constexpr int kNoGroup = -1;

struct Condition {
  Expression expression;
  int group = kNoGroup;

  bool applies_to(int asked) const { return group == kNoGroup || group == asked; }
};

/// A limit on the total of `term` over the rounds of a repeat.
struct Sum {
  Expression term;
  Expression limit;
  std::optional<Expression> least;
};

/// What the statement promises about the answer to every valid input.
struct AnswerPromise {
  std::vector<std::string> never;  ///< No line of the answer is one of these.
  Place never_place;
  std::optional<Range> numbers;  ///< A constant range that holds every number of the answer.
};

struct Subtask {
  std::string name;
  std::vector<std::optional<Range>> ranges;  ///< By variable.
};

class Spec {
 public:
  std::vector<Variable> variables;
  std::vector<Item> items;
  std::vector<Condition> conditions;
  std::vector<Sum> sums;
  std::vector<Subtask> groups;
  AnswerPromise answer;

  /// -1 if there is none.
  int find_variable(std::string_view name) const;
  /// `kNoGroup` for an empty name. Throws SpecError for an unknown one.
  int find_group(const std::string& name) const;
  const Range* group_range(int group, int variable) const;
  /// What a variable's units, or a text's length, may be at this point, traits aside.
  Interval allowed(int variable, int group, const Values& values) const;
  Interval allowed(const Field& field, int group, const Values& values) const;
  /// The repeat whose rounds are independent test cases, if the input is just that.
  const Repeat* cases() const;
  /// Whether a condition asks about paths, so that edges must be kept.
  bool needs_paths() const;
};

/// Calls `visit` on the items and all that they hold, in the order written.
void for_each_item(const std::vector<Item>& items, const std::function<void(const Item&)>& visit);

}  // namespace gavel::spec
