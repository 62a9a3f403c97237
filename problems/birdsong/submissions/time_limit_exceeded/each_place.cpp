// Mistake: it compares the call letter by letter from each place, and both may repeat one note.

#include <cstddef>
#include <iostream>
#include <string>

int main() {
  std::string song, call;
  std::cin >> song >> call;
  int count = 0;
  for (std::size_t start = 0; start + call.size() <= song.size(); ++start) {
    std::size_t length = 0;
    while (length < call.size() && song[start + length] == call[length]) ++length;
    if (length == call.size()) ++count;
  }
  std::cout << count << '\n';
}
