#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "generators/spec/infer.hpp"
#include "generators/spec/infer/fit_layout.hpp"

// What holds in all tests, beyond their layout. Each of the functions below adds one part.

namespace gavel::spec::inference {

/// A piece of YAML.
struct Rule {
  std::string text;
  bool is_weak = false;  ///< The tests are too few or too sparse to tell it from chance.
};

/// How a value compares with earlier ones.
struct Relation {
  enum class Kind { AtMost, AtLeast, Equal, Differs };

  Kind kind = Kind::AtMost;
  Formula other;
  bool is_weak = false;
  /// The value reaches this bound, also where the bound is nearly at its greatest. A constant bound
  /// would add nothing.
  bool suffices = false;
  /// In how many of the places where it applies the value equals this bound, from 0 to 1.
  double reached = 0;
};

struct ValueFindings {
  std::vector<Relation> relations;  ///< Of text: of its length.
  std::vector<Rule> traits;
  /// All values that it has, if they are so few that they are probably all that it may have.
  std::vector<std::string> words;
  // The characters of text, in ascending order.
  std::string alphabet;
  std::string first;
  std::string last;
  std::string brackets;    ///< Their pairs, if all strings are balanced.
  bool is_digits = false;  ///< Integers too large for 63 bits.
  /// False for what an item defines by itself, such as a graph's nodes or a grid's rows.
  bool is_declared = true;

  const Relation* find(Relation::Kind kind) const;
};

/// How to write an array or a repeat.
struct ItemFindings {
  std::string head;  ///< "tree: n, line: u v"; empty for a plain array or repeat.
  std::vector<Rule> properties;
  std::vector<Rule> rules;  ///< Further keys with their values.
};

/// The greatest value of an expression, where the bounds of its variables would allow far more.
struct Limit {
  std::string term;
  Int most = 0;
  int summed_over = kNoId;  ///< The repeat, if this is a total over rounds.
};

struct Findings {
  // By id.
  std::vector<std::string> names;
  std::vector<std::string> terms;  ///< As in expressions: the name, or len(name) for text.
  std::vector<ValueFindings> values;
  std::vector<ItemFindings> items;

  std::vector<Rule> conditions;
  std::vector<Limit> limits;
  std::vector<std::string> doubts;
};

/// Sets each value's relations, traits and words.
void find_relations(const Fit& fit, Findings& findings);
/// Sets `names` and `terms`, which everything below uses.
void choose_names(const Fit& fit, Findings& findings);
/// Sets the characters of strings, and finds grids. Throws NothingFits for text beyond ASCII.
void find_text_rules(const Fit& fit, const std::vector<KnownInput>& inputs, Findings& findings);
/// Finds permutations, matrices, sorted and distinct values, intervals, polygons and limits.
void find_list_rules(const Fit& fit, Findings& findings);
/// Describes the repeat as a tree or a graph, if its lines are edges. Returns whether they are.
bool find_graph(const Fit& fit, const Step& repeat, Findings& findings);
/// Looks for rules about sizes and positions that no spec can state.
void find_doubts(const Fit& fit, const std::vector<KnownInput>& inputs, Findings& findings);

std::string write_draft(const Fit& fit, const std::vector<KnownInput>& inputs,
                        const Findings& findings, const DraftOptions& options);

}  // namespace gavel::spec::inference
