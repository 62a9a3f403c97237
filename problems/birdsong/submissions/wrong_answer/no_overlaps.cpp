// Mistake: the search starts afresh after a match, and misses the places that overlap it.

#include <iostream>
#include <string>
#include <vector>

int main() {
  std::string song, call;
  std::cin >> song >> call;
  const int m = static_cast<int>(call.size());
  std::vector<int> borders(m + 1);
  for (int i = 1, k = 0; i < m; ++i) {
    while (k > 0 && call[k] != call[i]) k = borders[k];
    if (call[k] == call[i]) ++k;
    borders[i + 1] = k;
  }
  int count = 0, k = 0;
  for (const char note : song) {
    while (k > 0 && call[k] != note) k = borders[k];
    if (call[k] == note) ++k;
    if (k == m) {
      ++count;
      k = 0;
    }
  }
  std::cout << count << '\n';
}
