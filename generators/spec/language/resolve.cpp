#include "generators/spec/language/syntax.hpp"

namespace gavel::spec {
namespace {

/// What expressions may use at some point of the input.
struct Known {
  std::set<int> variables;
  bool graph = false;
  /// The repeats that have ended, each with the variables that its rounds read.
  std::vector<std::pair<Repeat*, std::set<int>>> ended;

  bool covers(const Expression& expression) const {
    return std::all_of(expression.variables.begin(), expression.variables.end(),
                       [&](int variable) { return variables.contains(variable); }) &&
           (graph || !expression.uses(Operation::Reaches));
  }
};

/// Walks the items in reading order. What a round or a variant reads is forgotten after it.
class Resolver {
 public:
  explicit Resolver(Spec& spec)
      : spec_(spec),
        read_(spec.variables.size()),
        condition_due_(spec.conditions.size()),
        sum_due_(spec.sums.size()) {}

  void run() {
    Known known;
    walk(spec_.items, known);
    for (std::size_t index = 0; index < read_.size(); ++index) {
      if (read_[index]) continue;
      const Variable& variable = spec_.variables[index];
      throw SpecError(variable.place, in_quotes(variable.name) + " does not occur in the input",
                      "Put it in a line under \"input\", or remove it.");
    }
    for (std::size_t index = 0; index < spec_.conditions.size(); ++index) {
      check_is_due(spec_.conditions[index].expression, condition_due_[index]);
    }
    for (std::size_t index = 0; index < spec_.sums.size(); ++index) {
      check_is_due(spec_.sums[index].term, sum_due_[index]);
    }
  }

 private:
  void check_types(const Expression& expression, bool may_be_primed = false) const {
    for (const Term& term : expression.terms) {
      if (term.variable < 0) continue;
      const Variable& variable = spec_.variables[term.variable];
      const auto refuse = [&](const std::string& reason, std::string remedy) {
        throw SpecError(expression.place, in_quotes(variable.name) + reason, std::move(remedy));
      };
      if (term.operation == Operation::Primed && !may_be_primed) {
        refuse(" has a prime outside of pairs and against", "Remove the '.");
      }
      if (term.operation == Operation::Length) {
        if (!variable.is_text()) refuse(" has no length", "Use len() on strings only.");
      } else if (variable.is_text()) {
        refuse(" is text, not a number", "For its length, write len(" + variable.name + ").");
      } else if (variable.meanings.size() != variable.words.size()) {
        refuse(" is a word, not a number", "A program in input_validators/ can check it.");
      }
    }
  }

  void check_is_due(const Expression& expression, bool due) const {
    check_types(expression);
    if (due) return;
    throw SpecError(expression.place, in_quotes(expression.text) + " can never be checked",
                    "Its variables must be single values, not arrays, and known at the same time; "
                    "reaches() needs a graph before it.");
  }

  void need(int variable, Place place, const Known& known) const {
    if (known.variables.contains(variable)) return;
    throw SpecError(place,
                    in_quotes(spec_.variables[variable].name) + " is not known at this point",
                    "It must be a single value, not an array, that comes earlier in the input and "
                    "not inside a repeat that has ended.");
  }

  void need(const Expression& expression, const Known& known, bool is_size) {
    check_types(expression);
    for (const int variable : expression.variables) {
      need(variable, expression.place, known);
      if (is_size) spec_.variables[variable].is_size = true;
    }
    if (expression.uses(Operation::Reaches)) check_is_due(expression, false);
  }

  void need(const Range& range, const Known& known, bool is_size = false) {
    for (const Expression* end : range.ends()) need(*end, known, is_size);
  }

  void read(int variable, const Known& known) {
    read_[variable] = true;
    Variable& declared = spec_.variables[variable];
    if (declared.is_text()) declared.is_size = true;
    need(declared.range, known, declared.is_text());
    for (const Subtask& group : spec_.groups) {
      if (group.ranges[variable]) need(*group.ranges[variable], known);
    }
  }

  void walk_line(Item& item, const Line& line, Known& known) {
    std::vector<int> fresh;
    for (const Field& field : line.fields) {
      if (field.variable < 0) continue;
      if (field.size) need(*field.size, known, true);
      if (field.sum) need(*field.sum, known);
      read(field.variable, known);
      if (field.size) {
        known.variables.erase(field.variable);
      } else {
        known.variables.insert(field.variable);
        fresh.push_back(field.variable);
      }
    }
    const auto is_due = [&](const Expression& expression) {
      return std::any_of(fresh.begin(), fresh.end(),
                         [&](int variable) { return expression.uses(variable); }) &&
             known.covers(expression);
    };
    attach_conditions(item, is_due);
    for (const int sum : open_sums_) {
      if (!is_due(spec_.sums[sum].term)) continue;
      item.sums.push_back(sum);
      sum_due_[sum] = true;
    }
  }

