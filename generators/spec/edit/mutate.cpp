#include "generators/spec/mutate.hpp"

#include <array>

#include "generators/spec/edit/editing.hpp"
#include "generators/spec/make/draw.hpp"

namespace gavel::spec {
namespace {

/// A random run of positions in something of `size` elements, most often a short one.
std::pair<std::size_t, std::size_t> draw_run(gen::Random& random, std::size_t size) {
  const auto length = static_cast<std::size_t>(random.skewed(1, static_cast<std::int64_t>(size)));
  const std::size_t begin = random.below(size - length + 1);
  return {begin, begin + length};
}

/// Changes the order of elements, or copies one over others.
template <typename Container>
void rearrange(gen::Random& random, Container& items) {
  if (items.size() < 2) return;
  const auto [begin, end] = draw_run(random, items.size());
  const std::size_t other = random.below(items.size());
  const auto model = items[other];
  switch (random.below(4)) {
    case 0:
      std::swap(items[begin], items[other]);
      break;
    case 1:
      std::reverse(items.begin() + begin, items.begin() + end);
      break;
    case 2:
      std::fill(items.begin() + begin, items.begin() + end, model);
      break;
    default:
      std::fill(items.begin(), items.end(), model);
  }
}

void edit_value(gen::Random& random, const Variable& variable, Value& value) {
  if (!value.text.empty() && random.chance(3, 4)) {
    if (random.chance(1, 2)) return rearrange(random, value.text);
    const std::size_t place = random.below(value.text.size());
    value.text[place] = random.pick(variable.alphabet.symbols);
    return;
  }
  const Int now = std::clamp(value.units, -kEndless / 4, kEndless / 4);
  const Int near = draw_uniform(random, {0, 2 * magnitude(now) + 8});
  // `finish` turns an endless value into the bound.
  const std::array<Int, 12> choices = {now + 1, now - 1, now + 2, now - 2,  2 * now,  now / 2,
                                       near,    near,    -now,    kEndless, kEndless, -kEndless};
  value.units = random.pick(choices);
}

void edit_line(const Spec& spec, gen::Random& random, Part& part) {
  if (part.fields.empty()) return;
  const std::size_t index = random.below(part.fields.size());
  std::vector<Value>& values = part.fields[index];
  if (values.empty()) return;
  const Variable& variable = spec.variables[part.item->as<Line>()->fields[index].variable];
  const std::uint64_t roll = values.size() == 1 ? 0 : random.below(6);
  if (roll < 3) {
    const auto [begin, end] = draw_run(random, values.size());
    for (std::size_t at = begin; at < end; ++at) edit_value(random, variable, values[at]);
  } else if (roll < 5) {
    rearrange(random, values);
  } else {
    std::sort(values.begin(), values.end(), [&](const Value& left, const Value& right) {
      return left.precedes(right, variable);
    });
    if (random.chance(1, 2)) std::reverse(values.begin(), values.end());
  }
}

void edit_grid(gen::Random& random, const Grid& grid, gen::Maze& rows) {
  if (rows.empty() || rows[0].empty()) return;
  const auto any_cell = [&]() -> char& {
    std::string& row = rows[random.below(rows.size())];
    return row[random.below(row.size())];
  };
  std::vector<char*> specials;
  for (std::string& row : rows) {
    for (char& cell : row) {
      if (is_special(grid, cell)) specials.push_back(&cell);
    }
  }
  std::string symbols = grid.fill + grid.wall;
  for (const Grid::Count& count : grid.counts) symbols += count.symbols;

  const std::uint64_t roll = random.below(8);
  if (roll < 4 && !specials.empty()) {
    char& moved = *random.pick(specials);
    std::swap(moved, any_cell());
  } else if (roll < 6) {
    const char symbol = random.pick(symbols);
    any_cell() = symbol;
  } else {
    const char ground = roll == 6 ? grid.fill[0] : random.pick(grid.fill.substr(0, 1) + grid.wall);
    const bool whole = random.chance(1, 4);
    const auto [top, bottom] = whole ? std::pair(0UL, rows.size()) : draw_run(random, rows.size());
    const auto [left, right] =
        whole ? std::pair(0UL, rows[0].size()) : draw_run(random, rows[0].size());
    for (std::size_t row = top; row < bottom; ++row) {
      std::replace_if(
          rows[row].begin() + left, rows[row].begin() + right,
          [&](char cell) { return !is_special(grid, cell); }, ground);
    }
  }
}

void edit_part(const Spec& spec, gen::Random& random, Part& part) {
  if (const Grid* grid = part.item->as<Grid>()) {
    edit_grid(random, *grid, part.rows);
  } else if (part.item->as<Line>() != nullptr) {
    edit_line(spec, random, part);
  } else {
    rearrange(random, part.rounds);
  }
}

}  // namespace

void edit_at_random(const Spec& spec, gen::Random& random, Block& document) {
  // By item, so that one header line is not lost among a million edges.
  std::vector<const Item*> items;
  for_each_item(spec.items, [&](const Item& item) {
    const Line* line = item.as<Line>();
    const std::size_t weight = line != nullptr              ? line->fields.size()
                               : item.as<Grid>() != nullptr ? 6
                                                            : 1;
    items.insert(items.end(), weight, &item);
  });
  if (items.empty()) return;
  const Item* item = random.pick(items);
  std::vector<PartRef> parts = parts_of(document);
  std::erase_if(parts, [&](const PartRef& ref) { return ref.part().item != item; });
  if (parts.empty()) return;
  if (random.chance(2, 3)) return edit_part(spec, random, random.pick(parts).part());
  const std::uint64_t seed = random.next();
  for (const PartRef& ref : parts) {
    gen::Random same(seed);
    edit_part(spec, same, ref.part());
  }
}

std::optional<std::string> first_valid_edit(const Spec& spec, int group, const std::string& input,
                                            int tries, const std::function<bool(Block&)>& edit) {
  const std::optional<Block> document = read_document(spec, group, input);
  if (!document) return std::nullopt;
  for (int attempt = 0; attempt < tries; ++attempt) {
    Block copy = *document;
    if (!edit(copy)) continue;
    std::optional<std::string> text = finish(spec, group, copy);
    if (text && *text != input) return text;
  }
  return std::nullopt;
}

std::optional<std::string> mutate(const Spec& spec, const std::string& input, std::uint64_t seed,
                                  const std::string& group) {
  gen::Random random(seed);
  constexpr int kTries = 20;
  return first_valid_edit(spec, spec.find_group(group), input, kTries, [&](Block& document) {
    edit_at_random(spec, random, document);
    return true;
  });
}

}  // namespace gavel::spec
