#include "judge/package/function/input_steps.hpp"

#include <algorithm>
#include <cctype>
#include <cstdint>
#include <map>

#include <fmt/format.h>

#include "judge/package/function/value_bounds.hpp"

namespace gavel {
namespace {

class StepPlanner {
 public:
  StepPlanner(const spec::Spec& spec, bool has_cases) : spec_(spec), bounds_(spec) {
    plan_.has_cases = has_cases;
  }

  InputSteps run() {
    add_items(spec_.items);
    if (!plan_.has_cases) add("gavel_run_case()");
    return std::move(plan_);
  }

 private:
  int next_column() const { return static_cast<int>(plan_.columns.size()); }
  void add(std::string code) { plan_.steps.push_back({std::move(code), loops_}); }

  void open_loop(std::string condition) {
    plan_.steps.push_back({std::move(condition), loops_++, true});
  }

  /// The variable that counts the rounds of a loop that begins here.
  std::string round_variable() {
    plan_.round_variables = std::max(plan_.round_variables, loops_ + 1);
    return fmt::format("round{}", loops_);
  }

  void open_counted_loop(const std::string& count) {
    const std::string round = round_variable();
    add(round + " = " + count);
    open_loop(round + " > 0");
    add(round + " -= 1");
  }

  /// Ends the innermost dimension of the columns from `first` on.
  void close_dimension(int first) {
    for (int column = first; sizes_.size() == 2 && column < next_column(); ++column) {
      if (plan_.columns[column].sizes.size() == 2) add(fmt::format("gavel_end_row({})", column));
    }
    sizes_.pop_back();
  }

  std::string code_of(const spec::Expression& size, int index) const {
    using enum spec::Operation;
    static const std::map<spec::Operation, std::string_view> forms = {
        {Negate, "(-{0})"},
        {Add, "({0} + {1})"},
        {Subtract, "({0} - {1})"},
        {Multiply, "({0} * {1})"},
        {Divide, "gavel_divide({0}, {1})"},
        {Remainder, "gavel_remainder({0}, {1})"},
        {Power, "gavel_power({0}, {1})"},
        {Min, "(-gavel_max(-{0}, -{1}))"},
        {Max, "gavel_max({0}, {1})"},
        {Abs, "gavel_abs({0})"}};
    const spec::Term& term = size.terms[index];
    if (term.operation == Constant && term.constant.decimals == 0 &&
        spec::magnitude(term.constant.units) <= INT32_MAX) {
      const std::string digits = spec::to_string(term.constant);
      return term.constant.units < 0 ? "(" + digits + ")" : digits;
    }
    if (term.variable >= 0) {
      const int column = latest_.at(term.variable);
      if (term.operation == Length || plan_.columns[column].kind <= ValueKind::Long) {
        return fmt::format("gavel_last({})", column);
      }
    }
    if (!forms.contains(term.operation)) {
      throw spec::SpecError(
          size.place, "a function's driver cannot work out the size " + spec::in_quotes(size.text),
          "Let the input state the size, or use only integers, + - * / % ^, min, max, abs and "
          "len.");
    }
    return fmt::format(fmt::runtime(forms.at(term.operation)), code_of(size, term.left),
                       term.right < 0 ? "" : code_of(size, term.right));
  }

  std::string code_of(const spec::Expression& size) const {
    if (size.constant) return spec::to_string({size.constant->floor()});
    return code_of(size, static_cast<int>(size.terms.size()) - 1);
  }

  ListSize size_of(const spec::Expression& size) const {
    const bool is_variable = size.terms.back().operation == spec::Operation::Variable;
    return {is_variable ? latest_.at(size.sole_variable()) : -1,
            std::ranges::any_of(size.variables, [&](int variable) {
              return !plan_.columns[latest_.at(variable)].sizes.empty();
            })};
  }

