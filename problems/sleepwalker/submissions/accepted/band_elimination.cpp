// One linear equation for each cell. In reading order, a cell's neighbours are at most one row's
// width away, so Gaussian elimination need only touch a band around the diagonal.

#include <cstdio>
#include <vector>

#include "reference/grid.hpp"

namespace ref = gavel::ref;

class BandSystem {
 public:
  BandSystem(int size, int reach)
      : size_(size), reach_(reach), band_(size * (2 * reach + 1)), right_(size) {}

  double& at(int row, int column) { return band_[row * (2 * reach_ + 1) + column - row + reach_]; }
  double& right(int row) { return right_[row]; }

  std::vector<double> solve() {
    for (int pivot = 0; pivot < size_; ++pivot) {
      for (int row = pivot + 1; row < end(pivot); ++row) {
        const double factor = at(row, pivot) / at(pivot, pivot);
        for (int column = pivot; column < end(pivot); ++column) {
          at(row, column) -= factor * at(pivot, column);
        }
        right_[row] -= factor * right_[pivot];
      }
    }
    std::vector<double> value = right_;
    for (int row = size_ - 1; row >= 0; --row) {
      for (int column = row + 1; column < end(row); ++column) {
        value[row] -= at(row, column) * value[column];
      }
      value[row] /= at(row, row);
    }
    return value;
  }

 private:
  int end(int row) const { return row + reach_ < size_ ? row + reach_ + 1 : size_; }

  int size_;
  int reach_;
  std::vector<double> band_;
  std::vector<double> right_;
};

void print_expected_time(const ref::Grid& house) {
  const std::vector<int> to_bed = ref::distances_from(house, house.find_all('X'));
  const int start = house.find('@');
  if (to_bed[start] == ref::kUnreachable) {
    std::puts("never");
    return;
  }
  BandSystem system(house.size(), house.columns());
  for (int cell = 0; cell < house.size(); ++cell) {
    if (to_bed[cell] == 0 || to_bed[cell] == ref::kUnreachable) {
      system.at(cell, cell) = 1;
      continue;
    }
    system.right(cell) = 4;
    for (const int next : house.neighbours(cell)) {
      system.at(cell, cell) += 1;
      system.at(cell, next) -= 1;
    }
  }
  // Later digits would depend on the processor, and the answer files should not.
  std::printf("%.8g\n", system.solve()[start]);
}

int main() {
  for (int cases = ref::read_int(); cases > 0; --cases) {
    const int rows = ref::read_int();
    const int columns = ref::read_int();
    print_expected_time(ref::Grid::read(rows, columns));
  }
}
