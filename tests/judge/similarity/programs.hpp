#pragma once

#include <string>
#include <vector>

#include <fmt/format.h>

#include "generators/random.hpp"
#include "judge/base/text.hpp"
#include "judge/model/program.hpp"

namespace gavel::testing {

/// Statements of C on the variables a, b and c and the array v. Each seed gives others.
inline std::string random_statements(std::uint64_t seed, int count) {
  gen::Random random(seed);
  const std::vector<std::string> terms = {"a",        "b",      "c",  "v[a]",
                                          "v[b % 9]", "abs(c)", "-b", "(a + 1)"};
  const std::vector<std::string> operators = {"+", "-", "*", "^", "&", "|"};
  const std::vector<std::string> forms = {"  a = {};\n",
                                          "  b += {};\n",
                                          "  if ({} > c) c++;\n",
                                          "  while (b < {}) b *= 2;\n",
                                          "  for (int i = 0; i < 9; i++) v[i] -= {};\n",
                                          "  printf(\"%d\\n\", {});\n"};
  std::string text;
  for (int line = 0; line < count; ++line) {
    std::string value = random.pick(terms);
    for (int more = 0; more < 2; ++more) {
      value += " " + random.pick(operators);
      value += " " + random.pick(terms);
    }
    text += replaced(random.pick(forms), "{}", value);
  }
  return text;
}

inline std::string c_function(const std::string& name, const std::string& statements) {
  return fmt::format("int {}(void) {{\n  int a = 1, b = 2, c = 3, v[9];\n{}}}\n", name, statements);
}

inline std::string random_program(std::uint64_t seed, int statements = 40) {
  return "#include <stdio.h>\n" + c_function("main", random_statements(seed, statements));
}

/// The same program with another name for the array, other line breaks and comments.
inline std::string disguised(const std::string& source) {
  return "// All my own work.\n" +
         replaced(replaced(source, "v[", "values["), ";\n", "; /* next */\n\n");
}

inline NamedBlob file_of(const std::string& name, const std::string& text) {
  return {name, Blob::of_text(text)};
}

/// C programs of one file, named s0, s1 and so on.
inline std::vector<Program> class_of(const std::vector<std::string>& sources) {
  std::vector<Program> programs;
  for (const std::string& source : sources) {
    programs.push_back({fmt::format("s{}", programs.size()), {file_of("main.c", source)}});
  }
  return programs;
}

}  // namespace gavel::testing
