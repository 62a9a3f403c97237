// One depth-first search finds, for each cell, the subtrees that hang on it alone.

#include <cstdio>
#include <vector>

#include "reference/grid.hpp"

namespace ref = gavel::ref;

class Mine {
 public:
  explicit Mine(const ref::Grid& grid) : grid_(grid), nodes_(grid.size()) {
    for (int cell = 0; cell < grid.size(); ++cell) {
      if (grid.is_open(cell) && nodes_[cell].root == ref::kNoCell) explore(cell);
    }
  }

  bool connects(int from, int to, int fall) const {
    if (!grid_.is_open(from) || from == fall || to == fall) return false;
    return nodes_[from].root == nodes_[to].root && piece(from, fall) == piece(to, fall);
  }

 private:
  /// A cell's subtree holds the cells entered at times `first` to `last`.
  struct Node {
    int root = ref::kNoCell;
    int parent = ref::kNoCell;
    int first = 0;
    int last = 0;
    int low = 0;  ///< The earliest time of any cell next to the subtree.
  };

  /// With a stack of its own, because the search can go 160,000 cells deep.
  void explore(int root) {
    std::vector<int> path;
    const auto enter = [&](int cell, int parent) {
      ++clock_;
      nodes_[cell] = {.root = root, .parent = parent, .first = clock_, .low = clock_};
      path.push_back(cell);
    };
    enter(root, ref::kNoCell);
    while (!path.empty()) {
      const int cell = path.back();
      if (const int next = unseen_neighbour(cell); next != ref::kNoCell) {
        enter(next, cell);
      } else {
        leave(cell);
        path.pop_back();
      }
    }
  }

  int unseen_neighbour(int cell) const {
    for (const int next : grid_.neighbours(cell)) {
      if (nodes_[next].root == ref::kNoCell) return next;
    }
    return ref::kNoCell;
  }

  void leave(int cell) {
    Node& node = nodes_[cell];
    node.last = clock_;
    for (const int next : grid_.neighbours(cell)) {
      const int reach = nodes_[next].parent == cell ? nodes_[next].low : nodes_[next].first;
      if (reach < node.low) node.low = reach;
    }
  }

  /// The child of `fall` whose subtree is cut off and holds `cell`, or `kNoCell` for all the rest.
  int piece(int cell, int fall) const {
    const int time = nodes_[cell].first;
    for (const int next : grid_.neighbours(fall)) {
      const Node& child = nodes_[next];
      const bool cut_off = child.parent == fall && child.low >= nodes_[fall].first;
      if (cut_off && child.first <= time && time <= child.last) return next;
    }
    return ref::kNoCell;
  }

  const ref::Grid& grid_;
  std::vector<Node> nodes_;
  int clock_ = 0;
};

int read_cell(const ref::Grid& grid) {
  const int row = ref::read_int();
  return grid.cell_at(row - 1, ref::read_int() - 1);
}

int main() {
  const int rows = ref::read_int();
  const int columns = ref::read_int();
  const int questions = ref::read_int();
  const ref::Grid grid = ref::Grid::read(rows, columns);
  const Mine mine(grid);
  for (int index = 0; index < questions; ++index) {
    const int from = read_cell(grid);
    const int to = read_cell(grid);
    const int fall = read_cell(grid);
    std::puts(mine.connects(from, to, fall) ? "yes" : "no");
  }
}
