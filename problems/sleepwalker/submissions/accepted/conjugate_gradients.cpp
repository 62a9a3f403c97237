// Solves the equations of the cells that she can reach by conjugate gradients.

#include <cstdio>
#include <vector>

using Values = std::vector<double>;

constexpr int kStride = 62;  // A ring of walls surrounds the map.

/// The floor that she can reach, with the start as number 0.
struct Floor {
  std::vector<int> degree;
  std::vector<std::pair<int, int>> links;
  bool has_bed = false;
};

Floor explore(const std::vector<char>& map, int start) {
  Floor floor;
  std::vector<int> number(map.size(), -1);
  std::vector<int> cells = {start};
  number[start] = 0;
  for (int index = 0; index < std::ssize(cells); ++index) {
    floor.degree.push_back(0);
    for (const int step : {-kStride, -1, 1, kStride}) {
      const int next = cells[index] + step;
      if (map[next] != '#') ++floor.degree[index];
      if (map[next] == 'X') floor.has_bed = true;
      if (map[next] == '#' || map[next] == 'X') continue;
      if (number[next] < 0) {
        number[next] = cells.size();
        cells.push_back(next);
      }
      if (step > 0) floor.links.emplace_back(index, number[next]);
    }
  }
  return floor;
}

Values multiply(const Floor& floor, const Values& values) {
  Values product(values.size());
  for (std::size_t cell = 0; cell < values.size(); ++cell) {
    product[cell] = floor.degree[cell] * values[cell];
  }
  for (const auto& [one, other] : floor.links) {
    product[one] -= values[other];
    product[other] -= values[one];
  }
  return product;
}

double dot(const Values& first, const Values& second) {
  double sum = 0;
  for (std::size_t cell = 0; cell < first.size(); ++cell) sum += first[cell] * second[cell];
  return sum;
}

double expected_time(const Floor& floor) {
  Values residual(floor.degree.size(), 4);
  Values direction = residual;
  double time = 0;
  for (double error = dot(residual, residual); error > 1e-14;) {
    const Values change = multiply(floor, direction);
    const double stride = error / dot(direction, change);
    time += stride * direction[0];
    for (std::size_t cell = 0; cell < change.size(); ++cell)
      residual[cell] -= stride * change[cell];
    const double new_error = dot(residual, residual);
    const double kept = new_error / error;
    for (std::size_t cell = 0; cell < change.size(); ++cell) {
      direction[cell] = residual[cell] + kept * direction[cell];
    }
    error = new_error;
  }
  return time;
}

int main() {
  int cases = 0;
  std::scanf("%d", &cases);
  while (cases-- > 0) {
    int rows = 0, columns = 0, start = 0;
    std::scanf("%d %d", &rows, &columns);
    std::vector<char> map(kStride * kStride, '#');
    for (int index = 0; index < rows * columns; ++index) {
      const int cell = (index / columns + 1) * kStride + index % columns + 1;
      std::scanf(" %c", &map[cell]);
      if (map[cell] == '@') start = cell;
    }
    const Floor floor = explore(map, start);
    if (floor.has_bed) {
      std::printf("%.9f\n", expected_time(floor));
    } else {
      std::puts("never");
    }
  }
}
