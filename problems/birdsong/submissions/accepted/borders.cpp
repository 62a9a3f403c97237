// The algorithm of Knuth, Morris and Pratt, in time linear in both lengths.

#include <cstddef>
#include <iostream>
#include <string>
#include <utility>
#include <vector>

/// Follows how much of a pattern is matched while a text is read letter by letter.
class Matcher {
 public:
  explicit Matcher(std::string pattern)
      : pattern_(std::move(pattern)), borders_(pattern_.size() + 1) {
    for (std::size_t length = 2; length <= pattern_.size(); ++length) {
      borders_[length] = advance(borders_[length - 1], pattern_[length - 1]);
    }
  }

  /// The longest prefix of the pattern that ends with `letter`, if `matched` letters did before it.
  std::size_t advance(std::size_t matched, char letter) const {
    if (matched == pattern_.size()) matched = borders_[matched];
    while (matched > 0 && pattern_[matched] != letter) matched = borders_[matched];
    return pattern_[matched] == letter ? matched + 1 : 0;
  }

 private:
  std::string pattern_;
  /// borders_[k] is the length of the longest shorter prefix that the first k letters end with.
  std::vector<std::size_t> borders_;
};

int main() {
  std::string song;
  std::string call;
  std::cin >> song >> call;
  const Matcher matcher(call);
  std::size_t matched = 0;
  int count = 0;
  for (const char note : song) {
    matched = matcher.advance(matched, note);
    if (matched == call.size()) ++count;
  }
  std::cout << count << '\n';
}
