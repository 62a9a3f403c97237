// Each kind of parameter and result, through the real compilers.

#include "tests/end_to_end/functions/task.hpp"

namespace gavel::testing {
namespace {

struct FourSolutions {
  std::string c, cpp, python, java;
};

/// C and C++ are built as their oldest standards, with warnings as errors.
void expect_output(const Task& task, const FourSolutions& solutions, const std::string& expected) {
  const std::string strict = "-O0 -Wall -Wextra -Werror -ansi -pedantic -Wshadow -Wconversion";
  EXPECT_EQ(task.output(source("a.c", solutions.c), strict), expected);
  EXPECT_EQ(task.output(source("a.cpp", solutions.cpp), strict + " -Wold-style-cast"), expected);
  EXPECT_EQ(task.output(source("a.py", solutions.python)), expected);
  EXPECT_EQ(task.output(source("a.java", solutions.java), "-Xlint:all -Werror"), expected);
}

TEST(FunctionTypes, EveryKindOfParameterArrives) {
  const std::string spec = R"(
vars:
  n: 1..9
  big: -2^63..2^63-1
  x: {real: -9..9, decimals: 2}
  word: {one_of: [up, down]}
  text: {string: "a-z ", length: 0..20}
  a: -99..99
  m: 0..9
  w: 0..10^12
  k: 0..3
  row: {real: 0..9, decimals: 1}
  rest: 0..9
  z: 1..9
input:
  - "'GO' n big x word text"
  - a[min(n * n, 2^n) / 2 + 1]
  - {grid: maze, rows: n, cols: 3, fill: ".#"}
  - {matrix: m, rows: n, cols: 3}
  - {tree: n, line: u v w}
  - {repeat: n, line: "k row[k]"}
  - rest[0..5]
  - {until: '"?', line: z}
)";
  const std::string input =
      "GO 2 -9223372036854775808 -1.25 down  two words \n-7 8 9\n.#.\n##.\n1 2 3\n4 5 6\n"
      "2 1 999999999999\n0\n2 0.5 1.5\n4 3\n7\n8\n\"?\n";
  const std::string seen =
      "2 -9223372036854775808 -1.25 down [ two words ] 3:9 ##. 2x3:6 1:999999999999 0,2:1.5 2:3 "
      "2:8\n";
  const Task task(task_files("string f(n, big, x, word, text, a, maze, m, edges, row, rest, z)",
                             spec, input, seen));
  const std::string c =
      "char *f(int n, long big, double x, char *word, char *text, int a[], int a_length, "
      "char *maze[], int **m, int m_columns, long **edges, int edges_rows, double **row, "
      "int row_lengths[], int rest[], int rest_length, int z[], int z_length) {\n";
  EXPECT_THAT(task.starter("f.c"), ::testing::HasSubstr(c));
  const std::string format =
      R"("%d %ld %.2f %s [%s] %d:%d %s %dx%d:%d %d:%ld %d,%d:%.1f %d:%d %d:%d")";
  const auto begun = [&](const std::string& name, const std::string& body) {
    const std::string starter = task.starter(name);
    return starter.substr(0, starter.find("// Write")) + body;
  };
  expect_output(
      task,
      {"#include <stdio.h>\n" + c + "static char s[200]; sprintf(s, " + format +
           ", n, big, x, word, text, a_length, a[2], maze[1], n, m_columns, m[1][2], edges_rows, "
           "edges[0][2], row_lengths[0], row_lengths[1], row[1][1], rest_length, rest[1], "
           "z_length, "
           "z[1]); return s; }",
       "#include <stdio.h>\n#define N(list) int(list.size())\n" +
           begun("f.cpp",
                 "char s[200]; sprintf(s, " + format +
                     ", n, big, x, word.c_str(), text.c_str(), N(a), a[2], maze[1].c_str(), "
                     "N(m), N(m[0]), m[1][2], N(edges), edges[0][2], N(row[0]), N(row[1]), "
                     "row[1][1], N(rest), rest[1], N(z), z[1]); return s; }"),
       "def f(n, big, x, word, text, a, maze, m, edges, row, rest, z): return " + format +
           " % (n, big, x, word, text, len(a), a[2], maze[1], len(m), len(m[0]), m[1][2], "
           "len(edges), edges[0][2], len(row[0]), len(row[1]), row[1][1], len(rest), rest[1], "
           "len(z), z[1])",
       begun(
           "Solution.java",
           "return String.format(" + replaced(format, "%ld", "%d") +
               ", n, big, x, word, text, a.length, a[2], maze[1], m.length, m[0].length, m[1][2], "
               "edges.length, edges[0][2], row[0].length, row[1].length, row[1][1], rest.length, "
               "rest[1], z.length, z[1]); } }")},
      seen);
}

TEST(FunctionTypes, ListsOfLongsArePrintedForEachCase) {
  const std::string spec =
      "vars: {T: 1..9, n: 0..9, a: -10^18..10^18}\ninput: [T, {repeat: T, do: [n, 'a[n]']}]\n";
  const std::string lists = "-1000000000000000000 5\n\n7\n";
  const Task task(
      task_files("long[] same(a)", spec, "3\n2\n-1000000000000000000 5\n0\n\n1\n7\n", lists));
  expect_output(
      task,
      {"long *same(long a[], int n, int *length) { *length = n; return a; }",
       "#include <vector>\ntemplate <class T> std::vector<T> same(const std::vector<T>& a) "
       "{ return a; }",
       "def same(a): return tuple(a)", "class A { long[] same(long[] a) { return a; } }"},
      lists);
  EXPECT_THAT(task.verdict("a.py", "def same(a): return {2: a[:1], 0: [5], 1: a}[len(a)]"),
              ::testing::StartsWith("WA"));
}

TEST(FunctionTypes, RealsAreRoundedAlike) {
  // 1/2048 ends in a 5 at the eleventh decimal, exactly.
  const std::string printed = "0.0004882812 3.0 0.0 -0.1 123456789012.5\n";
  const Task task(task_files(
      "same(x) -> list[float]",
      "vars: {x: {real: -10^12..10^12, decimals: 0..12}}\ninput: [{until: eof, line: x}]\n",
      "0.00048828125\n3\n-0.000000000001\n-0.1\n123456789012.5\n",
      "0.000488 3 0 -0.1 123456789012"));
  const std::string python = "def same(x): return x";
  expect_output(task,
                {"double *same(double *x, int n, int *length) { *length = n; return x; }",
                 "#include <vector>\nstd::vector<double> same(std::vector<double> x) { return x; }",
                 python, "class A { static double[] same(double[] x) { return x; } }"},
                printed);
  EXPECT_EQ(task.verdict("a.py", python), "AC");
}

TEST(FunctionTypes, BooleansAreWords) {
  const Task task(task_files("bool is_less(int a, int b);",
                             "vars: {a: 0..9, b: 0..9}\ninput: [{until: 0 0, line: a b}]\n",
                             "1 3\n2 1\n0 0\n", "True\nFalse\n"));
  expect_output(task,
                {"int is_less(int a, int b) { return a < b ? b - a : 0; }",
                 "bool is_less(int a, int b) { return a < b; }", "is_less = lambda a, b: a < b",
                 "class Number { boolean is_less(int a, long b) { return a < b; } }"},
                "true\nfalse\n");
}

TEST(FunctionTypes, StringsOfAListTakeALineEach) {
  const std::string spec =
      "vars: {n: 0..9, s: {string: 'a-zA-Z ', length: 0..9}}\ninput: [n, {repeat: n, line: s}]\n";
  const Task task(task_files("vector<string> same(n, s)", spec, "3\n a B\n\nc", " a B\r\n\r\nc"));
  const std::string python = "def same(n, s): return s";
  expect_output(
      task,
      {"const char **same(int n, const char **s, int *length) { *length = n; return s; }",
       "#include <string>\n#include <vector>\nusing namespace std;\n"
       "vector<string> same(int, vector<string>& s) { return s; }",
       python,
       "import java.util.*; class A { List<char[]> same(int n, List<char[]> s) { return s; } }"},
      " a B\n\nc\n");
  EXPECT_EQ(task.verdict("a.py", python), "AC");
  for (const std::string change : {"lower", "strip"}) {
    EXPECT_THAT(task.verdict("a.py", "def same(n, s): return map(str." + change + ", s)"),
                ::testing::StartsWith("WA"));
  }
}

TEST(FunctionTypes, StarterCodeRunsAsItIs) {
  const Task task(task_files("int[] evens(n, a)", kListSpec, "1\n1\n", "\n"));
  ASSERT_EQ(task.problem.attachments.size(), 4U);
  for (const NamedBlob& file : task.problem.attachments) {
    EXPECT_EQ(task.output({file.name, {file}}), "\n") << file.name;
  }
}

}  // namespace
}  // namespace gavel::testing
