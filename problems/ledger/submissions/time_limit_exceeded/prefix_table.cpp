// Mistake: each change rewrites the prefix sums of all later days.

#include <cstdio>
#include <vector>

int main() {
  int n = 0, q = 0;
  std::scanf("%d %d", &n, &q);
  std::vector<long long> prefix(n + 1);
  for (int day = 1; day <= n; ++day) {
    std::scanf("%lld", &prefix[day]);
    prefix[day] += prefix[day - 1];
  }
  while (q-- > 0) {
    char kind[4];
    int a = 0, b = 0;
    std::scanf("%3s %d %d", kind, &a, &b);
    if (kind[1] == 'E') {
      const long long change = b - (prefix[a] - prefix[a - 1]);
      for (int day = a; day <= n; ++day) prefix[day] += change;
    } else {
      std::printf("%lld\n", prefix[b] - prefix[a - 1]);
    }
  }
}
