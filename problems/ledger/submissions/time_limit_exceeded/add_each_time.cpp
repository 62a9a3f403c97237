// Mistake: each question walks through its whole period.

#include <cstdio>
#include <vector>

int main() {
  int n = 0, q = 0;
  std::scanf("%d %d", &n, &q);
  std::vector<long long> entries(n + 1);
  for (int day = 1; day <= n; ++day) std::scanf("%lld", &entries[day]);
  while (q-- > 0) {
    char kind[4];
    int a = 0, b = 0;
    std::scanf("%3s %d %d", kind, &a, &b);
    if (kind[1] == 'E') {
      entries[a] = b;
    } else {
      long long total = 0;
      for (int day = a; day <= b; ++day) total += entries[day];
      std::printf("%lld\n", total);
    }
  }
}
