#include "generators/spec/check/relations.hpp"
#include "generators/spec/generate.hpp"
#include "generators/spec/make/arrays.hpp"
#include "generators/spec/make/columns.hpp"
#include "generators/spec/make/fitted_edges.hpp"
#include "generators/spec/make/line_solver.hpp"
#include "generators/spec/make/related_values.hpp"
#include "generators/spec/make/shapes.hpp"
#include "generators/spec/validate.hpp"

namespace gavel::spec {
namespace {

struct SortedRound {
  std::vector<Value> key;
  std::string text;
};

/// The item of a round after which an entry of `at_least_one` can be judged.
const Item* responsible_item(const Repeat& repeat, const RequiredRound& required) {
  const Item* responsible = &repeat.body[0];
  for (const Item& item : repeat.body) {
    const Line* line = item.as<Line>();
    if (line == nullptr || !required.condition) continue;
    for (const Field& field : line->fields) {
      if (required.condition->uses(field.variable)) responsible = &item;
    }
  }
  return responsible;
}

/// Walks the items of a spec and writes their text. A step that returns false has recorded the rule
/// that it could not meet.
class InputWriter {
 public:
  InputWriter(const Spec& spec, const Request& request)
      : draft_(spec, request), chooser_(draft_, request) {}

  /// Throws SpecError.
  std::string run(const std::string& group);
  std::string run_briefly(const Request& request);

 private:
  bool write_block(const std::vector<Item>& items);
  const Item& choose_line(const Item& item);
  bool write_line(const Item& item);
  void keep_matrix_rules(const Field& field, std::vector<Value>& elements);
  bool write_grid(const Item& item);
  bool write_repeat(const Item& item);
  bool write_rounds(const Item& item, Int count, const std::vector<Column>& columns);
  bool write_required_round(const Item& item, RoundRules& rules);
  bool write_round(const Item& item, RoundRules& rules, int tries);
  void allot_sums(const Repeat& repeat, const std::vector<Int>& least, Int rounds_left);

