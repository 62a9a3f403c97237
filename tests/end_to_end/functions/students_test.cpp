// What students really hand in.

#include "tests/end_to_end/functions/task.hpp"

namespace gavel::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

Program program_of(const Files& files) {
  Program program{"homework"};
  for (const auto& [name, text] : files) program.files.push_back({name, Blob::of_text(text)});
  return program;
}

class FunctionStudents : public ::testing::Test {
 protected:
  const Task task{total_files()};
};

TEST_F(FunctionStudents, CMayKeepItsMainAndItsPrints) {
  EXPECT_EQ(task.output(source("my homework (2).c", R"(#include <stdio.h>
#define length 3
int dup, write;
static long long total(int n, const int *a) {
  long long sum = 0;
  for (int i = 0; i < 900000; i++) puts("more than the limit on output");
  while (n-- > 0) sum += a[n];
  return sum;
}
int main(void) { printf("%d", getchar()); } // no line feed)"),
                        "-Wall -Wextra -Werror"),
            "2999999999\n");
  const std::string total =
      "long total(int n, int a[]) { return n == 0 ? 0 : a[0] + total(n - 1, a + 1); }";
  EXPECT_EQ(task.verdict(program_of({{"main.c", "#include \"sum.h\"\nint main() { total(0, 0); }"},
                                     {"sum.h", "long total(int, int *);"},
                                     {"sum.c", total}})),
            "AC");
}

TEST_F(FunctionStudents, CWithOtherTypesDoesNotCompile) {
  for (const std::string head :
       {"long total(int n, long a[])", "int total(int n, int a[])", "long total(int a[], int n)",
        "long total(n, a) int n; long *a;"}) {
    EXPECT_THAT(task.output(source("a.c", head + " { return 0; }"), "-w"),
                HasSubstr("other types than the task asks for. It must begin: "
                          "long total(int n, int a[])"))
        << head;
  }
  EXPECT_THAT(task.verdict("a.c", "long total(int n, int a[]) {\n  if (n) {\n  return 0;\n}\n"),
              AllOf(StartsWith("CE"), HasSubstr("a.c:4:"), Not(HasSubstr("gavel"))));
}

TEST_F(FunctionStudents, CppMayBeAMethodWithOtherVectors) {
  EXPECT_EQ(task.verdict("main.cpp", R"(#include <iostream>
#include <vector>
#define int long long
static bool fast = (std::ios::sync_with_stdio(false), std::cout << "early" << std::endl, true);
namespace course {
class Solution {
 public:
  int total(int n, const std::vector<int>& a, int sum = 0);
};
int Solution::total(int n, const std::vector<int>& a, int sum) {
  std::cout << sum << std::endl;
  return n == 0 ? sum : total(n - 1, a, sum + a[n - 1]);
}
}
signed main() { std::cout << course::Solution().total(1, {2}); })"),
            "AC");
}

TEST_F(FunctionStudents, DriversCompileAsEveryStandard) {
  const std::string total =
      "long total(int n, int a[]) { long sum = 0; while (n > 0) sum += a[--n]; return sum; }\n";
  for (const std::string language : {"c90", "c11", "cpp11", "cpp23"}) {
    Program program = source("pasted.txt", total);
    program.language = language;
    EXPECT_EQ(task.output(program, "-O0 -Wall -Wextra -Werror -pedantic"), "2999999999\n")
        << language;
  }
}

TEST_F(FunctionStudents, JavaMayHaveAnyClassAndPackage) {
  EXPECT_EQ(task.verdict("homework 1.java", R"(package edu.first;
import java.util.*;
public class Main {
  private long total(int n, List<Integer> a) { System.out.print(a); return total(a, 0); }
  private long total(List<Integer> a, int at) { return at == a.size() ? 0 : a.get(at) + total(a, at + 1); }
  public static void main(String[] args) { System.out.println(new Scanner(System.in).nextInt()); }
})"),
            "AC");
  EXPECT_THAT(task.verdict("a.java", "class A {\n long total(int n, int[] a) {\n return a[n]; } }"),
              AllOf(StartsWith("RTE"), HasSubstr("at A.total(a.java:3)")));
}

TEST_F(FunctionStudents, PythonMayKeepItsOwnTests) {
  const std::string total = "def total(n, a):\n    print(a)\n    return sum(a)\n";
  for (const std::string& text : {
           total + "print(total(1, [2]))\nassert total(1, [2]) == 3\ntotal = total(1, [2])",
           total + "while line := input():\n    print(line)\n",
           "\xef\xbb\xbfn = int(input())\r\n" + replaced(total, "\n", "\r\n") + "exit()",
           "'''Sums.'''\nfrom __future__ import annotations\n" +
               replaced(total, "a):", "a: Ints):"),
           "def same(f):\n    return f\n@same\n\n" + total +
               "if __name__ == '__main__':\n    1 / 0",
           "def helper():\n    return '''\n# text'''\nprint(1)\n" + total,
           std::string("class Solution:\n    def total(self, n, a):\n        return sum(a) / 1"),
       }) {
    EXPECT_EQ(task.verdict("main.py", text), "AC") << text;
  }
  EXPECT_EQ(task.verdict(program_of(
                {{"main.py", "from lib.sums import total\nprint(total(1, [2]))"},
                 {"lib/sums.py", "from tools import add\ndef total(n, a): return add(a)"},
                 {"lib/tools.py", "print('loaded')\nadd = sum"}})),
            "AC");
}

TEST_F(FunctionStudents, UnchangedStarterCodeBesideTheFunctionIsLeftOut) {
  EXPECT_EQ(task.verdict(program_of({{"total.py", replaced(task.starter("total.py"), "\n", "\r\n")},
                                     {"week1.py", "def total(n, a): return sum(a)"}})),
            "AC");
}

TEST_F(FunctionStudents, PythonErrorsNameTheStudentsLines) {
  EXPECT_THAT(task.verdict("a.py", "import math\n\ndef total(n, a)\n    return 0\n"),
              AllOf(StartsWith("CE"), HasSubstr("\"a.py\", line 3")));
  EXPECT_THAT(
      task.verdict("token.py", "if True:\n    pass\ndef total(n, a):\n    return a[n]\n"),
      AllOf(HasSubstr("token.py\", line 4, in total\n    return a[n]"), Not(HasSubstr("gavel"))));
  EXPECT_THAT(task.verdict("a.py", "def total(n, a):\n    print(sum(a))\n"),
              AllOf(StartsWith("RTE"), HasSubstr("returned None"), HasSubstr("`return` missing")));
  for (const std::string result : {"str(sum(a))", "sum(a) + 0.5", "[sum(a)]", "2**63"}) {
    EXPECT_THAT(task.verdict("a.py", "def total(n, a): return " + result),
                HasSubstr("where the task asks for an integer"));
  }
}

TEST_F(FunctionStudents, AMisspeltFunctionIsACompileErrorThatSaysSo) {
  const std::string function = "long Total(int n) { long total = 0; return total; } // total(n)\n";
  for (const auto& [name, text] : Files{{"a.c", function},
                                        {"a.cpp", function},
                                        {"a.java", "class A {\n" + function + "}"},
                                        {"a.py", "def Total(n, a):\n    total = 0\n"},
                                        {"empty.py", ""}}) {
    EXPECT_THAT(task.verdict(name, text),
                AllOf(StartsWith("CE"), HasSubstr("Your code has no function named total.")));
  }
  EXPECT_THAT(task.verdict("a.js", "1"), HasSubstr("allows only c, cpp, python3, java"));
}

TEST(FunctionMemoryCheck, CountsOnlyTheStudentsLeaks) {
  Files files = task_files("string[] words(n, a)", kListSpec, "2\n4 5\n", "4\n5\n");
  files["gavel.yaml"] +=
      "memory_check: true\ncompiler_flags: -Wall -Wextra -Werror -ansi -pedantic\n";
  const Task task(files);
  const std::string words = R"(#include <stdio.h>
#include <stdlib.h>
char **words(int n, int a[], int *length) {
  char **list = malloc(n * sizeof *list);
  for (*length = n; n-- > 0; sprintf(list[n], "%d", a[n])) list[n] = malloc(12);
  puts("debugging"); /* more */
  return list;
}
)";
  EXPECT_EQ(task.verdict("a.c", words), "AC");
  EXPECT_THAT(task.verdict("a.c", replaced(words, "/* more */",
                                           "for (n = 0; n < 9; n++) puts(calloc(1, 7));")),
              AllOf(StartsWith("RTE"), HasSubstr("a.c:6")));
}

}  // namespace
}  // namespace gavel::testing
