// What a submission waits for in each language: its compiler, and its runtime's start on each test.

#include <stdexcept>

#include <fmt/format.h>

#include "judge/base/hash.hpp"
#include "tests/benchmarks/bare.hpp"
#include "tests/benchmarks/harness.hpp"
#include "tests/support/folder.hpp"
#include "tests/support/process.hpp"

namespace gavel::bench {
namespace {

/// A program that adds two numbers, and the shell commands that build and start it without Gavel.
/// In these, $TOOL is the compiler or interpreter that Gavel uses, and $PREFIX its installation.
struct Adder {
  const char* language;
  const char* file;
  /// A number replaces the `@`, so that no cache knows the program.
  const char* text;
  const char* build;
  const char* start;
  double start_target = 0;  ///< For one sandboxed run, as a multiple of a plain start.
};

constexpr const char* kAddInPython =
    "a, b = map(int, input().split())\nprint(a + b if a != -@ else 0)\n";

constexpr Adder kAdders[] = {
    {"c", "add.c",
     "#include <stdio.h>\nint main(void) { long a, b; if (scanf(\"%ld %ld\", &a, &b) == 2 && "
     "a != -@) printf(\"%ld\\n\", a + b); }\n",
     "$TOOL -O2 add.c -o add", "./add"},
    {"cpp", "add.cpp",
     "#include <algorithm>\n#include <iostream>\n#include <string>\n#include <vector>\n"
     "int main() { long a, b; std::cin >> a >> b; if (a != -@) std::cout << a + b << '\\n'; }\n",
     "$TOOL -std=gnu++20 -O2 add.cpp -o add", "./add"},
    {"python3", "add.py", kAddInPython, "true", "$TOOL add.py", 0.2},
    {"pypy3", "add.py", kAddInPython, "true", "$TOOL add.py", 1},
    {"java", "Add.java",
     "public class Add { public static void main(String[] args) {"
     " java.util.Scanner in = new java.util.Scanner(System.in); long a = in.nextLong();"
     " if (a != -@) System.out.println(a + in.nextLong()); } }\n",
     "$TOOL Add.java", "$PREFIX/bin/java Add", 1},
    {"javascript", "add.js",
     "const [a, b] = require('fs').readFileSync(0, 'utf8').split(' ').map(Number);\n"
     "if (a !== -@) console.log(a + b);\n",
     "true", "$TOOL add.js", 1},
    {"go", "add.go",
     "package main\nimport \"fmt\"\n"
     "func main() { var a, b int; fmt.Scan(&a, &b); if a != -@ { fmt.Println(a + b) } }\n",
     "$TOOL build -o add add.go", "./add"},
    {"rust", "add.rs",
     "fn main() { let line = std::io::stdin().lines().next().unwrap().unwrap();"
     " let sum: i64 = line.split(' ').map(|word| word.parse::<i64>().unwrap()).sum();"
     " if sum != -@ { println!(\"{sum}\"); } }\n",
     "$TOOL -O add.rs", "./add"},
    {"pascal", "add.pas",
     "var a, b: int64;\nbegin readln(a, b); if a <> -@ then writeln(a + b) end.\n",
     "$TOOL -O2 add.pas", "./add"},
};

Program fresh_program(const Adder& adder) {
  const std::string number = std::to_string(1 + fresh_seed() % 1'000'000'000);
  Program program = testing::source(adder.file, replaced(adder.text, "@", number));
  program.language = adder.language;
  return program;
}

/// Null, with a remark, if it is missing.
std::shared_ptr<const InstalledLanguage> toolchain_of(const Adder& adder) {
  Toolchain& toolchain = testing::shared_engine().toolchain;
  auto installed = toolchain.installed(toolchain.language_of(fresh_program(adder), Role::Owner));
  if (!installed) fmt::print("  {}: not installed\n", adder.language);
  return installed;
}

/// A folder in which an adder is built and run without Gavel.
class PlainBuild {
 public:
  PlainBuild(const Adder& adder, const InstalledLanguage& installed)
      : adder_(adder), installed_(installed) {}

  const testing::Folder& folder() const { return folder_; }

  std::string expanded(const std::string& command) const {
    return replaced(replaced(command, "$TOOL", shell_word(installed_.tool.native())), "$PREFIX",
                    shell_word(installed_.home.native()));
  }

  void write_fresh_source() const {
    fresh_program(adder_).files[0].content.save(folder_ / adder_.file);
  }

  /// Builds a fresh source, and then runs a shell command.
  void build_then(const std::string& command) const {
    write_fresh_source();
    const std::string script = expanded(adder_.build + (" && " + command));
    const testing::Finished run =
        testing::run_process({"bash", "-c", script}, {.folder = folder_.path()});
    if (run.exit_code != 0) throw std::runtime_error(script + ": " + run.out + run.err);
  }

 private:
  const Adder& adder_;
  const InstalledLanguage& installed_;
  testing::Folder folder_;
};

Executable compiled_afresh(const Adder& adder) {
  return testing::shared_engine()
      .toolchain.compile(fresh_program(adder), Role::Contestant)
      .executable.value();
}

/// Leaves the caches of Gavel and of the toolchain as they are on a machine in use.
void warm_caches(const Adder& adder, const PlainBuild& plain) {
  testing::shared_engine().toolchain.expect_many_compilations();
  compiled_afresh(adder);
  plain.build_then("true");
}

std::string loop_over_tests(const std::string& start) {
  return "for input in tests/*.in; do " + start +
         R"( <"$input" | cmp -s - "${input%.in}.ans" || exit; done)";
}

/// The build stays outside isolate, and no cgroup is used: both favour it.
std::string loop_in_isolate(const Adder& adder, const InstalledLanguage& installed) {
  const std::string toolchain = is_within(installed.home, "/usr") ? "" : " --dir=$PREFIX";
  return R"(box=$(isolate --init) && trap 'isolate --cleanup' EXIT && cp [Aa]dd* "$box/box" && )" +
         loop_over_tests("isolate --silent --time=10 --processes --dir=/etc" + toolchain +
                         " --run -- " + adder.start);
}

void measure_verdicts() {
  const std::size_t tests = sized(100);
  for (const Adder& adder : kAdders) {
    const auto installed = toolchain_of(adder);
    if (!installed) continue;
    const PlainBuild plain(adder, *installed);
    for (std::size_t i = 0; i < tests; ++i) {
      plain.folder().write(fmt::format("tests/{}.in", i), fmt::format("{} 1\n", i));
      plain.folder().write(fmt::format("tests/{}.ans", i), fmt::format("{}\n", i + 1));
    }
    warm_caches(adder, plain);
    const Work grade = [&] {
      plain.write_fresh_source();
      const testing::Finished run = testing::run_gavel(
          {"grade", "tests", adder.file, "--language", adder.language, "--time-limit", "10"},
          {.folder = plain.folder().path()});
      if (run.exit_code != 0) throw std::runtime_error(run.out + run.err);
    };
    std::vector<Work> works = {grade, [&] { plain.build_then(loop_over_tests(adder.start)); }};
    if (on_path("isolate")) {
      works.emplace_back([&] { plain.build_then(loop_in_isolate(adder, *installed)); });
    }
    // A hundred starts of a runtime are a large enough sample, and take long.
    const std::vector<double> seconds = interleaved(adder.start_target > 0 ? 1 : 3, works);
    const std::string what = fmt::format("{}, {} tests", adder.language, tests);
    report_ratio(what, seconds[0], "compile and loop", seconds[1]);
    if (seconds.size() > 2) report_ratio(what, seconds[0], "isolate", seconds[2]);
  }
}

void measure_starts() {
  for (const Adder& adder : kAdders) {
    const auto installed = adder.start_target > 0 ? toolchain_of(adder) : nullptr;
    if (!installed) continue;
    const PlainBuild plain(adder, *installed);
    plain.build_then("true");
    const fs::path input = plain.folder().write("input", "1 2\n");
    const std::vector<std::string> start = split_words(plain.expanded(adder.start));

    Engine& engine = testing::shared_engine();
    RunRequest request =
        engine.toolchain.request(compiled_afresh(adder), {.cpu = from_seconds(10)});
    request.input = Blob::of_file(input);
    const Work sandboxed = [&] {
      if (engine.sandbox.run(request).output.read() != "3\n") {
        throw std::runtime_error("a wrong sum");
      }
    };
    const std::vector<double> seconds = interleaved(
        sized(21), {sandboxed, [&] { spawn_and_wait(start, input, plain.folder().path()); }});
    report_ratio(fmt::format("{}, one test", adder.language), seconds[0],
                 "a plain start of " + start[0], seconds[1], adder.start_target);
  }
}

void report_compiling(std::string_view language, const std::string& what, double target) {
  const Adder& adder = *std::ranges::find(kAdders, language, &Adder::language);
  const auto installed = toolchain_of(adder);
  if (!installed) return;
  const PlainBuild plain(adder, *installed);
  warm_caches(adder, plain);
  const std::vector<double> seconds =
      interleaved(sized(7), {[&] { compiled_afresh(adder); }, [&] { plain.build_then("true"); }});
  report_ratio(what, seconds[0], plain.expanded(adder.build), seconds[1], target);
}

void measure_builds() {
  report_compiling("cpp", "C++ with four ordinary headers", 0.5);
  report_compiling("go", "Go", 1.5);
}

const Benchmark kVerdictBenchmark("verdict", measure_verdicts);
const Benchmark kStartBenchmark("start", measure_starts);
const Benchmark kBuildBenchmark("build", measure_builds);

}  // namespace
}  // namespace gavel::bench
