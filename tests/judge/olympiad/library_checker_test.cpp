#include "tests/judge/olympiad/tasks.hpp"

namespace gavel::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

/// A repository as a downloaded zip has it, without .git.
Files library_checker_repository() {
  const std::string io = "#include <stdio.h>\n#include <stdlib.h>\n";
  Files files = {{"generate.py", ""}, {"common/random.h", "#pragma once\nconst int kStep = 7;\n"}};
  const Files problem = {
      {"info.toml",
       "title = 'Twice'\r\ntimelimit = 5\r\n"
       "[[tests]]\nname = 'step.cpp'\nnumber = 2\n"
       "[[tests]]\nname = 'example.in'\nnumber = 1\n"
       "[[solutions]]\nname = 'wa.cpp'\nexpect = 'WA'\n"
       "[[solutions]]\nname = 'half.cpp'\nfunction = true\nallow_tle = true\n"
       "[params]\nN_MAX = 1_000_000\n"},
      {"gen/example_00.in", "2\n"},
      {"gen/step.cpp",
       io + "#include \"random.h\"\n#include \"../params.h\"\n"
            "int main(int, char** v) { printf(\"%lld\\n\", N_MAX * N_MAX + kStep * atoi(v[1])); }"},
      {"verifier.cpp", "#include \"params.h\"\nint main() { return N_MAX < 0; }"},
      {"checker.cpp", io + "long in(char* name) { long n = 0; fscanf(fopen(name, \"r\"), \"%ld\", "
                           "&n); return n; }\n"
                           "int main(int, char** v) { return in(v[2]) != in(v[3]); }"},
      {"lib/io.hpp", io + "long next() { long n; scanf(\"%ld\", &n); return n; }"},
      {"sol/correct.cpp",
       "#include \"../lib/io.hpp\"\nint main() { printf(\"%ld\\n\", 2 * next()); }"},
      {"sol/wa.cpp", io + "int main() { puts(\"4\"); }"},
      {"sol/half.cpp", "long solve(long n) { return n / 2; }"},
      {"grader/grader.cpp",
       "#include \"../lib/io.hpp\"\nlong solve(long);\n"
       "int main() { printf(\"%ld\\n\", solve(next())); }"},
      {"task.md",
       "## @{keyword.statement}\n@{lang.en}\nDouble `$N$`, and print `x`.\n@{lang.ja}\n二倍\n"
       "@{lang.end}\n$N \\le @{param.N_MAX}$\n~~~\n$N$\n$M$\n~~~\n## @{keyword.sample}\n"
       "@{example.example_00}"}};
  for (const auto& [name, text] : problem) files["math/twice/" + name] = text;
  return files;
}

TEST(LibraryChecker, GeneratesWithTheParametersAndTheCommonHeaders) {
  const Folder folder(library_checker_repository());
  const PreparedProblem prepared =
      prepare_problem(shared_engine(), load_problem(folder / "math/twice"));
  std::vector<std::string> tests;
  for (const auto& test : prepared.problem().tests)
    tests.push_back(test.name + " " + test.answer->read());
  EXPECT_THAT(tests, ElementsAre("sample/example_00 4\n", "secret/step_00 2000000000000\n",
                                 "secret/step_01 2000000000014\n"));
  EXPECT_THAT(examples_in_breach(library_checker_repository()), ElementsAre("other/half.cpp"));
}

TEST(LibraryChecker, TheStatementBecomesPlainMarkdownInEachLanguage) {
  const Problem problem = load_problem(Folder(library_checker_repository()).path());
  ASSERT_EQ(problem.statements.size(), 2);
  EXPECT_EQ(
      problem.statements[0].content.read(),
      "## Problem Statement\nDouble $N$, and print `x`.\n$N \\le {10^{6}}$\n\n> $N$  \n> $M$\n\n");
  EXPECT_THAT(problem.statements[1].content.read(), HasSubstr("## 問題文\n二倍\n$N"));
}

TEST(LibraryChecker, FaultsAreNamed) {
  Files files = library_checker_repository();
  EXPECT_THAT(refusal_of(with(files, {{"math/twice/info.toml", "title = 'a'\n"}})),
              HasSubstr("timelimit"));
  EXPECT_THAT(refusal_of(with(files, {{"math/twice/info.toml", "title = \n"}})), HasSubstr("TOML"));
  std::string deep_key;
  for (int depth = 0; depth < 400'000; ++depth) deep_key += "a.";
  EXPECT_THAT(refusal_of(with(files, {{"math/twice/info.toml", deep_key + "a = 1\n"}})),
              HasSubstr("more than 5000 dots"));
  files.erase("common/random.h");
  EXPECT_THAT(refusal_of(files), HasSubstr("needs common/random.h"));
}

}  // namespace
}  // namespace gavel::testing
