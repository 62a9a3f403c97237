// Mistake: it trusts a polynomial hash modulo 2^64, under which Thue-Morse strings collide.

#include <cstddef>
#include <cstdint>
#include <iostream>
#include <string>

constexpr std::uint64_t kBase = 1'000'003;

int main() {
  std::string song, call;
  std::cin >> song >> call;
  std::uint64_t wanted = 0, power = 1;
  for (const char note : call) {
    wanted = wanted * kBase + note;
    power *= kBase;
  }
  std::uint64_t hash = 0;
  int count = 0;
  for (std::size_t i = 0; i < song.size(); ++i) {
    hash = hash * kBase + song[i];
    if (i >= call.size()) hash -= power * song[i - call.size()];
    if (i + 1 >= call.size() && hash == wanted) ++count;
  }
  std::cout << count << '\n';
}
