#include "judge/authoring/harden/mutations.hpp"

#include <gmock/gmock.h>

namespace gavel {
namespace {

using ::testing::IsEmpty;
using ::testing::IsSupersetOf;

std::vector<std::string> changed_lines(const std::string& source, Dialect dialect = Dialect::C) {
  std::vector<std::string> lines;
  for (const Mutation& mutation : mutations_of(source, dialect))
    lines.push_back(diff_of(source, mutation).after);
  return lines;
}

TEST(Mutations, ChangeOperatorsAndNumbersByALittle) {
  EXPECT_THAT(changed_lines("x = a < n - 1;"), IsSupersetOf({"x = a <= n - 1;", "x = a < n + 1;",
                                                             "x = a < n - 2;", "x = a < n - 0;"}));
}

TEST(Mutations, DropStatementsResetsAndConditions) {
  EXPECT_THAT(changed_lines(
                  "void f() {\nseen.clear();\nif (a && g(b || c)) return;\nstd::vector<int> v(n);\n"
                  "Maze maze;\n}"),
              IsSupersetOf({";", "if (0) return;", "if (1) return;", "if (a ) return;",
                            "if ( g(b || c)) return;", "if (a && g( c)) return;",
                            "static std::vector<int> v(n);", "static Maze maze;"}));
}

TEST(Mutations, ShrinkArraysInfinitiesAndTypes) {
  EXPECT_THAT(
      changed_lines("#define N 200'000\nint a[N];\nlong long far = 1e18, one = 1LL;"),
      IsSupersetOf({"#define N 100000", "short a[N];", "int far = 1e18, one = 1LL;",
                    "long long far = 1000000000, one = 1LL;", "long long far = 1e18, one = 1;"}));
}

TEST(Mutations, LeaveAloneWhatIsNotCode) {
  EXPECT_THAT(
      changed_lines("#include <a-1>\n// a < 1\n/* b + 2 */ auto s = \"\\\" 1 < 2\"; char c = '<';"),
      IsEmpty());
  EXPECT_THAT(changed_lines("# a < 1\n'''it's 1 < 2\n'''\n", Dialect::Python), IsEmpty());
  EXPECT_THAT(changed_lines("std::map<Key, std::vector<Item*>> f(const Key& key, Item* item);"),
              IsEmpty());
  EXPECT_THAT(changed_lines("void f() { Item item = g(a); }"), IsEmpty());
}

TEST(Mutations, KnowPython) {
  const std::string source = "for x in a:\n    if x > 0 and ok: total += f(x,\n        y)\n";
  EXPECT_THAT(changed_lines(source, Dialect::Python),
              IsSupersetOf({"if False: total += f(x,", "if x > 0 : total += f(x,",
                            "if x > 0 and ok: pass", "if x > 0 and ok: total = f(x,"}));
}

TEST(Mutations, GiveTheirLine) {
  const std::string source = "a;\r\n\r\n\tb = x < y;\r\n";
  const LineDiff diff = diff_of(source, mutations_of(source, Dialect::C).at(0));
  EXPECT_EQ(diff.line, 3);
  EXPECT_EQ(diff.before, "b = x < y;");
}

TEST(Mutations, StayInsideAnySource) {
  const std::string source =
      "int f(){ if (a && \"x\" || b<c>d) { /* */ long long x; } }\nif a or b: 'c'\n#define A 1 "
      "\\\n";
  for (std::size_t start = 0; start < source.size(); ++start) {
    for (std::size_t length = 0; start + length <= source.size(); ++length) {
      for (const Dialect dialect : {Dialect::C, Dialect::Python}) {
        for (const Mutation& mutation : mutations_of(source.substr(start, length), dialect)) {
          ASSERT_LE(mutation.offset + mutation.length, length);
        }
      }
    }
  }
}

}  // namespace
}  // namespace gavel