  Draft draft_;
  ValueChooser chooser_;
  std::vector<Value> latest_;  ///< By variable.
  std::size_t round_ = 0;      ///< Of the innermost repeat.
  std::vector<Int> matrix_;    ///< The rows so far of a symmetric matrix.
};

std::string InputWriter::run(const std::string& group) {
  constexpr int kAttempts = 200;
  for (; draft_.attempt < kAttempts && draft_.can_waste(draft_.text.size()); ++draft_.attempt) {
    const bool is_long = draft_.text.size() > 100'000;
    if (draft_.brief_allowance && is_long && draft_.attempt > 1) break;
    draft_.restart();
    chooser_.restart();
    latest_.assign(draft_.spec.variables.size(), {});
    if (!write_block(draft_.spec.items)) continue;
    const std::optional<Fault> fault =
        validate(draft_.spec, std::string_view(draft_.text), {group});
    if (fault) {
      draft_.unmet(fault->rule, fault->message);
      continue;
    }
    const std::string& relation = draft_.settings.of("relation").shape;
    if (relation.empty()) return std::move(draft_.text);
    return relate_values(draft_.spec, draft_.settings.group, std::move(draft_.text), relation,
                         draft_.random);
  }
  draft_.give_up();
}

std::string InputWriter::run_briefly(const Request& request) {
  const bool is_small = request.size > 0 && request.size <= 100;
  draft_.brief_allowance = is_small ? 300'000 : SIZE_MAX;
  return run(request.group);
}

bool InputWriter::write_block(const std::vector<Item>& items) {
  for (const Item& item : items) {
    bool written = false;
    if (item.as<Choice>() != nullptr) {
      const Item& line = choose_line(item);
      draft_.values.chosen_line = line.as<Line>()->fields[0].literal;
      written = write_line(line);
    } else if (item.as<Grid>() != nullptr) {
      written = write_grid(item);
    } else if (item.as<Repeat>() != nullptr) {
      written = write_repeat(item) && draft_.conditions_hold(item);
    } else {
      written = write_line(item);
    }
    if (!written) return false;
    draft_.limit_output(0, item.place);
  }
  return true;
}

const Item& InputWriter::choose_line(const Item& item) {
  const std::string& mix = draft_.settings.of("one_of").shape;
  const std::vector<Item>& lines = item.as<Choice>()->lines;
  for (const auto& [responsible, round] : draft_.required) {
    for (const Item& line : lines) {
      if (responsible == &item && line.as<Line>()->fields[0].literal == round->text) return line;
    }
  }
  const auto [index, count] = chooser_.position();
  const auto block = static_cast<std::size_t>(index * std::ssize(lines) / count);
  if (mix == "in_turn") return lines[static_cast<std::size_t>(index) % lines.size()];
  if (mix == "in_blocks") return lines[block];
  if (mix == "in_blocks_backwards") return lines[lines.size() - 1 - block];
  for (std::size_t kind = 0; kind < lines.size() && !mix.empty(); ++kind) {
    const std::string& literal = lines[kind].as<Line>()->fields[0].literal;
    if (mix == "only_" + literal) return lines[kind];
    if (mix == "mostly_" + literal && draft_.random.chance(19, 20)) return lines[kind];
  }
  return lines[draft_.random.below(lines.size())];
}

bool InputWriter::write_line(const Item& item) {
  const auto singles = solve_line(draft_, chooser_, item);
  if (!singles) return false;
  for (const int sum : item.sums)
    draft_.totals[sum] = draft_.totals[sum] + draft_.spec.sums[sum].term.value(draft_.values);

  bool first = true;
  const auto separate = [&] {
    if (!std::exchange(first, false)) draft_.text += ' ';
  };
  auto single = singles->begin();
  for (const Field& field : item.as<Line>()->fields) {
    if (field.variable < 0) {
      separate();
      draft_.text += field.literal;
      continue;
    }
    const Variable& variable = draft_.spec.variables[field.variable];
    if (!field.size) {
      draft_.values.of[field.variable] = variable.meaning(single->units);
      latest_[field.variable] = chooser_.finish_value(field.variable, (single++)->units);
      if (field.unstated) continue;
      separate();
      append(draft_.text, latest_[field.variable], variable);
      continue;
    }
    auto elements = draw_array(draft_, chooser_, field);
    if (!elements) return false;
    keep_matrix_rules(field, *elements);
    for (const Value& element : *elements) {
      separate();
      append(draft_.text, element, variable);
    }
  }
  draft_.text += '\n';
  return true;
}

void InputWriter::keep_matrix_rules(const Field& field, std::vector<Value>& elements) {
  const Variable& variable = draft_.spec.variables[field.variable];
  const std::size_t size = elements.size();
  if (field.diagonal) elements[round_].units = field.diagonal->floor(variable.decimals);
  if (field.symmetric) {
    matrix_.resize(round_ * size);
    for (std::size_t row = 0; row < round_; ++row)
      elements[row].units = matrix_[row * size + round_];
    for (const Value& element : elements) matrix_.push_back(element.units);
  }
}

bool InputWriter::write_grid(const Item& item) {
  const Grid& grid = *item.as<Grid>();
  const std::optional<Int> rows = draft_.amount(grid.rows);
  const std::optional<Int> columns = draft_.amount(grid.columns);
  if (!rows || !columns) return false;
  draft_.limit_output(*rows * *columns, item.place);
  const auto cells = make_grid(draft_.random, grid, draft_.settings, draft_.values);
  if (!cells)
    return draft_.unmet(item.place, "the symbols of " + grid.name + " do not fit into it");
  for (const std::string& row : *cells) (draft_.text += row) += '\n';
  return true;
}

bool InputWriter::write_repeat(const Item& item) {
  const Repeat& repeat = *item.as<Repeat>();
  if (repeat.end != Repeat::End::Count) {
    const int counter = repeat.count.sole_variable();
    const std::optional<Int> rounds = chooser_.draw(counter, draft_.allowed(counter));
    if (!rounds) return false;
    draft_.values.of[counter] = {*rounds};
  }
  const std::optional<Int> count = draft_.amount(repeat.count);
  if (!count) return false;
  if (&repeat == draft_.spec.cases())
    chooser_.sizes().fit(repeat.body, kUsualWeight / std::max<Int>(*count, 1));
  const auto columns = plan_columns(draft_, chooser_, item, *count);
  if (!columns) return false;

  const ListPosition outer = chooser_.position();
  const bool written = write_rounds(item, *count, *columns);
  chooser_.position() = outer;
  for (const Column& column : *columns) chooser_.planned(column.variable).reset();
  if (repeat.end == Repeat::End::Sentinel) (draft_.text += repeat.sentinel) += '\n';
  return written;
}

/// Gives the next round its share of each sum, and keeps enough for the rounds after it.
void InputWriter::allot_sums(const Repeat& repeat, const std::vector<Int>& least, Int rounds_left) {
  for (std::size_t index = 0; index < repeat.sums.size(); ++index) {
    const int sum = repeat.sums[index];
    const Expression& term = draft_.spec.sums[sum].term;
    draft_.allowances[sum] = draft_.spec.sums[sum].limit.value(draft_.values);
    const bool is_planned = draft_.spec.sums[sum].least && term.sole_variable() >= 0 &&
                            chooser_.planned(term.sole_variable());
    if (rounds_left == 1 || is_planned) continue;
    const Int left = (draft_.allowances[sum] - draft_.totals[sum]).floor();
    const Int spare = std::max<Int>(0, left - least[index] * rounds_left);
    const bool even = std::any_of(term.variables.begin(), term.variables.end(), [&](int variable) {
      return chooser_.aim_of(variable) == Aim::Max;
    });
    const Int share = std::min(spare, (even ? spare : 2 * spare) / rounds_left);
    draft_.allowances[sum] =
        std::min(draft_.allowances[sum], draft_.totals[sum] + Number{least[index] + share});
  }
}

bool InputWriter::write_rounds(const Item& item, Int count, const std::vector<Column>& columns) {
  const Repeat& repeat = *item.as<Repeat>();
  std::vector<Int> least;
  for (const int sum : repeat.sums) {
    draft_.totals[sum] = {};
    least.push_back(chooser_.sizes().least_term(repeat, sum, false));
  }
  constexpr int kTries = 60;
  const bool cases = &repeat == draft_.spec.cases();
  RoundRules rules(draft_.spec, repeat, draft_.values);
  std::vector<SortedRound> sorted;
  // From this round on, what `at_least_one` still lacks is no longer left to chance.
  Int deadline = count;
  if (!repeat.at_least_one.empty()) {
    const Int latest = std::max<Int>(0, count - std::ssize(repeat.at_least_one));
    deadline = draft_.random.chance(1, 3) ? latest : draw_skewed(draft_.random, {0, latest});
  }
  for (std::size_t round = 0; Int{round} < count; ++round) {
    chooser_.position() = {Int{round}, count};
    chooser_.resume_shapes();
    if (cases) chooser_.begin_case();
    for (const Column& column : columns) {
      const Int units = column.units[round];
      chooser_.planned(column.variable) = units == kEndless ? std::nullopt : std::optional(units);
    }
    allot_sums(repeat, least, count - round);
    round_ = round;
    const std::size_t start = draft_.text.size();
    const bool is_due = Int{round} >= deadline && !rules.missing().empty();
    if (!(is_due && write_required_round(item, rules)) && !write_round(item, rules, kTries)) {
      return false;
    }
    if (!repeat.sorted.empty())
      sorted.push_back({rules.sort_key(latest_), draft_.text.substr(start)});
  }
  if (const Breach breach = rules.finish()) return draft_.unmet(item.place, *breach);

  for (const SortedRound& round : sorted)
    draft_.text.resize(draft_.text.size() - round.text.size());
  std::stable_sort(sorted.begin(), sorted.end(), [&](const auto& left, const auto& right) {
    return rules.precedes(left.key, right.key);
  });
  for (const SortedRound& round : sorted) draft_.text += round.text;
  return true;
}

/// Writes a round that meets an entry of `at_least_one`, or else writes nothing.
bool InputWriter::write_required_round(const Item& item, RoundRules& rules) {
  constexpr int kTries = 4;
  if (!draft_.can_waste(0)) return false;
  const std::size_t start = draft_.text.size();
  const std::vector<Number> totals = draft_.totals;
  const RequiredRound* required = rules.missing().front();
  draft_.required.emplace_back(responsible_item(*item.as<Repeat>(), *required), required);
  const bool written = write_round(item, rules, kTries);
  draft_.required.pop_back();
  if (written) return true;
  draft_.text.resize(start);
  draft_.totals = totals;
  return false;
}

bool InputWriter::write_round(const Item& item, RoundRules& rules, int tries) {
  const Repeat& repeat = *item.as<Repeat>();
  const std::size_t start = draft_.text.size();
  const std::vector<Number> totals = draft_.totals;
  for (int attempt = 0; attempt < tries; ++attempt) {
    if (write_block(repeat.body)) {
      Breach breach;
      if (repeat.end == Repeat::End::Sentinel &&
          std::string_view(draft_.text).substr(start).starts_with(repeat.sentinel + '\n')) {
        breach = "every round begins like the closing line";
      } else if (repeat.relates_rounds()) {
        breach = rules.add(latest_, draft_.values);
      }
      if (!breach) return true;
      draft_.unmet(item.place, *breach);
    }
    if (!draft_.can_waste(draft_.text.size() - start + (repeat.pairs ? round_ : 0))) break;
    draft_.text.resize(start);
    draft_.totals = totals;
    chooser_.loosen(repeat.body, attempt);
    // The share of a sum is an estimate, and may be what stands in the way.
    if (attempt == tries / 2) allot_sums(repeat, {}, 1);
  }
  return false;
}

}  // namespace

std::string generate_briefly(const Spec& spec, const Request& request) {
  return InputWriter(spec, request).run_briefly(request);
}

std::string generate(const Spec& spec, const Request& request) {
  try {
    return InputWriter(spec, request).run(request.group);
  } catch (const TooLarge&) {
    throw;
  } catch (const SpecError&) {
    // Fitted edges come second, so that an input that chance can make keeps its bytes.
    check_request(spec, request);
    const std::optional<Request> fitted = with_fitted_edges(spec, request);
    if (!fitted) throw;
    return InputWriter(spec, *fitted).run(request.group);
  }
}

}  // namespace gavel::spec
