// Mistake: relies on a border of zeros around the map, but leaves the last case's map in place.

#include <cstdio>
#include <cstring>

char map[52][53];
int value[10], mark_row[12], mark_column[12];
int distance[12][52][52];
int shortest[1 << 10][11];
int jewels, limit, best;

void measure(int mark) {
  static int rows[52 * 52], columns[52 * 52];
  auto& steps = distance[mark];
  std::memset(steps, 0x1f, sizeof steps);
  int tail = 0;
  const auto visit = [&](int row, int column, int time) {
    if (map[row][column] == 0 || map[row][column] == '*' || steps[row][column] <= time) return;
    steps[row][column] = time;
    rows[tail] = row;
    columns[tail++] = column;
  };
  visit(mark_row[mark], mark_column[mark], 0);
  for (int head = 0; head < tail; ++head) {
    const int row = rows[head], column = columns[head];
    for (int side = -1; side <= 1; side += 2) {
      visit(row + side, column, steps[row][column] + 1);
      visit(row, column + side, steps[row][column] + 1);
    }
  }
}

int between(int from, int to) { return distance[from][mark_row[to]][mark_column[to]]; }

void explore(int here, int bag, int time, int score) {
  if (time + between(here, 11) > limit || time >= shortest[bag][here]) return;
  shortest[bag][here] = time;
  if (score > best) best = score;
  for (int next = 0; next < jewels; ++next) {
    if ((bag >> next & 1) != 0) continue;
    explore(next, bag | 1 << next, time + between(here, next), score + value[next]);
  }
}

void read_map(int width, int height) {
  for (int row = 1; row <= height; ++row) {
    std::scanf("%50s", &map[row][1]);
    for (int column = 1; column <= width; ++column) {
      const char symbol = map[row][column];
      if (symbol == '.' || symbol == '*') continue;
      const int mark = symbol == '@' ? 10 : symbol == '<' ? 11 : symbol - 'A';
      mark_row[mark] = row;
      mark_column[mark] = column;
    }
  }
}

int main() {
  int cases, width, height;
  std::scanf("%d", &cases);
  for (int number = 1; number <= cases; ++number) {
    std::scanf("%d %d %d %d", &width, &height, &limit, &jewels);
    for (int jewel = 0; jewel < jewels; ++jewel) std::scanf("%d", &value[jewel]);
    read_map(width, height);
    for (int jewel = 0; jewel < jewels; ++jewel) measure(jewel);
    measure(10);
    std::memset(shortest, 0x1f, sizeof shortest);
    best = -1;
    explore(10, 0, 0, 0);
    std::printf("%sCase %d:\n", number > 1 ? "\n" : "", number);
    std::printf(best < 0 ? "Impossible\n" : "The best score is %d.\n", best);
  }
}
