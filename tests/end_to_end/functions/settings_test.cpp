// The line in gavel.yaml: what it may look like, and what is refused before anything is graded.

#include "tests/end_to_end/functions/task.hpp"

namespace gavel::testing {
namespace {

std::string c_head(const std::string& function, const std::string& spec = kListSpec) {
  const Task task({{"gavel.yaml", "function: " + function}, {"input.yaml", spec}});
  for (const std::string& line : split(task.starter("f.c"), '\n')) {
    if (line.ends_with(" {")) return line.substr(0, line.size() - 2);
  }
  return "";
}

/// "file:line: message".
std::string refusal_of(const Files& files) {
  try {
    const Task task(files);
  } catch (const UserError& error) {
    const Diagnostic& found = error.diagnostic();
    EXPECT_NE(found.remedy, "");
    return fs::path(found.location.file).filename().string() + ":" +
           std::to_string(found.location.line) + ": " + found.message;
  }
  return "accepted";
}

std::string refusal_of(const std::string& function, const std::string& spec = kListSpec) {
  return refusal_of(Files{{"gavel.yaml", "\nfunction: " + function}, {"input.yaml", spec}});
}

TEST(FunctionLine, MayBeWrittenAsInAnyOfTheLanguages) {
  for (const char* line :
       {"long f(n, a)", "long  f ( n,a ) ;", "f(n, a) -> int", "long int f(int n, int a[n]) {",
        "long f(int n, const int *a);", "int64_t f(int n, const std::vector<int>& a)",
        "public static long f(int n, List<Integer> a)", "'def f(n: int, a: list[int]) -> int:'",
        "'f(n, a: list): long'", "'`long f(n,\u00a0a[])`'"}) {
    EXPECT_EQ(c_head(line), "long f(int n, int a[])") << line;
  }
  EXPECT_EQ(c_head("long long f(long a[])"), "long long f(long long a[], int a_length)");
  EXPECT_EQ(c_head("char *f(double n)"), "char *f(double n)");
  EXPECT_EQ(c_head("f(a, n) -> list of bool"), "int *f(int a[], int n, int *result_length)");
}

TEST(FunctionLine, TakesTypesFromTheBounds) {
  EXPECT_EQ(c_head("int f(n, a, b, c, d, in)",
                   "vars: {n: 1..10^5, a: 0..n*n, b: -2^31..2^31-1, c: 0..b+1, d: {one_of: [1, 2]},"
                   " in: {digits: 1..99}}\ninput: [n a b c d in]"),
            "int f(int n, long a, int b, long c, int d, char *in_)");
  const std::string graph =
      "vars: {n: 2..9, m: 0..9, w: {real: 0..1, decimals: 1}}\n"
      "input: [n m, {graph: n, edges: m, line: u v w}]";
  EXPECT_EQ(c_head("int f(m, u, w)", graph), "int f(int m, int u[], double w[])");
  EXPECT_EQ(c_head("int f(m, edges)", graph), "int f(int m, double **edges)");
  EXPECT_EQ(c_head("int f(n, roads(u, v))", graph), "int f(int n, int **roads, int roads_rows)");
}

TEST(FunctionLine, TellsTestCasesFromLists) {
  const std::string cases = "vars: {T: 1..9, x: 0..9}\ninput: [T, {repeat: T, line: x}]";
  EXPECT_EQ(c_head("int f(x)", cases), "int f(int x)");
  EXPECT_EQ(c_head("int f(T, x)", cases), "int f(int T, int x[])");
  EXPECT_EQ(c_head("int f(x[])", cases), "int f(int x[], int x_length)");
  EXPECT_EQ(c_head("int f(x)", replaced(cases, "T", "n")), "int f(int x[], int x_length)");
  EXPECT_EQ(c_head("int f(int x)", replaced(cases, "T", "n")), "int f(int x)");
}

TEST(FunctionLine, AFaultInItIsNamed) {
  for (const auto& [line, message] :
       Files{{"total", "the function's parameters must stand in brackets after its name"},
             {"total(a)", "the type of the function's result is missing"},
             {"int (a", "the function's parameters must stand in brackets after its name"},
             {"int 2f(a)", "the function needs a name that starts with a letter"},
             {"int f()", "the function has no parameters"},
             {"int f(a,)", "each parameter needs one name, and commas stand between them"},
             {"int f(n a)", "'n' is no type that a function can have"},
             {"int f(a, a)", "the parameter 'a' is given twice"},
             {"int f(b)", "input.yaml has no 'b'"},
             {"int f(int a)", "by input.yaml, 'a' has the type int[]"},
             {"int f(string n)", "by input.yaml, 'n' has the type int"},
             {"int f(r(n, a))", "'r' is not made of the rows of a repeat"},
             {"void f(a)", "the function must return its result"},
             {"lng f(a)", "'lng' is no type that a function can have"},
             {"char f(a)", "a function takes and returns no single char"},
             {"int[][] f(a)", "the result cannot be a list of lists"},
             {"int f(a); int g(a)", "function must be one line that declares one function"},
             {"int abs(n)", "C's library already has a function 'abs'"},
             {"int lambda(n)", "'lambda' is a reserved word in C, C++, Python or Java"},
             {"int größe(a)", "the function's line is not plain ASCII from 'öße(a)' on"},
             {"[f, g]", "function must be one line that declares one function"},
             {"", "function must be one line that declares one function"}}) {
    EXPECT_EQ(refusal_of(line), "gavel.yaml:2: " + message);
  }
}

TEST(FunctionLine, ASpecThatNoDriverCanReadIsNamed) {
  const std::string vars = "vars: {n: 1..9, a: 0..9}\ninput:\n- n\n";
  EXPECT_EQ(refusal_of("int f(n)", vars + "- {repeat: n, one_of: [1 a, '2']}"),
            "input.yaml:4: a function's driver cannot read lines of one_of");
  EXPECT_EQ(refusal_of("int f(n)", vars + "- a[factorial(n)]"),
            "input.yaml:4: a function's driver cannot work out the size \"factorial(n)\"");
  EXPECT_EQ(refusal_of("int f(s)", "vars: {s: {string: a, length: 0..9}}\ninput: ['s[2]']"),
            "input.yaml:2: a function's driver cannot tell where \"s\" ends");
  EXPECT_EQ(refusal_of("int f(a)", vars + "- a a"),
            "gavel.yaml:2: input.yaml reads 'a' in several places");
  EXPECT_EQ(refusal_of("int f(n, a)", vars + "- {repeat: n, do: [{matrix: a, rows: n, cols: n}]}"),
            "gavel.yaml:2: 'a' would be a list of lists of lists");
  EXPECT_EQ(refusal_of("int f(n)", "vars: {n: 0..2^63}\ninput: [n]"),
            "gavel.yaml:2: 'n' may not fit into 64 bits");
}

TEST(FunctionLine, AFaultInTheTaskIsNeverTheStudents) {
  const auto with = [](const std::string& name, const std::string& text) {
    Files files = total_files();
    files[name] = text;
    if (text.empty()) files.erase(name);
    return refusal_of(files);
  };
  EXPECT_EQ(with("1.in", "2 \r\n1   2\r\n\r\n"), "accepted");
  EXPECT_THAT(with("1.in", "1\n5000000000\n"),
              ::testing::StartsWith("1.in:2: input.yaml refuses the test secret/1: "));
  EXPECT_EQ(with("1.out", "Sum: 3\n"),
            "1.in:0: the answer to this test has 'Sum:', but total returns long");
  EXPECT_EQ(with("gavel.yaml", "function: int total(a)"),
            "1.in:0: the answer to this test has '2999999999', but total returns int");
  EXPECT_EQ(
      with("input.yaml", ""),
      "gavel.yaml:1: a function needs an input.yaml, which gives the types of its parameters");
  EXPECT_EQ(with("include/c/main.c", "int main() {}"),
            "gavel.yaml:1: function cannot be combined with the files in include/");
}

TEST(FunctionLine, KeepsThePackagesLanguagesAndAttachments) {
  const Task task({{"gavel.yaml", "function: long f(a)"},
                   {"input.yaml", kListSpec},
                   {"problem.yaml", "languages: [python3, rust, c]"},
                   {"attachments/f.py", "# mine"}});
  EXPECT_THAT(task.problem.languages, ::testing::ElementsAre("python3", "c"));
  EXPECT_EQ(task.problem.attachments.size(), 2U);
  EXPECT_EQ(task.starter("f.py"), "# mine");
}

}  // namespace
}  // namespace gavel::testing
