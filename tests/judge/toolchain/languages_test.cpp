#include <gmock/gmock.h>

#include "judge/base/text.hpp"
#include "tests/support/folder.hpp"
#include "tests/support/judging.hpp"
#include "tests/support/modes.hpp"

namespace gavel::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;

/// Reads n. For 0 it crashes, for a negative n it fills some 500 MB, and otherwise it recurses n
/// deep and prints n.
struct Trial {
  const char* language;
  const char* file;
  const char* text;
};

constexpr Trial kTrials[] = {
    {"c", "a.c", R"(#include <stdio.h>
#include <stdlib.h>
int down(int n) { volatile int one = 1; return n == 0 ? 0 : down(n - 1) + one; }
int main(void) {
  int n = ONLINE_JUDGE;
  if (scanf("%d", &n) != 1 || n == 0) abort();
  for (int i = 0; n < 0 && i < 120000; ++i) *(volatile char*)malloc(4000) = 1;
  printf("%d\n", down(n < 0 ? 0 : n));
})"},
    {"cpp", "a.cpp", R"(#include <cstdio>
#include <vector>
int down(int n) { volatile int one = 1; return n == 0 ? 0 : down(n - 1) + one; }
int main() {
  int n = ONLINE_JUDGE;
  if (std::scanf("%d", &n) != 1 || n == 0) throw 1;
  std::vector<int> hoard(n < 0 ? 120'000'000 : 1, n);
  std::printf("%d\n", down(n < 0 ? 0 : hoard.back()));
})"},
    {"python3", "a.py", R"(import sys
sys.setrecursionlimit(10**7)
def down(n): return 0 if n == 0 else down(n - 1) + 1
n = int(input())
assert n != 0
print(len([b"x" * (4000 + i % 2) for i in range(120000)]) if n < 0 else down(n)))"},
    {"pypy3", "a.py", R"(import sys
sys.setrecursionlimit(10**6)
def down(n): return 0 if n == 0 else down(n - 1) + 1
n = int(input())
assert n != 0
print(len([b"x" * (4000 + i % 2) for i in range(120000)]) if n < 0 else down(n // 10) * 10))"},
    {"java", "a.java", R"(public class Deep {
  static int down(int n) { return n == 0 ? 0 : down(n - 1) + 1; }
  public static void main(String[] args) {
    int n = new java.util.Scanner(System.in).nextInt();
    System.out.println(n < 0 ? new int[120000][1000].length : down(n) + 0 / n);
  }
})"},
    {"kotlin", "a-b.kt", R"(package contest.round
fun down(n: Int): Int = if (n == 0) 0 else down(n - 1) + 1
fun main() {
  val n = readLine()!!.trim().toInt()
  println(if (n < 0) Array(120000) { IntArray(1000) }.size else down(n) + 0 / n)
})"},
    {"csharp", "a.cs", R"(using System;
using System.Linq;
using System.Numerics;
class Deep {
  static int Down(int n) => n == 0 ? 0 : Down(n - 1) + 1;
  static void Main() {
    int n = int.Parse(Console.ReadLine());
    if (n == 0) throw new ArgumentException();
    var hoard = Enumerable.Range(0, n < 0 ? 120000 : 0).Select(i => new int[1000]).ToList();
    Console.WriteLine(new BigInteger(n < 0 ? hoard.Count : Down(n)));
  }
})"},
    {"rust", "a.rs", R"(fn down(n: i64) -> i64 { if n == 0 { 0 } else { down(n - 1) + 1 } }
fn main() {
    let mut line = String::new();
    std::io::stdin().read_line(&mut line).unwrap();
    let n: i64 = line.trim().parse().unwrap();
    assert!(n != 0);
    let hoard = vec![n; if n < 0 { 60_000_000 } else { 1 }];
    println!("{}", down(hoard.iter().sum::<i64>().max(0)));
})"},
    {"javascript", "a.js", R"(const down = (n) => (n === 0 ? 0 : down(n - 1) + 1);
const n = Number(require("fs").readFileSync("/dev/stdin", "utf8"));
if (n === 0) throw new Error("zero");
console.log(n < 0 ? Array.from({length: 60000}, () => Array(1000).fill(0.5)).length : down(n));)"},
    {"go", "a.go", R"(package main
import "fmt"
func down(n int) int { if n == 0 { return 0 }; return down(n-1) + 1 }
func main() {
	var n int
	fmt.Scan(&n)
	if n < 0 { hoard := make([]int, 60000000); for i := range hoard { hoard[i] = i }; n = 1 }
	fmt.Println(down(n) + 1/n - 1/n)
})"},
    {"pascal", "a.pas", R"(var n, i: longint; hoard: array of longint;
function down(n: longint): longint;
begin if n = 0 then down := 0 else down := down(n - 1) + 1 end;
begin
  readln(n);
  if n = 0 then halt(1);
  if n < 0 then begin setlength(hoard, 120000000); for i := 0 to 119999999 do hoard[i] := i end
  else writeln(down(n))
end.)"},
};

bool is_installed(const std::string& id) {
  Toolchain& toolchain = shared_engine().toolchain;
  return toolchain.installed(*std::ranges::find(toolchain.languages(), id, &Language::id)) !=
         nullptr;
}

std::string summary_on(const Trial& trial, const std::string& input, Bytes memory, Engine& engine) {
  Program program = source(trial.file, trial.text);
  program.language = trial.language;
  Problem problem = problem_of(input, input);
  problem.limits.memory = memory;
  return summary_of(grade(problem, program, {}, engine));
}

void PrintTo(const Trial& trial, std::ostream* out) { *out << trial.language; }

class EachLanguage : public ::testing::TestWithParam<Trial> {
 protected:
  void SetUp() override {
    if (!is_installed(GetParam().language)) GTEST_SKIP() << "Its toolchain is not installed.";
  }
  static std::string summary(const std::string& input, Bytes memory = 256 * kMiB) {
    return summary_on(GetParam(), input, memory, shared_engine());
  }
};
INSTANTIATE_TEST_SUITE_P(Built, EachLanguage, ::testing::ValuesIn(kTrials),
                         ::testing::PrintToStringParamName());

TEST_P(EachLanguage, StartsInLittleMemory) {
  EXPECT_EQ(summary("10", GetParam().language == std::string("pypy3") ? 128 * kMiB : 64 * kMiB),
            "AC");
}

TEST_P(EachLanguage, RecursesDeeply) { EXPECT_EQ(summary("1000000"), "AC"); }

TEST_P(EachLanguage, CrashesAsRte) { EXPECT_THAT(summary("0"), StartsWith("RTE")); }

TEST_P(EachLanguage, RunsOutOfMemoryAsMle) {
  EXPECT_THAT(summary("-1", 128 * kMiB), StartsWith("MLE"));
}

TEST_P(EachLanguage, RefusesNonsenseAsCe) {
  const Trial nonsense{GetParam().language, GetParam().file, "this is ( no program\n"};
  const std::string summary = summary_on(nonsense, "", 256 * kMiB, shared_engine());
  EXPECT_THAT(summary, StartsWith("CE"));
  EXPECT_GT(summary.size(), 10) << "The log is missing.";
}

TEST(BuiltInLanguages, AllHaveATrial) {
  for (const Language& language : load_languages(std::nullopt)) {
    const std::string& id = language.based_on.empty() ? language.id : language.based_on;
    EXPECT_EQ(std::ranges::count(kTrials, id, &Trial::language), 1) << language.id;
  }
}

TEST(Standards, AreLanguagesOfTheirOwn) {
  const std::string text = R"(#include <stdio.h>
int main(void) {
#if defined __cplusplus
  printf("%ld", __cplusplus > 202002L ? 2023 : __cplusplus / 100);
#elif defined __STDC_VERSION__
  printf("%ld", __STDC_VERSION__ / 100);
#else
  printf("1990");
#endif
  return 0;
})";
  const std::pair<const char*, const char*> years[] = {
      {"c90", "1990"},   {"c99", "1999"},   {"c11", "2011"},   {"c", "2017"},     {"cpp11", "2011"},
      {"cpp14", "2014"}, {"cpp17", "2017"}, {"cpp20", "2020"}, {"cpp23", "2023"}, {"cpp", "2020"}};
  for (const auto& [language, year] : years) {
    Program program = source("a", text);
    program.language = language;
    Problem problem = problem_of("", year);
    problem.languages = {"c", "cpp"};
    EXPECT_EQ(summary_of(grade(problem, program)), "AC") << language;
  }
}

class Toolchains : public InEveryMode {};
INSTANTIATE_TEST_SUITE_P(In, Toolchains, ::testing::Values(kModes[3]),
                         ::testing::PrintToStringParamName());

TEST_P(Toolchains, CompileAndRunInTheFallbackToo) {
  const Folder empty_cache;
  Engine fresh(options(), empty_cache.path());
  for (const Trial& trial : kTrials) {
    if (!is_installed(trial.language)) continue;
    EXPECT_EQ(summary_on(trial, "10", 256 * kMiB, fresh), "AC") << trial.language;
  }
}

class UsersLanguages : public ::testing::Test {
 protected:
  Toolchain with(const std::string& text) const {
    return {shared_engine().sandbox, shared_engine().cache,
            load_languages(folder_.write("languages.yaml", text))};
  }

  Folder folder_;
};

TEST_F(UsersLanguages, MayAddOne) {
  Toolchain toolchain =
      with("languages:\n  awk: {extensions: awk, tools: awk, run: '{tool} -f {program}/{main}'}\n");
  const Executable executable =
      toolchain.compile(source("a.awk", "{ print $1 + $2 }"), Role::Contestant).executable.value();
  RunRequest request = toolchain.request(executable, {});
  request.input = Blob::of_text("3 4\n");
  EXPECT_EQ(toolchain.run(executable, request).output.read(), "7\n");
}

TEST_F(UsersLanguages, MayChangeOneKeyOfABuiltInOne) {
  const Program program = c_program("");
  const Executable executable = with("languages:\n  c: {time_factor: 2.5}\n")
                                    .compile(program, Role::Contestant)
                                    .executable.value();
  EXPECT_EQ(executable.time_factor, 2.5);

  Problem problem = problem_of("", "");
  problem.limits.time = from_seconds(0.1);
  Executable slow =
      shared_engine()
          .toolchain.compile(c_program("while (clock() < 150000) {}"), Role::Contestant)
          .executable.value();
  const Grader grader(shared_engine(), problem);
  EXPECT_EQ(grader.run_test(slow, problem.tests[0]).verdict, Verdict::TLE);
  slow.time_factor = 5;
  EXPECT_EQ(grader.run_test(slow, problem.tests[0]).verdict, Verdict::AC);
}

TEST_F(UsersLanguages, AChangeReachesTheLanguagesThatAreBasedOnIt) {
  const Toolchain toolchain = with("languages:\n  cpp: {compile: '{tool} -O1 -std=c++20 -w'}\n");
  EXPECT_THAT(toolchain.language_of({.language = "c++14"}, Role::Contestant).compile,
              ::testing::ElementsAre("{tool}", "-O1", "-w", "-std=gnu++14"));
  EXPECT_THAT([&] { with("languages:\n  mine: {based_on: nothing}\n"); },
              ::testing::ThrowsMessage<UserError>(HasSubstr("no language 'nothing'")));
}

TEST_F(UsersLanguages, AChangedFlagIsNotAnsweredFromTheCache) {
  auto compiles_with = [&](const std::string& flag) {
    return with("languages:\n  c:\n    compile: '{tool} " + flag + " -o {out}/main {sources}'\n")
        .compile(c_program("return WORD;"), Role::Contestant)
        .executable.has_value();
  };
  EXPECT_TRUE(compiles_with("-DWORD=0"));
  EXPECT_FALSE(compiles_with("-DOTHER=0"));
}

TEST_F(UsersLanguages, AMissingToolchainIsNamedAndIsNoCe) {
  Toolchain toolchain = with("languages:\n  c: {tools: no-such-compiler}\n");
  EXPECT_THAT([&] { toolchain.compile(c_program(""), Role::Contestant); },
              ::testing::ThrowsMessage<LanguageError>(HasSubstr("apt install gcc")));
}

TEST_F(UsersLanguages, AMissingRuntimeIsNamed) {
  Toolchain toolchain = with("languages:\n  java: {tools: no-such-compiler}\n");
  EXPECT_THAT([&] { toolchain.compile(source("a.kt", ""), Role::Contestant); },
              ::testing::ThrowsMessage<LanguageError>(HasSubstr("Java is not installed")));
}

TEST_F(UsersLanguages, ABrokenCompilerIsNoCe) {
  for (const std::string damage : {"-nostdinc -I.", "-nostdlib", "--no-such-option"}) {
    Toolchain toolchain =
        with("languages:\n  c: {compile: '{tool} " + damage + " -o {out}/main {sources}'}\n");
    EXPECT_THAT([&] { toolchain.compile(c_program("puts(\"\");"), Role::Contestant); },
                ::testing::ThrowsMessage<HostError>(HasSubstr("C does not work on this machine")))
        << damage;
  }
}

TEST_F(UsersLanguages, ABrokenRuntimeIsNoRte) {
  Toolchain toolchain = with("languages:\n  python3: {environment: [PYTHONHOME=/nowhere]}\n");
  const Executable executable =
      toolchain.compile(source("a.py", "print(1)"), Role::Contestant).executable.value();
  EXPECT_THAT([&] { toolchain.run(executable, toolchain.request(executable, {})); },
              ::testing::ThrowsMessage<HostError>(HasSubstr("running failed")));
}

TEST_F(UsersLanguages, AMistakeIsPlaced) {
  EXPECT_THAT([&] { with("languages:\n  c:\n    time_factr: 2\n"); },
              ::testing::ThrowsMessage<UserError>(HasSubstr("languages.yaml:3")));
}

}  // namespace
}  // namespace gavel::testing
