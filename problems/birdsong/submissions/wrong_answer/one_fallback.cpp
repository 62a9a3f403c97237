// Mistake: a mismatch falls back to one border only, where it may need several.

#include <iostream>
#include <string>
#include <vector>

int main() {
  std::string song, call;
  std::cin >> song >> call;
  const int m = static_cast<int>(call.size());
  std::vector<int> borders(m + 1);
  for (int i = 1, k = 0; i < m; ++i) {
    if (k > 0 && call[k] != call[i]) k = borders[k];
    if (call[k] == call[i]) ++k;
    borders[i + 1] = k;
  }
  int count = 0, k = 0;
  for (const char note : song) {
    if (k > 0 && call[k] != note) k = borders[k];
    if (call[k] == note) ++k;
    if (k == m) {
      ++count;
      k = borders[m];
    }
  }
  std::cout << count << '\n';
}
