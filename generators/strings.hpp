#pragma once

#include <algorithm>
#include <bit>
#include <string>
#include <string_view>
#include <utility>

#include "generators/random.hpp"

namespace gavel::gen {

inline std::string random_string(Random& random, std::size_t length, std::string_view alphabet) {
  std::string text(length, ' ');
  for (char& symbol : text) symbol = random.pick(alphabet);
  return text;
}

/// `unit`, which is not empty, again and again.
inline std::string periodic_string(std::size_t length, std::string_view unit) {
  std::string text;
  while (text.size() < length) text += unit.substr(0, length - text.size());
  return text;
}

inline std::string palindrome(Random& random, std::size_t length, std::string_view alphabet) {
  std::string text = random_string(random, length, alphabet);
  std::copy_n(text.begin(), length / 2, text.rbegin());
  return text;
}

/// The start of the Fibonacci word "abaababa...": many repeats and borders, but no period.
inline std::string fibonacci_string(std::size_t length, char first, char second) {
  std::string shorter = {first};
  std::string text = {first, second};
  while (text.size() < length) shorter = std::exchange(text, text + shorter);
  return text.substr(0, length);
}

/// The start of the Thue-Morse word "abbabaab...". From a length of 2^11 on, it has the same
/// polynomial hash modulo 2^64 as the word with the two letters exchanged, for every odd base.
inline std::string thue_morse_string(std::size_t length, char first, char second) {
  std::string text(length, first);
  for (std::size_t index = 0; index < length; ++index) {
    if (std::popcount(index) % 2 == 1) text[index] = second;
  }
  return text;
}

}  // namespace gavel::gen