  void attach_conditions(Item& item, const std::function<bool(const Expression&)>& is_due) {
    for (int index = 0; index < std::ssize(spec_.conditions); ++index) {
      if (!is_due(spec_.conditions[index].expression)) continue;
      item.conditions.push_back(index);
      condition_due_[index] = true;
    }
  }

  void walk_grid(const Grid& grid, const Known& known) {
    need(grid.rows, known, true);
    need(grid.columns, known, true);
    if (grid.once_count) need(*grid.once_count, known, true);
    for (const Grid::Count& count : grid.counts) need(count.range, known);
  }

  void walk_repeat(Item& item, Repeat& repeat, Known& known) {
    if (repeat.end == Repeat::End::Count) {
      need(repeat.count, known, true);
    } else {
      const int counter = numbered_variable(spec_, repeat.count.text, repeat.count.place);
      read(counter, known);
      spec_.variables[counter].is_size = true;
    }
    if (repeat.graph) need(repeat.graph->nodes.count, known, true);
    for (const int sum : repeat.sums) {
      need(spec_.sums[sum].limit, known, false);
      if (spec_.sums[sum].least) need(*spec_.sums[sum].least, known, false);
    }

    open_sums_.insert(open_sums_.end(), repeat.sums.begin(), repeat.sums.end());
    Known inside = known;
    walk(repeat.body, inside);
    open_sums_.resize(open_sums_.size() - repeat.sums.size());
    for (const auto* key : {&repeat.distinct, &repeat.sorted, &repeat.covers}) {
      for (const int variable : *key) need(variable, item.place, inside);
    }
    for (const RequiredRound& required : repeat.at_least_one) {
      if (required.condition) need(*required.condition, inside, false);
    }
    if (repeat.pairs) {
      check_types(*repeat.pairs, true);
      for (const int variable : repeat.pairs->variables) need(variable, item.place, inside);
      if (repeat.pairs->uses(Operation::Reaches)) check_is_due(*repeat.pairs, false);
    }
    if (repeat.against) find_opponent(repeat, known, inside);
    forget(repeat.body, known);
    std::erase_if(inside.variables,
                  [&](int variable) { return known.variables.contains(variable); });
    known.ended.emplace_back(&repeat, std::move(inside.variables));

    if (!repeat.graph) return;
    known.graph = true;
    attach_conditions(item, [&](const Expression& expression) {
      return expression.uses(Operation::Reaches) && known.covers(expression);
    });
  }

  /// Ties `against` to the latest repeat that reads all its primed variables.
  void find_opponent(Repeat& repeat, const Known& before, const Known& inside) {
    const Expression& condition = *repeat.against;
    check_types(condition, true);
    if (condition.uses(Operation::Reaches)) check_is_due(condition, false);
    std::set<int> primed;
    for (const Term& term : condition.terms) {
      if (term.operation == Operation::Primed) {
        primed.insert(term.variable);
      } else if (term.variable >= 0) {
        need(term.variable, condition.place, inside);
      }
    }
    const auto found =
        std::find_if(before.ended.rbegin(), before.ended.rend(), [&](const auto& other) {
          return std::includes(other.second.begin(), other.second.end(), primed.begin(),
                               primed.end());
        });
    if (primed.empty() || found == before.ended.rend()) {
      throw SpecError(condition.place, in_quotes(condition.text) + " names no earlier repeat",
                      "Put a prime on the variables of one repeat that has ended, as in x != a'.");
    }
    if (found->first->kept_as < 0) found->first->kept_as = kept_repeats_++;
    repeat.opponent = found->first->kept_as;
  }

  static void forget(const std::vector<Item>& items, Known& known) {
    for_each_item(items, [&](const Item& item) {
      const Line* line = item.as<Line>();
      if (line == nullptr) return;
      for (const Field& field : line->fields) known.variables.erase(field.variable);
    });
  }

  void walk(std::vector<Item>& items, Known& known) {
    for (Item& item : items) {
      if (const auto* line = item.as<Line>()) walk_line(item, *line, known);
      if (const auto* grid = item.as<Grid>()) walk_grid(*grid, known);
      if (auto* repeat = std::get_if<Repeat>(&item.form)) walk_repeat(item, *repeat, known);
      if (auto* choice = std::get_if<Choice>(&item.form)) {
        for (Item& variant : choice->lines) {
          Known inside = known;
          walk_line(variant, *variant.as<Line>(), inside);
        }
        forget(choice->lines, known);
      }
    }
  }

  Spec& spec_;
  std::vector<bool> read_;
  std::vector<bool> condition_due_;
  std::vector<bool> sum_due_;
  std::vector<int> open_sums_;
  int kept_repeats_ = 0;
};

}  // namespace

void resolve(Spec& spec) { Resolver(spec).run(); }

}  // namespace gavel::spec
