// Gavel's built-in comparison as an ICPC output validator, for the modes that the format's default
// validator lacks. An export bundles it with the sources in checkers/.

#include <cstdio>
#include <fstream>
#include <iostream>

#include "checkers/compare.hpp"

int main(int argc, char** argv) {
  std::FILE* answer = argc < 4 ? nullptr : std::fopen(argv[2], "rb");
  if (answer == nullptr) {
    std::cerr << "usage: validator INPUT ANSWER FEEDBACK_FOLDER/ [ARG...] < OUTPUT\n";
    return 1;
  }
  const auto reader = [](std::FILE* file) {
    return [file](std::span<char> buffer) {
      return std::fread(buffer.data(), 1, buffer.size(), file);
    };
  };
#ifdef COMPARISON_ARGS  // For a judge that passes none.
  auto options = gavel::check::parse_options(std::vector<std::string>{COMPARISON_ARGS});
#else
  auto options = gavel::check::parse_options({argv + 4, argv + argc});
#endif
  if (options.mode == gavel::check::Mode::Prompts) {
    std::ifstream input(argv[1]);
    std::getline(input, options.input, '\0');
  }
  const auto difference = gavel::check::compare(reader(answer), reader(stdin), options);
  if (!difference) return 42;
  std::ofstream(std::string(argv[3]) + "/judgemessage.txt") << difference->message << '\n';
  return 43;
}
