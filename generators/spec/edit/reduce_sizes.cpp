#include "generators/spec/edit/reductions.hpp"

namespace gavel::spec {
namespace {

using Run = std::pair<std::size_t, std::size_t>;

/// The pieces to try removing from something of `size` elements.
std::vector<Run> pieces_of(Int count, std::size_t pieces) {
  const auto size = static_cast<std::size_t>(std::clamp<Int>(count, 0, INT32_MAX));
  if (size <= pieces / 2 && (size != 1 || pieces != 2)) return {};
  const std::size_t length = (size + pieces - 1) / pieces;
  // Where a failure needs sheer size, only how many elements stay matters, and not which.
  if (size > 256 && pieces > 32) return {{size - length, size}};
  std::vector<Run> runs;
  for (std::size_t end = size; end > 0; end -= std::min(end, length)) {
    runs.emplace_back(end - std::min(end, length), end);
  }
  return runs;
}

void add_line_drops(const Spec& spec, const Part& part, std::size_t part_index, std::size_t pieces,
                    std::vector<Edit>& edits) {
  for (std::size_t index = 0; index < part.fields.size(); ++index) {
    const Field& field = part.item->as<Line>()->fields[index];
    if (field.variable < 0) continue;
    const Variable& variable = spec.variables[field.variable];
    if (variable.is_text()) {
      for (std::size_t element = 0; element < part.fields[index].size(); ++element) {
        for (const Run& run : pieces_of(part.fields[index][element].text.size(), pieces)) {
          edits.emplace_back(
              [run, &variable, address = Address{part_index, index, element}](Block& copy) {
                Value& value = address.in(copy);
                erase_range(value.text, run.first, run.second);
                const bool negative = variable.may_be_negative && value.text.starts_with('-');
                value.units = std::ssize(value.text) - (negative ? 1 : 0);
              });
        }
      }
    } else if (variable.is_size && variable.kind == Variable::Kind::Integer && !field.size) {
      for (const auto& [begin, end] : pieces_of(part.fields[index][0].units, pieces)) {
        for (const bool alternative_repair : {false, true}) {
          edits.emplace_back(
              [&spec, part_index, what = Drop{index, begin, end, alternative_repair}](Block& copy) {
                drop(spec, parts_of(copy)[part_index], what);
              });
        }
      }
    }
  }
}

Int ranks_in(const std::string& text, const std::string& alphabet) {
  Int total = 0;
  for (const char symbol : text) total += std::min(alphabet.find(symbol), alphabet.size());
  return total;
}

}  // namespace

Complexity complexity_of(const Spec& spec, Block& document, std::size_t bytes) {
  Complexity complexity{.bytes = bytes};
  if (spec.cases() != nullptr) complexity.cases = document.back().rounds.size();
  for (const PartRef& ref : parts_of(document)) {
    ++complexity.values;
    for (const std::string& row : ref.part().rows) {
      const char floor = ref.part().item->as<Grid>()->fill[0];
      complexity.cells += row.size();
      for (const char cell : row) {
        complexity.marks += cell == floor ? 0 : 1;
        complexity.magnitude += cell == floor ? 0 : cell;
      }
    }
  }
  for_each_field(document, [&](const Field& field, std::vector<Value>& values) {
    for (const Value& value : values) {
      complexity.values += 1 + value.text.size();
      const Int own = magnitude(value.units) +
                      ranks_in(value.text, spec.variables[field.variable].alphabet.symbols);
      complexity.magnitude = std::min(kEndless, complexity.magnitude + own);
    }
  });
  return complexity;
}

std::vector<Edit> drop_edits(const Spec& spec, Block& document, std::size_t pieces,
                             bool cases_only) {
  std::vector<Edit> edits;
  const std::vector<PartRef> parts = parts_of(document);
  for (std::size_t part_index = 0; part_index < (cases_only ? 1 : parts.size()); ++part_index) {
    const Part& part = parts[part_index].part();
    const Repeat* repeat = part.item->as<Repeat>();
    if (repeat == nullptr) {
      add_line_drops(spec, part, part_index, pieces, edits);
    } else if (repeat->end != Repeat::End::Count) {
      for (const Run& run : pieces_of(part.rounds.size(), pieces)) {
        edits.emplace_back([part_index, run](Block& copy) {
          erase_range(parts_of(copy)[part_index].part().rounds, run.first, run.second);
        });
      }
    }
  }
  return edits;
}

}  // namespace gavel::spec
