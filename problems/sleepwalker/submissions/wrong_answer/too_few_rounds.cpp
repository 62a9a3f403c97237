// Mistake: repeats the update a thousand times, which is plenty for a small house only.

#include "reference/grid.hpp"

namespace ref = gavel::ref;

int main() {
  for (int cases = ref::read_int(); cases > 0; --cases) {
    const int rows = ref::read_int(), columns = ref::read_int();
    const ref::Grid house = ref::Grid::read(rows, columns);
    const std::vector<int> to_bed = ref::distances_from(house, house.find_all('X'));
    std::vector<double> time(house.size());
    for (int round = 0; round < 1000; ++round) {
      for (int cell = 0; cell < house.size(); ++cell) {
        if (to_bed[cell] == 0 || to_bed[cell] == ref::kUnreachable) continue;
        const ref::Neighbours open = house.neighbours(cell);
        double sum = 4;
        for (const int next : open) sum += time[next];
        time[cell] = sum / open.size();
      }
    }
    const int start = house.find('@');
    std::printf(to_bed[start] == ref::kUnreachable ? "never\n" : "%.9f\n", time[start]);
  }
}
