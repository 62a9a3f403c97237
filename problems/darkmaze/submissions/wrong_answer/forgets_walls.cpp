// Mistake: remembers floor but not walls, and wastes moves on the same wall from several sides.

#include <cstdio>
#include <cstdlib>

constexpr int kStride = 64;
constexpr int kSteps[] = {-kStride, 1, kStride, -1};

bool visited[kStride * kStride];

char feel(int heading) {
  char reply[8];
  std::printf("%c\n", "NESW"[heading]);
  if (std::fflush(stdout) != 0 || std::scanf("%7s", reply) != 1 || reply[0] == 'e') std::exit(0);
  return reply[0];
}

void explore(int cell) {
  visited[cell] = true;
  for (int heading = 0; heading < 4; ++heading) {
    if (visited[cell + kSteps[heading]] || feel(heading) == 'w') continue;
    explore(cell + kSteps[heading]);
    feel(heading ^ 2);
  }
}

int main() {
  std::scanf("%*d %*d");
  explore(kStride / 2 * (kStride + 1));
  std::puts("trapped");
}
