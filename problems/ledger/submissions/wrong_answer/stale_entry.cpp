// Mistake: a new entry is not stored, so a second change of that day starts from the old one.

#include <cstdio>
#include <vector>

int main() {
  int n = 0, q = 0;
  std::scanf("%d %d", &n, &q);
  std::vector<int> entries(n + 1);
  std::vector<long long> tree(n + 1);
  const auto add = [&](int day, int amount) {
    for (; day <= n; day += day & -day) tree[day] += amount;
  };
  const auto prefix = [&](int day) {
    long long total = 0;
    for (; day > 0; day -= day & -day) total += tree[day];
    return total;
  };
  for (int day = 1; day <= n; ++day) {
    std::scanf("%d", &entries[day]);
    add(day, entries[day]);
  }
  while (q-- > 0) {
    char kind[4];
    int a = 0, b = 0;
    std::scanf("%3s %d %d", kind, &a, &b);
    if (kind[1] == 'E') {
      add(a, b - entries[a]);
    } else {
      std::printf("%lld\n", prefix(b) - prefix(a - 1));
    }
  }
}
