#include <map>
#include <set>

#include "generators/spec/edit/editing.hpp"

namespace gavel::spec {
namespace {

/// The single value of a variable in one part, if the part has it.
Value* single_in(Part& part, int variable) {
  for (std::size_t index = part.fields.size(); index-- > 0;) {
    const Field& field = part.item->as<Line>()->fields[index];
    if (field.variable == variable && !field.size) return part.fields[index].data();
  }
  return nullptr;
}

/// Applies a drop to all parts in which its size is known.
class Dropper {
 public:
  Dropper(const Spec& spec, int size, Int old_size, const Drop& what)
      : spec_(spec),
        size_(size),
        old_size_(old_size),
        what_(what),
        begin_(what.begin),
        end_(what.end) {}

  void drop_in_line(Part& part, std::size_t first_field) const {
    for (std::size_t index = first_field; index < part.fields.size(); ++index) {
      const Field& field = part.item->as<Line>()->fields[index];
      if (field.variable == size_) return;
      if (field.variable >= 0) drop_in_field(field, part.fields[index]);
    }
  }

  void drop_in_block(Block& block, std::size_t first) const {
    for (std::size_t index = first; index < block.size(); ++index) {
      Part& part = block[index];
      if (const Grid* grid = part.item->as<Grid>()) {
        if (grid->once_count && grid->once_count->uses(size_))
          drop_letters(*grid, part.rows, what_);
        if (grid->rows.uses(size_)) drop_rows(*grid, part.rows, what_);
        if (grid->columns.uses(size_)) drop_columns(*grid, part.rows, what_);
      } else if (const Repeat* repeat = part.item->as<Repeat>()) {
        if (repeat->graph && repeat->graph->nodes.count.uses(size_)) {
          drop_nodes(*repeat->graph, part.rounds);
          recount(block, index);
        } else if (repeat->count.uses(size_)) {
          erase_positions(part.rounds);
        }
        for (Block& round : part.rounds) drop_in_block(round, 0);
      } else {
        drop_in_line(part, 0);
        if (single_in(part, size_) != nullptr) return;
      }
    }
  }

 private:
  bool is_dropped(Int position) const { return begin_ <= position && position < end_; }

  /// A list of n - 1 or n + 2 lines up with the positions at its start, or else at its end.
  template <typename Container>
  void erase_positions(Container& items) const {
    const Int shift =
        what_.alternative_repair ? std::max(std::ssize(items) - old_size_, -begin_) : 0;
    erase_range(items, static_cast<std::size_t>(begin_ + shift),
                static_cast<std::size_t>(end_ + shift));
  }

  void relabel(Value& value, int first) const {
    const Int position = value.units - first;
    if (position >= end_) value.units -= end_ - begin_;
    if (is_dropped(position)) value.units = first + std::max<Int>(0, begin_ - 1);
  }

  void drop_in_field(const Field& field, std::vector<Value>& values) const {
    const Variable& variable = spec_.variables[field.variable];
    if (field.size && field.size->uses(size_)) {
      if (field.parents) {
        drop_children(values, field.numbering->first);
      } else {
        erase_positions(values);
      }
    }
    // `finish` relabels a permutation.
    if (field.numbering && field.distinct) return;
    const auto& [text, place, least, most] = variable.range;
    for (Value& value : values) {
      if (field.numbering) {
        if (field.numbering->count.uses(size_)) relabel(value, field.numbering->first);
      } else if (variable.is_text()) {
        if (!least->uses(size_)) return;
        erase_range(value.text, what_.begin, what_.end);
        value.units = std::ssize(value.text);
      } else if (most && most->uses(size_) && !variable.is_size && !what_.alternative_repair) {
        relabel(value, most->sole_variable() == size_ ? 1 : 0);
      }
    }
  }

  /// `parents[i]` belongs to the node at position i + 1. Orphans go to their nearest ancestor.
  void drop_children(std::vector<Value>& parents, int first) const {
    for (Value& parent : parents) {
      const Int position = parent.units - first;
      if (position > 0 && is_dropped(position))
        parent = parents[static_cast<std::size_t>(position - 1)];
    }
    const std::size_t start = std::max<std::size_t>(what_.begin, 1) - 1;
    erase_range(parents, start, start + what_.end - what_.begin);
  }

  /// Merges each dropped node into a neighbour, which keeps a tree a tree and a graph connected.
  void drop_nodes(const Graph& graph, std::vector<Block>& edges) const {
    std::map<Int, Int> merged_into;
    const auto heir = [&](Int node) {
      Int last = node;
      while (merged_into.contains(last)) last = merged_into[last];
      while (node != last) node = std::exchange(merged_into[node], last);
      return last;
    };
    const auto goes = [&](Int node) { return is_dropped(node - graph.nodes.first); };
    const auto ends = [&](Block& edge) {
      return std::pair(single_in(edge[0], graph.from), single_in(edge[0], graph.to));
    };
    const bool merge = graph.tree || !what_.alternative_repair;
    for (Block& edge : edges) {
      Int from = heir(ends(edge).first->units);
      Int to = heir(ends(edge).second->units);
      if (!goes(from)) std::swap(from, to);
      if (merge && from != to && goes(from)) merged_into[from] = to;
    }

    std::set<std::pair<Int, Int>> kept;
    std::vector<Block> remaining;
    for (Block& edge : edges) {
      const auto [from, to] = ends(edge);
      const bool was_loop = from->units == to->units;
      const bool rose = from->units < to->units;
      std::pair key(heir(from->units), heir(to->units));
      if (goes(key.first) || goes(key.second) || (key.first == key.second && !was_loop)) continue;
      if (!graph.directed && key.first > key.second) std::swap(key.first, key.second);
      if (graph.simple && !kept.insert(key).second) continue;
      // A spec may ask for the lower end first.
      if (!graph.directed && !rose) std::swap(key.first, key.second);
      from->units = key.first;
      to->units = key.second;
      remaining.push_back(std::move(edge));
    }
    edges = std::move(remaining);
  }

  /// Makes the number of edges that the input states agree with those that are left.
  void recount(Block& block, std::size_t index) const {
    const int counter = block[index].item->as<Repeat>()->count.sole_variable();
    if (counter < 0 || counter == size_) return;
    for (std::size_t earlier = index; earlier-- > 0;) {
      if (Value* count = single_in(block[earlier], counter)) {
        count->units = std::ssize(block[index].rounds);
        return;
      }
    }
  }

  const Spec& spec_;
  int size_;
  Int old_size_;
  Drop what_;
  Int begin_;
  Int end_;
};

}  // namespace

void drop(const Spec& spec, const PartRef& ref, const Drop& what) {
  Part& part = ref.part();
  Int& size = part.fields[what.field][0].units;
  const Dropper dropper(spec, part.item->as<Line>()->fields[what.field].variable, size, what);
  size -= what.end - what.begin;
  dropper.drop_in_line(part, what.field + 1);
  dropper.drop_in_block(*ref.block, ref.index + 1);
}

}  // namespace gavel::spec
