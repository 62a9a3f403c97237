#include "judge/diagnosis/checked_program.hpp"

#include <gmock/gmock.h>

#include "judge/base/text.hpp"
#include "tests/support/judging.hpp"
#include "tests/support/modes.hpp"

namespace gavel::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;

// Each program fails in the way that its input chooses, so that one compilation serves many kinds.
// The comment on a failing line gives that input and a part of the expected cause.

const std::string kFaultyCpp = R"(#include <algorithm>
#include <cassert>
#include <cstdio>
#include <numeric>
#include <stdexcept>
#include <string>
#include <vector>
int table[10];
int sign(int x) { if (x > 100) return 1; }  //= 1 missing return
int depth(int n) { return n == -1 ? 0 : depth(n + 1) + 1; }  //= 2 stack overflow
int main() {
  int k = 0, zero = 0, *none = nullptr;
  if (scanf("%d", &k) != 1) return 1;
  std::vector<int> v(5, 2000000000), empty;
  std::string s = "abc";
  auto it = v.begin();
  int* block = new int[5];
  if (k == 1) return sign(k);
  if (k == 2) return depth(0);
  if (k == 3) return v[5];  //= 3 index 5 of a vector of size 5
  if (k == 4) table[k + 6] = 1;  //= 4 index 10 of an array of size 10
  if (k == 5) printf("%d", v[0] + v[1]);  //= 5 signed overflow: 2000000000 + 2000000000
  if (k == 6) printf("%d", std::accumulate(v.begin(), v.end(), 0));  //= 6 signed overflow
  if (k == 7) printf("%d", k / zero);  //= 7 division by zero
  if (k == 8) return *none;  //= 8 null pointer
  if (k == 9) return empty.back();  //= 9 an empty vector
  if (k == 10) v.resize(100);
  if (k == 10) return *it;  //= 10 dangling iterator
  if (k == 11) return v.at(7);  //= 11 uncaught exception std::out_of_range
  if (k == 12) throw std::runtime_error("no way");  //= 12 std::runtime_error: no way
  assert(k != 13);  //= 13 assertion failed: k != 13
  if (k == 14) block[5] = 1;  //= 14 write out of the bounds of a block of 20 bytes
  delete[] block;
  if (k == 15) return block[0];  //= 15 use after free
  if (k == 16) delete[] block;  //= 16 double free
  if (k == 17) return s[k];  //= 17 out of the bounds of a string
  if (k == 18) std::sort(v.begin(), v.end(), [](int a, int b) { return a <= b; });  //= 18 equal
  if (k == 19) printf("%d", 1 << (k + 20));  //= 19 shift exponent 39
  if (k == 20) v.resize(1000000000);  //= 20 more memory than the limit
}
)";

const std::string kFaultyC = R"(#include <stdio.h>
#include <string.h>
int main(void) {
  int k = 0, n = 0, unset;
  char word[4];
  if (scanf("%d", &k) != 1) return 1;
  if (k == 1) scanf("%d", n);  //= 1 write through a null
  if (k == 2) strcpy(word, k ? "too long" : "");  //= 2 write out of the bounds of 'word'
  if (k == 3) word[unset] = 0;  //= 3 uninitialised
  if (k == 4) for (n = 0; n < 2000; ++n) printf("%9999d", n);  //= 4 still printing
  return 0;
}
)";

const std::string kFaultyPython = R"(import sys
def depth(n):
    return depth(n + 1)  #= 1 RecursionError
def pick(values):
    return values[5]  #= 2 IndexError: list index out of range
k = int(input().split()[0])
print('File "elsewhere.py", line 1', file=sys.stderr)
if k == 1: depth(0)
if k == 2: pick([])
if k == 3: input()  #= 3 past the end of the input
if k == 4: __import__("json").loads("{")  #= 4 JSONDecodeError
)";

const std::string kFaultyJava = R"(import java.util.*;
public class Solver {
  public static void main(String[] args) {
    int k = new Scanner(System.in).nextInt();
    if (k == 1) new ArrayList<Integer>().get(2);  //= 1 Index 2 out of bounds for length 0
    try {
      if (k == 2) k /= k - 2;  //= 2 / by zero
    } catch (Exception cause) { throw new RuntimeException(cause); }
  }
}
)";

const std::string kFaultyKotlin = R"(fun depth(n: Int): Int =
    if (n < 0) 0 else depth(n + 1) + 1  //= 1 StackOverflowError
fun main() {
    val words = readLine()!!.split(" ")
    val k = words[0].toInt()
    if (k == 1) depth(0)
    if (k == 2) println(IntArray(2)[k])  //= 2 Index 2 out of bounds for length 2
    if (k == 3) println(words.map { (it + "x").toInt() })  //= 3 NumberFormatException
    if (k == 4) println(readLine()!!.length)  //= 4 NullPointerException
}
)";

