// Mistake: eliminates in `float`, whose seven digits do not survive a long corridor.

#include "reference/grid.hpp"

namespace ref = gavel::ref;

/// The matrix is symmetric, so upper[row][offset] holds only its entries (row, row + offset).
float expected_time(const ref::Grid& house, const std::vector<int>& to_bed) {
  const int size = house.size(), reach = house.columns();
  std::vector<std::vector<float>> upper(size + reach, std::vector<float>(reach + 1));
  std::vector<float> time(size + reach);
  const auto is_unknown = [&](int cell) { return 0 < to_bed[cell] && to_bed[cell] < size; };
  for (int cell = 0; cell < size; ++cell) {
    if (!is_unknown(cell)) continue;
    std::vector<float>& pivot = upper[cell];
    time[cell] += 4;
    for (const int next : house.neighbours(cell)) {
      pivot[0] += 1;
      if (next > cell && is_unknown(next)) pivot[next - cell] -= 1;
    }
    for (int down = 1; down <= reach; ++down) {
      const float factor = pivot[down] / pivot[0];
      for (int at = down; at <= reach; ++at) upper[cell + down][at - down] -= factor * pivot[at];
      time[cell + down] -= factor * time[cell];
    }
  }
  for (int cell = size - 1; cell >= 0; --cell) {
    if (!is_unknown(cell)) continue;
    for (int at = 1; at <= reach; ++at) time[cell] -= upper[cell][at] * time[cell + at];
    time[cell] /= upper[cell][0];
  }
  return time[house.find('@')];
}

int main() {
  for (int cases = ref::read_int(); cases > 0; --cases) {
    const int rows = ref::read_int(), columns = ref::read_int();
    const ref::Grid house = ref::Grid::read(rows, columns);
    const std::vector<int> to_bed = ref::distances_from(house, house.find_all('X'));
    const bool cut_off = to_bed[house.find('@')] == ref::kUnreachable;
    std::printf(cut_off ? "never\n" : "%.9f\n", expected_time(house, to_bed));
  }
}
