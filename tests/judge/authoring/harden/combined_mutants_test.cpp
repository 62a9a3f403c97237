#include "judge/authoring/harden/combined_mutants.hpp"

#include <gmock/gmock.h>

#include "judge/base/text.hpp"

namespace gavel {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

/// Changes the source's only 7 to 8.
Mutation seven_to_eight(const std::string& source) { return {source.find('7'), 1, "8"}; }

/// On one line, and with M for the test of the mutant's number.
std::string combined(const std::string& source) {
  std::string text = MutantCombiner(source).combine({{3, seven_to_eight(source)}});
  text = replaced(text, "__builtin_expect(gavel_mutant == 3, 0)", "M");
  text = replaced(replaced(text, "#line 1 \"gavel-mutant-3\"", ""), "#line 1 \"original\"", "");
  return joined(split_words(text), " ");
}

TEST(CombinedMutants, CopyTheSmallestStatement) {
  EXPECT_THAT(combined("void f() { if (a) x = 7; else y(); }"),
              HasSubstr("{ if (a) if (M) { x = 8; } else x = 7; else y(); }"));
  EXPECT_THAT(
      combined("void f() { rep(i, n) do g(); while (i < 7); h(); }"),
      HasSubstr("rep(i, n) if (M) { do g(); while (i < 8); } else do g(); while (i < 7); h();"));
  EXPECT_THAT(combined("int f() { switch (a) { case 1: return 7; } }"),
              HasSubstr("case 1: if (M) { return 8; } else return 7; }"));
}

TEST(CombinedMutants, CopyADeclarationWithItsScope) {
  EXPECT_THAT(
      combined("void f() { g(); std::vector<int> v(7); h(v); }"),
      HasSubstr(
          "g(); if (M) { std::vector<int> v(8); h(v); } else { std::vector<int> v(7); h(v); }}"));
}

TEST(CombinedMutants, HoldNothingThatACompilerMustKnow) {
  for (const std::string source :
       {"int a[7];", "struct S { int x = 7; };", "#define F(x) { x = 7; }\n",
        "constexpr int f() { return 7; }", "void f(int x = 7) {}"}) {
    EXPECT_FALSE(MutantCombiner(source).can_hold(seven_to_eight(source))) << source;
  }
}

TEST(CombinedMutants, SurviveAnySource) {
  const std::string source =
      "int f(){ do { case 1: a: if (x<1) rep(i) y--; else { T t{2}; } } while (3);\n#define A "
      "1\n})";
  for (std::size_t start = 0; start < source.size(); ++start) {
    for (std::size_t length = 0; start + length <= source.size(); ++length) {
      const std::string part = "g(){" + source.substr(start, length);
      const MutantCombiner combiner(part);
      std::map<std::size_t, Mutation> held;
      for (const Mutation& mutation : mutations_of(part, Dialect::C)) {
        if (combiner.can_hold(mutation)) held.emplace(held.size(), mutation);
      }
      ASSERT_GT(combiner.combine(held).size(), part.size());
    }
  }
}

TEST(CombinedMutants, BlameErrorsAndNotWarnings) {
  EXPECT_THAT(blamed_mutants("gavel-mutant-1: In function 'int main()':\n"
                             "gavel-mutant-1:1:5: warning: division by zero\n"
                             "gavel-mutant-20:2:1: error: expected ';'\n"
                             "gavel-mutant-4:1:9:   required from here\n"),
              ElementsAre(4, 20));
}

}  // namespace
}  // namespace gavel
