#include "judge/similarity/code.hpp"

#include <gmock/gmock.h>

#include "tests/judge/similarity/programs.hpp"

namespace gavel::testing {
namespace {

using similarity::CodeReader;
using ::testing::HasSubstr;

/// The tokens that are compared, with spaces between them.
std::string compared(const std::vector<NamedBlob>& files,
                     const std::vector<NamedBlob>& starter = {}) {
  const similarity::Code code = CodeReader(starter).read(files);
  std::vector<std::string> words;
  for (const similarity::CodeToken& token : code.tokens) {
    words.push_back(code.files[token.file].text.substr(token.offset, token.length));
  }
  return joined(words, " ");
}

/// Code that is used has the numbers 11, 22 and 33. Comments and unused code have 99.
const std::pair<const char*, const char*> kProgramsWithUnusedCode[] = {
    {"a.c", R"(#include <stdio.h>
#define UNUSED(x) ((x) + 99)
#define LIMIT 11
int unused(int n[99]);
static int inner(void) { return 22; }  // it's 99
int outer(void) { return inner() + LIMIT; }
int only_for_unused(void) { return 99; }
int unused(int n[99]) { return unused(n) + only_for_unused(); }
int main(void) { printf("%d }", outer() + 33); })"},
    {"a.cpp", R"(using namespace std;
template <class T> struct Tree { T sum(int i) const { return 99; } };
struct Point { bool operator<(const Point& o) const { return less(o); }
  bool less(const Point&) const { return 11; } int unused() const { return 99; } };
namespace util { auto twice(int x) -> int { return 22; } void unused2() { rep(i, 99) {} } }
signed main() { set<Point> points; rep(i, 33) { util::twice(i); } })"},
    {"a.py", R"(import sys  # 99
class Unused:
    def __init__(self): self.x = 99
class Used:
    def __lt__(self, other):
        return 11

    def unused(self):
        return 99
def solve():
    def inner(): return 22
    return inner(), Used()
print(solve(), 33))"},
    {"Main.java", R"(import java.util.*;
public class Main {
  static class Unused { public String toString() { return "" + 99; } }
  static class Clicks implements ActionListener { public void actionPerformed(Event e) { f(11); } }
  static int unused(int[] a) throws IOException { return 99; }
  static int f(int x) { return 22; }
  public static void main(String[] args) { add(new Clicks(), """
     } " """, 33); }
})"},
    {"a.cs", R"(using System;
class Program { static int Unused() { return 99; }
  public override string ToString() { return @"c:\" + 11; }
  static int Used() { return 22; } static void Main() { Console.WriteLine(Used() + 33); } })"},
    {"a.kt", R"(fun unused(x: Int) = x + 99
fun <T> List<T>.second(): T { return this[11] }
fun alsoUnused(): Int { return 99 }
fun used() = 22
fun main() { println(listOf(used(), 33).second()) })"},
    {"a.js", R"(#!/usr/bin/env node
function unused() { return 99; }
class Heap { constructor() { this.#size = 11; } pop() { return 99; } }
lines.on("close", function finish() { return `it's
}` + 22; });
console.log(new Heap(), 33);)"},
    {"a.go", R"(package main
import (
  "fmt99"
)
func (h Heap) Less(i, j int) bool { return i < 11 }
func (h *Heap) unused() (int, error) { return 99, nil }
func used[T any](x T) string { return `\` + f(22) }
func main() { go func() { used(33) }() })"},
    {"a.rs", R"(use std::io::{self, Read99};
#[inline] fn used<'a>(text: &'a str) -> char { if text.len() > 11 { '}' } else { '"' } }
fn unused<T: Ord>(x: T) -> i32 { 99 }
impl Ord for Item { fn cmp(&self, other: &Self) -> Ordering { 22 } }
fn main() { used(r#"a"b"#); 33; })"},
    {"a.pas", R"(PROGRAM Sum; { it's 99 } (* 99 *)
Function Unused: Integer; Begin Case x Of 1: Begin Unused := 99 End End End;
Procedure Used; Var p: Record x: Array[1..11] Of Integer End; Begin WriteLn('\', 22) End;
BEGIN USED; WriteLn(33) END.)"},
};

TEST(Code, LeavesOutCommentsImportsAndUnusedDefinitionsInEveryLanguage) {
  for (const auto& [name, source] : kProgramsWithUnusedCode) {
    const std::string tokens = compared({file_of(name, source)});
    EXPECT_THAT(tokens, ::testing::AllOf(HasSubstr("11"), HasSubstr("22"), HasSubstr("33"),
                                         ::testing::Not(HasSubstr("99"))))
        << name;
  }
}

TEST(Code, FollowsCallsAcrossFiles) {
  EXPECT_EQ(
      compared({file_of("list.c", "int size() { return 1; } int sort() { return 2; }"),
                file_of("list.h", "int size(); int sort();"), file_of("Makefile", "all: sort"),
                file_of("main.c", "int main() { size(); }")}),
      "int size ( ) return 1 int size ( ) int main ( ) size ( )");
}

TEST(Code, KeepsAllOfALibrary) {
  EXPECT_EQ(compared({file_of("a.c", "int f() { return 1; }")}), "int f ( ) return 1");
  EXPECT_EQ(compared({file_of("a.py", "seen = dict()\ndef f(): return 1\n")}),
            "seen = dict ( ) def f ( ) return 1");
}

TEST(Code, KeepsWhatOnlyTheStarterCodeCalls) {
  EXPECT_EQ(compared({file_of("a.py", "def f(): return 1\ndef g(): return 2\nprint(3)\n")},
                     {file_of("test_a.py", "assert f() == 1")}),
            "def f ( ) return 1 print ( 3 )");
}

TEST(Code, LeavesOutStarterCodeEvenIfItIsRenamed) {
  const std::string given = random_statements(1, 5);
  const std::vector<NamedBlob> starter = {file_of("start.c", c_function("main", given)),
                                          file_of("notes.txt", "puts(word_of_my_own);")};
  const std::string own = c_function("main", given + "puts(word_of_my_own);");
  EXPECT_EQ(compared({file_of("a.c", own)}, starter), "puts ( word_of_my_own )");
  EXPECT_EQ(compared({file_of("a.c", disguised(own))}, starter), "puts ( word_of_my_own )");
}

TEST(Code, LeavesOutAShortLineOnlyAsOftenAsTheStarterHasIt) {
  EXPECT_EQ(compared({file_of("a.py", "n = int(input())\nn += 1\nprint(n)\nprint(n)\n")},
                     {file_of("start.py", "n = int(input())\n# Your code here.\nprint(n)\n")}),
            "n += 1 print ( n )");
}

TEST(Code, KeepsThePublicMethodsOfAPublicJavaClass) {
  EXPECT_EQ(compared({file_of("A.java",
                              "public class A { public int top() {} int old() {} "
                              "public static void main() {} }")}),
            "class A int top ( ) void main ( )");
}

TEST(Code, ReadsALanguageThatIsNotBuiltIn) {
  EXPECT_EQ(compared({file_of("a.zig", "const x = 1; // one")}), "x = 1");
}

TEST(Code, EndsAStringThatIsNotClosedWithItsLine) {
  EXPECT_EQ(compared({file_of("a.c", "#if 0\nit's old\n#endif\nint x;")}), "it 's old int x");
}

TEST(Code, ReadsOnlyTheStartOfAHugeProgram) {
  const similarity::Code code = CodeReader({}).read(
      {file_of("a.py", std::string(3 * kMiB, '+')), file_of("b.py", "print(1)")});
  EXPECT_TRUE(code.cut);
  ASSERT_EQ(code.files.size(), 1);
  EXPECT_EQ(code.files[0].text.size(), similarity::kComparedSourceLimit);
}

}  // namespace
}  // namespace gavel::testing