  /// Whether a field's text may be empty or hold spaces, so that splitting the line cannot find it.
  bool is_free_text(const spec::Field& field) {
    if (field.variable < 0) return false;
    const spec::Variable& variable = spec_.variables[field.variable];
    const bool may_be_empty = bounds_.read(field).least < 1;
    return variable.kind == spec::Variable::Kind::String &&
           (may_be_empty || variable.alphabet.has(' ') || variable.first.has(' '));
  }

  int add_column(const spec::Field& field) {
    using Kind = spec::Variable::Kind;
    InputColumn& column = plan_.columns.emplace_back(InputColumn{.sizes = sizes_, .line = lines_});
    if (field.variable < 0) return next_column() - 1;
    const spec::Variable& variable = spec_.variables[field.variable];
    const ValueSpan span = bounds_.read(field);
    const auto is_integer_word = [&](const spec::Number& meaning) {
      return std::ranges::count(variable.words, spec::to_string({meaning.floor()})) > 0;
    };
    column.name = variable.name;
    if (variable.kind == Kind::Real) column.kind = ValueKind::Real;
    if (variable.kind == Kind::Integer ||
        (!variable.meanings.empty() && std::ranges::all_of(variable.meanings, is_integer_word))) {
      // A size without an upper bound is still limited by what an input can hold.
      const bool is_open_size = variable.is_size && !variable.range.most;
      column.is_too_large = !span.fits<std::int64_t>() && !is_open_size;
      column.kind = span.fits<std::int32_t>() || is_open_size ? ValueKind::Int : ValueKind::Long;
      if (column.is_too_large) column.kind = ValueKind::Text;
    }
    return latest_[field.variable] = next_column() - 1;
  }

  /// Whether the items are one line of single words, of which many can be read at once.
  bool is_plain_line(const std::vector<spec::Item>& items) {
    const spec::Line* line = items.size() == 1 ? items[0].as<spec::Line>() : nullptr;
    return line != nullptr && !line->fields.empty() &&
           std::ranges::none_of(line->fields, [&](const spec::Field& field) {
             return is_free_text(field) || field.size || field.unstated;
           });
  }

  void add_line(const spec::Item& item, const spec::Line& line) {
    ++lines_;
    add("gavel_next_line()");
    for (const spec::Field& field : line.fields) {
      if (is_free_text(field)) {
        if (field.size || &field != &line.fields.back()) {
          throw spec::SpecError(
              item.place,
              "a function's driver cannot tell where " +
                  spec::in_quotes(spec_.variables[field.variable].name) + " ends",
              "A string that may be empty or hold spaces must be the last value of its line.");
        }
        add(fmt::format("gavel_read_rest({})", add_column(field)));
      } else if (field.unstated) {
        add(fmt::format("gavel_store({}, gavel_words_left())", add_column(field)));
      } else if (field.size) {
        const std::string count = code_of(*field.size);
        sizes_.push_back(size_of(*field.size));
        const int column = add_column(field);
        add(fmt::format("gavel_read({}, {})", column, count));
        close_dimension(column);
      } else {
        add(fmt::format("gavel_read({}, 1)", add_column(field)));
      }
    }
  }

  void add_grid(const spec::Grid& grid) {
    const int column = next_column();
    sizes_.push_back(size_of(grid.rows));
    plan_.columns.push_back({.name = grid.name, .sizes = sizes_, .line = ++lines_});
    if (bounds_.of(grid.columns).least >= 1) {
      add(fmt::format("gavel_read_lines({}, 1, {})", column, code_of(grid.rows)));
    } else {
      open_counted_loop(code_of(grid.rows));
      add("gavel_next_line()");
      add(fmt::format("gavel_read_rest({})", column));
      --loops_;
    }
    close_dimension(column);
  }