const std::string kFaultyCSharp = R"(using System;
class Solver {
  static int At(int[] a, int i) { return a[i]; }  //= 1 IndexOutOfRangeException
  static void Main() {
    int k = int.Parse(Console.ReadLine().Split()[0]);
    if (k == 1) At(new int[2], 5);
    if (k == 3) "abc".Substring(7);  //= 3 ArgumentOutOfRangeException
    try {
      if (k == 4) k /= k - 4;  //= 4 DivideByZeroException
    } catch (Exception cause) { throw new Exception("wrapped", cause); }
  }
}
)";

const std::string kFaultyRust = R"(fn main() {
    let mut line = String::new();
    std::io::stdin().read_line(&mut line).unwrap();
    let k = i32::from(line.as_bytes()[0] - b'0');
    if k == 1 { println!("{}", i32::MAX - 1 + k + k); }  //= 1 attempt to add with overflow
    if k == 2 { println!("{}", vec![1][k as usize]); }  //= 2 the len is 1 but the index is 2
}
)";

const std::string kFaultyGo = R"(package main
func main() {
	values, at := []int{1}, 5
	println(values[at])  //= 1 index out of range [5] with length 1
}
)";

const std::string kFaultyJavaScript = R"(function first(rows) {
  return rows[0].length;  //= 1 TypeError: Cannot read properties of undefined
}
first([]);
)";

const std::string kFaultyPascal = R"(var a: array[1..5] of longint; k: longint;
begin
  read(k);
  if k = 1 then a[k + 5] := 1;  //= 1 range check error
  if k = 2 then writeln(k div (k - 2));  //= 2 division by zero
end.
)";

/// Expects each marked line to be found with its cause, and returns how many there are.
int expect_marked_lines(const std::string& name, const std::string& text,
                        Engine& engine = shared_engine()) {
  const Problem problem = problem_of("", "");
  const Grader grader(engine, problem);
  const CheckedProgram program(grader, source(name, text), Role::Contestant, Checks::Thorough);
  int marked = 0;
  int number = 0;
  for (const std::string& line : split(replaced(text, "#= ", "//= "), '\n')) {
    ++number;
    const std::size_t mark = line.find("//= ");
    if (mark == std::string::npos) continue;
    ++marked;
    const std::string input = split_words(line.substr(mark)).at(1);
    const CheckedRun run = program.run(test_of("small", input + " 7\n", ""));
    const std::string found = run.findings.empty() ? "nothing" : to_string(run.findings.front());
    EXPECT_THAT(found, StartsWith(name + ':' + std::to_string(number) + ": ")) << line;
    EXPECT_THAT(found, HasSubstr(line.substr(mark + 5 + input.size())));
  }
  return marked;
}

class Sanitizers : public InEveryMode {};
GAVEL_IN_EVERY_MODE(Sanitizers);

TEST_P(Sanitizers, GiveLineAndCauseInC) {
  EXPECT_EQ(expect_marked_lines("my first (2).c", kFaultyC, engine()), 4);
}

TEST_P(Sanitizers, GiveLineAndCauseInCpp) {
  // Control groups change nothing for the sanitizers.
  if (!GetParam().cgroups) return;
  EXPECT_EQ(expect_marked_lines("main.cpp", kFaultyCpp, engine()), 20);
}

TEST(CheckedProgram, FindsNothingInARightRunAndWarnsOfLikelyBugs) {
  const Problem problem = problem_of("0", "");
  const Grader grader(shared_engine(), problem);
  const CheckedProgram program(grader, source("my first (2).c", kFaultyC), Role::Contestant,
                               Checks::Thorough);
  EXPECT_TRUE(program.run(problem.tests[0]).clean());
  std::string warnings;
  for (const Finding& warning : program.warnings()) warnings += to_string(warning) + '\n';
  EXPECT_THAT(warnings, HasSubstr("(2).c:7: format ‘%d’ expects argument of type ‘int *’"));
  EXPECT_THAT(warnings, HasSubstr("(2).c:9: ‘unset’ may be used uninitialized"));
}

TEST(Tracebacks, OfPython) { EXPECT_EQ(expect_marked_lines("my try.py", kFaultyPython), 4); }
TEST(Tracebacks, OfJava) { EXPECT_EQ(expect_marked_lines("homework.java", kFaultyJava), 2); }
TEST(Tracebacks, OfKotlin) { EXPECT_EQ(expect_marked_lines("my try.kt", kFaultyKotlin), 4); }
TEST(Tracebacks, OfCSharp) { EXPECT_EQ(expect_marked_lines("my try.cs", kFaultyCSharp), 3); }
TEST(Tracebacks, OfRust) { EXPECT_EQ(expect_marked_lines("a.rs", kFaultyRust), 2); }
TEST(Tracebacks, OfGo) { EXPECT_EQ(expect_marked_lines("a.go", kFaultyGo), 1); }
TEST(Tracebacks, OfJavaScript) { EXPECT_EQ(expect_marked_lines("a.js", kFaultyJavaScript), 1); }
TEST(Tracebacks, OfPascal) { EXPECT_EQ(expect_marked_lines("a.pas", kFaultyPascal), 2); }

}  // namespace
}  // namespace gavel::testing
