#pragma once

#include <string>

#include "tests/support/folder.hpp"

// A problem that is quick to build and easy to get wrong in chosen ways: add up an array.
namespace gavel::testing {

inline const std::string kSumSpec = "vars: {n: 1..1000, a: -1000..1000}\ninput:\n- n\n- a[n]\n";

/// A solution in C that runs `twist` just before it prints `sum`. It also has `n`, `a` and `i`.
inline std::string sum_solution(const std::string& twist = "") {
  return R"(#include <stdio.h>
#include <stdlib.h>
#include <time.h>
int n, i, a[1000];
int main(void) {
  long sum = 0;
  if (scanf("%d", &n) != 1) return 1;
  for (i = 0; i < n && scanf("%d", &a[i]) == 1; ++i) sum += a[i];
  )" + twist +
         "\n  printf(\"%ld\\n\", sum);\n}\n";
}

/// A statement for `sum_solution` that uses so much CPU time.
inline std::string spin_for(double seconds) {
  return "while (clock() < " + std::to_string(seconds) + " * CLOCKS_PER_SEC) {}";
}

inline std::string sum_problem_yaml(const std::string& limits = "time_limit: 1") {
  return "problem_format_version: 2025-09\nname: Sum\n"
         "uuid: 0b7c3f0e-5a55-4a3b-9d0a-3c1f1f6f2a10\nlimits: {" +
         limits + "}\n";
}

/// The problem with `changes` made to its files; "-" removes a file.
inline Files sum_problem(const Files& changes = {}) {
  Files files = {{"problem.yaml", sum_problem_yaml()},
                 {"input.yaml", kSumSpec},
                 {"tests.yaml", "tests:\n  bounds: boundaries\n"},
                 {"statement/problem.en.md", "Add the numbers.\n"},
                 {"data/sample/1.in", "3\n1 2 4\n"},
                 {"data/sample/1.ans", "7\n"},
                 {"submissions/accepted/first.c", sum_solution()},
                 {"submissions/accepted/second.c", sum_solution("sum += n - i;")}};
  for (const auto& [name, content] : changes) files[name] = content;
  std::erase_if(files, [](const auto& file) { return file.second == "-"; });
  return files;
}

}  // namespace gavel::testing
