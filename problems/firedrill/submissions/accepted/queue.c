// Breadth-first search from all exits, with an array for a queue. Visited cells become walls.

#include <stdio.h>

#define SIDE 402

struct Visit {
  int row, column, seconds;
};

// The zeros around the plan serve as its outer wall.
static char plan[SIDE][SIDE];
static struct Visit queue[SIDE * SIDE];
static int tail, people, last;

static void visit(int row, int column, int seconds) {
  if (plan[row][column] == 0 || plan[row][column] == '#') return;
  if (plan[row][column] == 'P') {
    --people;
    last = seconds;
  }
  plan[row][column] = '#';
  queue[tail++] = (struct Visit){row, column, seconds};
}

int main(void) {
  int rows, columns;
  if (scanf("%d %d", &rows, &columns) != 2) return 1;
  for (int row = 1; row <= rows; ++row) {
    if (scanf("%400s", &plan[row][1]) != 1) return 1;
    for (int column = 1; column <= columns; ++column) {
      if (plan[row][column] == 'P') ++people;
      if (plan[row][column] == 'X') visit(row, column, 0);
    }
  }
  for (int head = 0; head < tail; ++head) {
    const struct Visit here = queue[head];
    for (int side = -1; side <= 1; side += 2) {
      visit(here.row + side, here.column, here.seconds + 1);
      visit(here.row, here.column + side, here.seconds + 1);
    }
  }
  printf(people > 0 ? "trapped\n" : "%d\n", last);
  return 0;
}
