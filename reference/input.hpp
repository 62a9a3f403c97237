#pragma once

#include <cstdio>
#include <cstdlib>

namespace gavel::ref {

// Tests are validated before a solution sees them, so input that ends early simply aborts.

/// The next integer on standard input.
inline int read_int() {
  int value = 0;
  if (std::scanf("%d", &value) != 1) std::abort();
  return value;
}

/// The next character on standard input that is not whitespace.
inline char read_symbol() {
  int symbol = std::getchar();
  while (symbol != EOF && symbol <= ' ') symbol = std::getchar();
  if (symbol == EOF) std::abort();
  return static_cast<char>(symbol);
}

}  // namespace gavel::ref