  void add_plain_lines(const spec::Repeat& repeat, const std::string& count) {
    const std::vector<spec::Field>& fields = repeat.body[0].as<spec::Line>()->fields;
    const int first = next_column();
    const int width = static_cast<int>(fields.size());
    ++lines_;
    for (const spec::Field& field : fields) add_column(field);
    add(fmt::format("gavel_read_lines({}, {}, {})", first, width, count));
    if (repeat.graph) plan_.rows.push_back({repeat.graph->name, first, width});
    if (repeat.graph && repeat.graph->name != "edges")
      plan_.rows.push_back({"edges", first, width});
    if (repeat.figures) plan_.rows.push_back({repeat.figures->name, first, width});
    if (!repeat.point.empty()) plan_.rows.push_back({"points", first, width});
  }

  void add_repeat(const spec::Repeat& repeat, bool is_cases) {
    const bool is_counted = repeat.end == spec::Repeat::End::Count;
    // No line equals a line feed, so that stands for the end of the input.
    const std::string end =
        driver_literal(repeat.end == spec::Repeat::End::Sentinel ? repeat.sentinel : "\n");
    const std::string count = is_counted ? code_of(repeat.count) : "";
    const std::string round = is_counted ? "" : round_variable();
    ++lines_;
    const int counter = is_counted ? -1 : add_column({.variable = repeat.count.sole_variable()});
    const int first = next_column();
    if (!is_cases) sizes_.push_back(size_of(repeat.count));

    if (is_cases || !is_plain_line(repeat.body)) {
      if (is_counted) {
        open_counted_loop(count);
      } else {
        add(round + " = 0");
        open_loop(fmt::format("gavel_goes_on({})", end));
        add(round + " += 1");
      }
      add_items(repeat.body);
      if (is_cases) add("gavel_run_case()");
      --loops_;
    } else if (is_counted) {
      add_plain_lines(repeat, count);
    } else {
      add(fmt::format("{} = gavel_lines_before({})", round, end));
      add_plain_lines(repeat, round);
      add(fmt::format("gavel_goes_on({})", end));
    }
    if (!is_counted) add(fmt::format("gavel_store({}, {})", counter, round));
    if (!is_cases) close_dimension(first);
  }

  void add_items(const std::vector<spec::Item>& items) {
    for (const spec::Item& item : items) {
      if (const auto* line = item.as<spec::Line>()) {
        add_line(item, *line);
      } else if (const auto* grid = item.as<spec::Grid>()) {
        add_grid(*grid);
      } else if (const auto* repeat = item.as<spec::Repeat>()) {
        add_repeat(*repeat, plan_.has_cases && &item == &spec_.items.back());
      } else {
        throw spec::SpecError(item.place, "a function's driver cannot read lines of one_of",
                              "Give all rows the same fields, with a variable such as "
                              "`kind: {one_of: [ADD, ASK]}` as the first.");
      }
    }
  }

  const spec::Spec& spec_;
  ValueBounds bounds_;
  InputSteps plan_;
  std::map<int, int> latest_;    ///< The column that last read a variable, by variable.
  std::vector<ListSize> sizes_;  ///< Of the repeats and the array around the current field.
  int loops_ = 0;
  int lines_ = 0;
};

}  // namespace

bool may_hold_cases(const spec::Spec& spec) {
  const auto* repeat = spec.items.back().as<spec::Repeat>();
  if (repeat == nullptr || repeat->graph || repeat->figures) return false;
  if (spec.items.size() == 1) return true;
  const auto* header = spec.items[0].as<spec::Line>();
  return spec.items.size() == 2 && header != nullptr && header->fields.size() == 1 &&
         header->fields[0].variable == repeat->count.sole_variable();
}

InputSteps plan_input_steps(const spec::Spec& spec, bool has_cases) {
  return StepPlanner(spec, has_cases).run();
}

std::string driver_literal(std::string_view text) {
  std::string literal = "\"";
  for (const unsigned char byte : text) {
    const bool is_plain = std::isalnum(byte) != 0 || byte == ' ';
    literal += is_plain ? std::string(1, static_cast<char>(byte)) : fmt::format("\\{:03o}", byte);
  }
  return literal + '"';
}

}  // namespace gavel
