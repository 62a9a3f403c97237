// Programs that run on other judges or on a laptop run here too, or are told why not.

#include <gmock/gmock.h>

#include "judge/toolchain/java.hpp"
#include "tests/support/folder.hpp"
#include "tests/support/judging.hpp"
#include "tests/support/modes.hpp"
#include "tests/support/process.hpp"

namespace gavel::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;

bool can_run(const Program& program) {
  Toolchain& toolchain = shared_engine().toolchain;
  return toolchain.installed(toolchain.language_of(program, Role::Contestant)) != nullptr;
}

Program in_language(const std::string& language, Program program) {
  program.language = language;
  return program;
}

/// A program that prints "ok", and the memory that it needs.
struct Idiom {
  const char* name;
  Program program;
  Bytes memory = 256 * kMiB;
};

void PrintTo(const Idiom& idiom, std::ostream* out) { *out << idiom.name; }

std::vector<Idiom> idioms() {
  const std::string long_number =
      "print('ok' if len(str(1" + std::string(5000, '0') + ")) > 5000 else 0)";
  const std::string wide_integer =
      "var a: Integer; begin a := 300; a := a * 1000; if a = 300000 then WriteLn('ok') end.";
  return {
      {"LongNumberInPython", source("a.py", long_number)},
      {"LongNumberInPyPy", in_language("pypy3", source("a.py", long_number))},
      {"UnlimitedStackInPython",
       source("a.py", "from resource import *\nsetrlimit(RLIMIT_STACK, (-1, -1))\nprint('ok')")},
      {"DelphiByExtension", source("a.dpr", wide_integer)},
      {"DelphiByName", in_language("delphi", source("a.pas", wide_integer))},
      // The stack takes half of the limit, and garbage would fill the heap beside it.
      {"GarbageBesideADeepStackInJava", source("Main.java", R"(public class Main {
  static int[] last;
  static void down(int n) {
    if (n > 0) down(n - 1);
    else for (int i = 0; i < 50; ++i) last = new int[1 << 20];
  }
  public static void main(String[] args) { down(800000); System.out.println("ok"); }
})"),
       192 * kMiB},
      {"AnArrayOfMostOfTheLimitInJava", source("Main.java", R"(public class Main {
  public static void main(String[] args) throws Exception {
    byte[] table = new byte[190 << 20];
    if (java.io.File.createTempFile("table", "").delete()) System.out.println("ok");
  }
})")},
      {"GarbageInJavaScript", source("a.js", R"(const ring = [];
for (let i = 0; i < 60000; ++i) ring[i % 4000] = Array(1000).fill(0.5);
console.log("ok");)"),
       128 * kMiB},
      {"MainInAnObjectInKotlin",
       {.files = {{"Solver.kt", Blob::of_text("object Solver { @JvmStatic fun main(args: "
                                              "Array<String>) = listOf(1).forEach { say() } }")},
                  {"words.kt", Blob::of_text("fun say() = println(\"ok\")")}}}},
  };
}

class Idioms : public ::testing::TestWithParam<Idiom> {};
INSTANTIATE_TEST_SUITE_P(Common, Idioms, ::testing::ValuesIn(idioms()),
                         ::testing::PrintToStringParamName());

TEST_P(Idioms, AreAccepted) {
  if (!can_run(GetParam().program)) GTEST_SKIP() << "Its toolchain is not installed.";
  Problem problem = problem_of("", "ok");
  problem.limits.memory = GetParam().memory;
  EXPECT_EQ(summary_of(grade(problem, GetParam().program)), "AC");
}

TEST(MainClass, IsTheWantedOneElseMainElseAnOuterOne) {
  const Blob with_main = Blob::of_text(std::string("\1\0\4main\1\0\26([Ljava/lang/String;)V", 32));
  std::vector<NamedBlob> files = {{"Helper.class", Blob::of_text("main")}};
  EXPECT_EQ(find_main_class(files, ""), "");
  files.insert(files.end(), {{"p/AKt$1.class", with_main}, {"p/AKt.class", with_main}});
  EXPECT_EQ(find_main_class(files, ""), "p.AKt");
  files.push_back({"MainKt.class", with_main});
  EXPECT_EQ(find_main_class(files, ""), "MainKt");
  EXPECT_EQ(find_main_class(files, "a.kt"), "p.AKt");
  EXPECT_EQ(find_main_class(files, "p.AKt"), "p.AKt");
}

TEST(VirtualEnvironment, ShowsItsPackagesAsSoonAsTheyAreInstalledAndNothingElse) {
  const Folder folder;
  ASSERT_EQ(run_process({"python3", "-m", "venv", "--without-pip", folder / "venv"}).exit_code, 0);
  const fs::path packages = fs::directory_iterator(folder / "venv/lib")->path() / "site-packages";
  const std::string secret = folder.write("venv/solution.py", "");
  folder.write("problem/1.in", "");
  folder.write("problem/1.out", "ok\n");
  folder.write("class/ann.py",
               "import course\ntry: open('" + secret + "')\nexcept OSError: print(course.WORD)\n");
  auto report = [&] {
    const Finished run = run_gavel({"batch", "problem", "class", "--out", "out", "--json"},
                                   {{"PATH=" + (folder / "venv/bin").string()}, folder.path()});
    return run.out + run.err;
  };
  EXPECT_THAT(report(), HasSubstr("\"RTE\""));
  write_file(packages / "course.py", "WORD = 'ok'\n");
  EXPECT_THAT(report(), HasSubstr("\"AC\""));
}

class Pitfalls : public InEveryMode {
 protected:
  static std::string remark_on(const Program& program) {
    const Result result = grade(problem_of("", "4000000000"), program, {}, engine());
    return std::string(code_of(result.verdict.value())) + ' ' + result.tests.at(0).team_message;
  }
};
INSTANTIATE_TEST_SUITE_P(In, Pitfalls, ::testing::Values(kModes[0], kModes[3]),
                         ::testing::PrintToStringParamName());

TEST_P(Pitfalls, AreNamed) {
  EXPECT_THAT(remark_on(source("a.c", "#include <stdio.h>\nvoid  main() { printf(\"%d\", 12); }")),
              StartsWith("RTE main is declared void"));
  EXPECT_THAT(remark_on(c_program("printf(\"%I64d\", 4000000000);")), StartsWith("WA %I64d"));
  EXPECT_THAT(remark_on(source("a.py", "import subprocess\nsubprocess.run('true')")),
              HasSubstr("no other process"));
  EXPECT_THAT(remark_on(source("a.py", "open('/tmp/gavel-pitfall', 'w')\nprint(4000000000)")),
              StartsWith(GetParam().isolation == Isolation::Landlock
                             ? "RTE This machine's sandbox keeps /tmp"
                             : "AC"));
  EXPECT_EQ(remark_on(c_program("return 1;")), "RTE ");
}

}  // namespace
}  // namespace gavel::testing
