#include <map>
#include <set>

#include "generators/spec/edit/reductions.hpp"

namespace gavel::spec {
namespace {

/// Past these many values or cells, nobody reads the input, and trying each would take too long.
constexpr std::size_t kMostSingles = 400;
constexpr std::size_t kMostCoupled = 12;

struct Found {
  Address address;
  const Field* field = nullptr;
  const Variable* variable = nullptr;
  Value value;
};

/// The first values of the document that are not sizes.
std::vector<Found> values_of(const Spec& spec, Block& document) {
  std::vector<Found> found;
  const std::vector<PartRef> parts = parts_of(document);
  for (std::size_t part_index = 0; part_index < parts.size(); ++part_index) {
    const Part& part = parts[part_index].part();
    for (std::size_t index = 0; index < part.fields.size(); ++index) {
      const Field& field = part.item->as<Line>()->fields[index];
      for (std::size_t element = 0; element < part.fields[index].size(); ++element) {
        const Variable& variable = spec.variables[field.variable];
        if (variable.is_size && variable.kind == Variable::Kind::Integer) continue;
        if (found.size() == kMostSingles) return found;
        found.push_back(
            {{part_index, index, element}, &field, &variable, part.fields[index][element]});
      }
    }
  }
  return found;
}

/// `distance` nearer to zero.
Int lowered(Int units, Int distance) {
  return units < 0 ? std::min<Int>(0, units + distance) : std::max<Int>(0, units - distance);
}

/// Small and round values first, and then the steps of a bisection.
std::vector<Int> simpler_units(Int units, int decimals, bool to_the_last_digit) {
  const Int sign = units < 0 ? -1 : 1;
  const Int one = power_of_ten(decimals);
  std::vector<Int> choices;
  for (const Int small : {0, 1, 2, 3, 10, 100, 10'000}) {
    if (small * one < magnitude(units)) choices.push_back(sign * small * one);
  }
  if (units < 0) choices.push_back(-units);
  for (Int unit = one; unit > 1; unit /= 10) choices.push_back(units / unit * unit);
  int steps = to_the_last_digit ? 128 : 3;
  for (Int step = (magnitude(units) / one + 1) / 2; step > 0 && steps-- > 0; step /= 2) {
    choices.push_back(lowered(units, step * one));
  }
  return choices;
}

using Change = std::function<void(Value&)>;

Edit on_variable(int variable, Change change) {
  return [variable, change = std::move(change)](Block& copy) {
    for_each_field(copy, [&](const Field& field, std::vector<Value>& values) {
      if (field.variable == variable) std::for_each(values.begin(), values.end(), change);
    });
  };
}

/// Replaces a variable's values by small ones in the same order.
Edit to_ranks(int variable, Int one) {
  return [variable, one](Block& copy) {
    std::map<Int, Int> ranks = {{0, 0}};
    on_variable(variable, [&](Value& value) { ranks.emplace(value.units, 0); })(copy);
    Int rank = -std::distance(ranks.begin(), ranks.find(0));
    for (auto& entry : ranks) entry.second = rank++ * one;
    on_variable(variable, [&](Value& value) { value.units = ranks[value.units]; })(copy);
  };
}

void add_variable_sweeps(const Variable& variable, int index, std::vector<Edit>& edits) {
  if (variable.is_text()) {
    const std::string& symbols = variable.alphabet.symbols;
    for (const std::size_t kinds : {1, 2}) {
      edits.push_back(on_variable(index, [&symbols, kinds](Value& value) {
        for (char& symbol : value.text) {
          if (const std::size_t rank = symbols.find(symbol); rank != std::string::npos) {
            symbol = symbols[rank % kinds];
          }
        }
      }));
    }
  } else if (!variable.is_size) {
    const Int one = power_of_ten(variable.decimals);
    edits.push_back(on_variable(index, [](Value& value) { value.units = 0; }));
    edits.push_back(on_variable(index, [one](Value& value) { value.units = one; }));
    edits.push_back(to_ranks(index, one));
    for (const Int divisor : {1000, 10, 2}) {
      edits.push_back(on_variable(
          index, [=](Value& value) { value.units = value.units / divisor / one * one; }));
    }
  }
}

/// Turns `from` into `to` in the rows top..bottom-1 of a grid.
Edit repaint(std::size_t part_index, char from, char to, std::size_t top, std::size_t bottom) {
  return [=](Block& copy) {
    gen::Maze& rows = parts_of(copy)[part_index].part().rows;
    for (std::size_t row = top; row < bottom; ++row) {
      std::replace(rows[row].begin(), rows[row].end(), from, to);
    }
  };
}

void add_grid_sweeps(const Part& part, std::size_t part_index, std::vector<Edit>& edits) {
  const Grid& grid = *part.item->as<Grid>();
  std::set<char> present;
  for (const std::string& row : part.rows) present.insert(row.begin(), row.end());
  present.erase(grid.fill[0]);
  std::vector<std::string> kinds = {grid.fill.substr(1)};
  for (const Grid::Count& count : grid.counts) kinds.push_back(count.symbols);
  const std::size_t rows = part.rows.size();
  for (const char symbol : present) {
    if (grid.once.find(symbol) != std::string::npos) continue;
    edits.push_back(repaint(part_index, symbol, grid.fill[0], 0, rows));
    for (std::size_t quarter = 0; quarter < 4 && rows > 8; ++quarter) {
      edits.push_back(
          repaint(part_index, symbol, grid.fill[0], rows * quarter / 4, rows * (quarter + 1) / 4));
    }
    for (const std::string& kind : kinds) {
      const std::size_t rank = kind.find(symbol);
      for (std::size_t lower = 0; rank != std::string::npos && lower < std::min(rank, 5UL);
           ++lower) {
        edits.push_back(repaint(part_index, symbol, kind[lower], 0, rows));
      }
    }
  }
}

void add_cell_edits(const Part& part, std::size_t part_index, std::vector<Edit>& edits) {
  const char floor = part.item->as<Grid>()->fill[0];
  for (std::size_t row = 0; row < part.rows.size(); ++row) {
    for (std::size_t column = 0; column < part.rows[row].size(); ++column) {
      if (part.rows[row][column] == floor || edits.size() >= kMostSingles) continue;
      edits.emplace_back(
          [=](Block& copy) { parts_of(copy)[part_index].part().rows[row][column] = floor; });
    }
  }
}

void add_character_edits(const Found& found, std::vector<Edit>& edits) {
  const std::string& text = found.value.text;
  for (std::size_t place = 0; place < text.size() && edits.size() < 4 * kMostSingles; ++place) {
    for (const char simple : found.variable->alphabet.symbols.substr(0, 2)) {
      edits.emplace_back(
          [=, address = found.address](Block& copy) { address.in(copy).text[place] = simple; });
    }
  }
}

/// Lowers together all values that are equal, of whichever variable.
void add_equal_edits(const Spec& spec, const std::vector<Found>& values, std::vector<Edit>& edits) {
  std::map<Int, int> counts;
  for (const Found& found : values) counts[found.value.units] += found.variable->is_text() ? 0 : 1;
  for (const auto& [old_units, count] : counts) {
    if (count < 2) continue;
    for (const Int units : simpler_units(old_units, 0, values.size() <= kMostCoupled)) {
      edits.emplace_back([&spec, from = old_units, units](Block& copy) {
        for_each_field(copy, [&](const Field& field, std::vector<Value>& all) {
          if (spec.variables[field.variable].is_size) return;
          for (Value& value : all) value.units = value.units == from ? units : value.units;
        });
      });
    }
  }
}

Edit lowering(const Found& found, Int distance) {
  return [address = found.address, distance](Block& copy) {
    address.in(copy).units = lowered(address.in(copy).units, distance);
  };
}

Edit in_turn(Edit first, Edit second) {
  return [first = std::move(first), second = std::move(second)](Block& copy) {
    first(copy);
    second(copy);
  };
}

}  // namespace

std::vector<Edit> sweeping_edits(const Spec& spec, Block& document) {
  std::vector<Edit> edits;
  const std::vector<PartRef> parts = parts_of(document);
  for (std::size_t part_index = 0; part_index < parts.size(); ++part_index) {
    if (!parts[part_index].part().rows.empty())
      add_grid_sweeps(parts[part_index].part(), part_index, edits);
  }
  for (int index = 0; index < std::ssize(spec.variables); ++index) {
    add_variable_sweeps(spec.variables[index], index, edits);
  }
  return edits;
}

std::vector<Edit> single_edits(const Spec& spec, Block& document) {
  std::vector<Edit> edits;
  const std::vector<PartRef> parts = parts_of(document);
  for (std::size_t part_index = 0; part_index < parts.size(); ++part_index) {
    if (!parts[part_index].part().rows.empty())
      add_cell_edits(parts[part_index].part(), part_index, edits);
  }
  const std::vector<Found> values = values_of(spec, document);
  for (const Found& found : values) {
    if (found.variable->is_text()) {
      add_character_edits(found, edits);
      continue;
    }
    const bool few = values.size() <= 2 * kMostCoupled;
    for (const Int units : simpler_units(found.value.units, found.variable->decimals, few)) {
      edits.emplace_back(
          [units, address = found.address](Block& copy) { address.in(copy).units = units; });
    }
  }
  return edits;
}

std::vector<Edit> coupled_edits(const Spec& spec, Block& document) {
  std::vector<Edit> edits;
  std::vector<Found> values = values_of(spec, document);
  if (values.size() == kMostSingles) return edits;
  add_equal_edits(spec, values, edits);
  std::erase_if(values, [](const Found& found) {
    return found.variable->is_text() || found.field->numbering || found.value.units == 0;
  });

  // A limit or a target often has to follow what it is measured against.
  std::vector<Edit> drops;
  for (std::size_t pieces = 2; pieces <= 64; pieces *= 2) {
    for (Edit& edit : drop_edits(spec, document, pieces, false)) drops.push_back(std::move(edit));
  }
  std::size_t followers = 0;
  for (const Found& found : values) {
    if (found.field->size || ++followers > 3 || drops.size() > kMostSingles) continue;
    for (const Int distance : {1, 2, 3, 4}) {
      for (const Edit& edit : drops) edits.push_back(in_turn(lowering(found, distance), edit));
    }
  }

  if (values.size() > kMostCoupled) return edits;
  for (std::size_t first = 0; first < values.size(); ++first) {
    for (std::size_t second = 0; second < first; ++second) {
      const Int room =
          std::min(magnitude(values[first].value.units), magnitude(values[second].value.units));
      for (const Int distance : {room, room - 1, room / 2, Int{1}}) {
        edits.push_back(
            in_turn(lowering(values[first], distance), lowering(values[second], distance)));
      }
    }
  }
  return edits;
}

}  // namespace gavel::spec
