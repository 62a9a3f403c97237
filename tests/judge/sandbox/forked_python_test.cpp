// A Python that is forked from a started interpreter, beside one that is started plainly.

#include <csignal>

#include <gmock/gmock.h>

#include "judge/base/hash.hpp"
#include "judge/base/text.hpp"
#include "tests/support/engine.hpp"
#include "tests/support/eventually.hpp"
#include "tests/support/folder.hpp"
#include "tests/support/processes.hpp"

namespace gavel::testing {
namespace {

using ::testing::StartsWith;

struct Script {
  const char* text;
  /// How its output starts, so that two equal accidents do not pass.
  const char* output = "";
  Ending ending = Ending::Exited;
};

// Each reads "1 2\né\r\n3", and has the modules of `kOwnModules` beside it.
constexpr Script kCorpus[] = {
    {"print(sum(map(int, input().split())), ascii(input()), input()); input()", "3 '\\xe9"},
    {"import os\nprint(os.fstat(0).st_size, open(0, 'rb').read())", "9 b'1 2"},
    {R"(import sys
print(__name__, __file__, __spec__, __package__, __cached__, type(__loader__), sorted(globals()))
print(sys.argv, getattr(sys, 'orig_argv', 0), sys.path, sys.flags, sys.executable, len(sys.meta_path))
print(sorted(sys.modules), sorted(sys.path_importer_cache), sys.modules.get('sitecustomize'))
print(sys.exc_info(), sys.gettrace(), sys._getframe().f_back is None, sorted(dir(__builtins__)))
for s in sys.stdin, sys.stdout, sys.stderr:
    print(s.name, s.encoding, s.errors, s.line_buffering, s.isatty(), s.seekable(), s.fileno())
print(sys.stdin.tell(), sys.stdin is sys.__stdin__, list({'a', 'b', 'c', 'd'})))",
     "__main__ /box/program/main.py None"},
    {R"(import os, resource, signal
print(os.getcwd(), os.listdir(), os.getppid(), os.getpgrp() == os.getpid(), os.umask(0))
print(dict(os.environ), sorted(os.listdir('/proc/self/fd')), os.readlink('/proc/self/exe'))
print([name.isdigit() and int(name) == os.getpid() for name in os.listdir('/proc')].count(False))
print([resource.getrlimit(kind) for kind in range(16) if kind != resource.RLIMIT_NPROC])
print([str(signal.getsignal(n))[:30] for n in range(1, 32)], signal.pthread_sigmask(0, []))
print([line for line in open('/proc/self/status') if line.startswith(('Cap', 'Sec', 'NoNew'))])
print([line.split()[4:6] for line in open('/proc/self/mountinfo')]))",
     "/box/work [] 1 True"},
    {"import colorsys, types\nprint(hasattr(types, 'FunctionType'))"},
    {"import colorsys, parts.first\nprint(colorsys.mine, parts.first.__file__)", "True /box"},
    {R"(import sys
def depth(n):
    try: return depth(n + 1)
    except RecursionError: return n
print('deep', sys.getrecursionlimit(), depth(0) if sys.implementation.name == 'cpython' else 0))",
     "deep 1000"},
    {"import traceback, warnings\ntraceback.print_stack(limit=1)\nwarnings.warn('mind')\n"
     "def fail(): raise KeyError(1)\ntry: fail()\nexcept KeyError as e: raise ValueError from e"},
    {"import sys\nprint('kept', end='')\nsys.exit(42)", "kept"},
    {"raise SystemExit('words')"},
    {"import os\nprint('lost')\nos._exit(3)"},
    {"import os\nos.abort()", "", Ending::Signalled},
    {"import signal\ntry: signal.raise_signal(signal.SIGINT)\n"
     "except KeyboardInterrupt: print('caught')",
     "caught"},
    {R"(import atexit, sys
class Last:
    def __del__(self): print('deleted', sys is not None)
last = Last()
atexit.register(print, 'at exit')
unclosed = open(1, 'w', closefd=False)
unclosed.write('unflushed'))",
     "at exit"},
    {R"(import os, signal, sys, threading, time
sys.setrecursionlimit(10**6)
threading.stack_size(32 << 20)
main = threading.main_thread()
woken = []
signal.signal(signal.SIGUSR1, lambda *_: woken.append(1))
def down(n): return n and down(n - 1) + 1
def work():
    signal.pthread_kill(main.ident, signal.SIGUSR1)
    # Python 3.9's shutdown can fail an assertion if a thread is already waiting in this join.
    while not woken: time.sleep(0.001)
    time.sleep(0.3)
    main.join()
    print(down(5000), woken, main.native_id == os.getpid())
threading.Thread(target=work).start()
while not woken: time.sleep(0.001))",
     "5000 [1] True"},
    {R"(import threading
stop, started = threading.Event(), 0
threading.stack_size(1 << 20)
try:
    while started < 100: threading.Thread(target=stop.wait).start(); started += 1
except RuntimeError: print(started)
stop.set())",
     "7\n"},
    {"import os\ntry: os.fork() or os._exit(0)\nexcept OSError as error: print(error.errno)",
     "1\n"},
    {"open('/tmp/a', 'w').write('x')\nimport os\nprint(os.listdir())", "['a']"},
};

const Files kOwnModules = {{"colorsys.py", "mine = True\n"},
                           {"types.py", "raise SystemExit('my own types')\n"},
                           {"parts/first.py", ""}};

class ForkedPython : public ::testing::TestWithParam<std::string> {
 protected:
  void SetUp() override {
    Toolchain& toolchain = shared_engine().toolchain;
    if (!toolchain.installed(toolchain.language_of({.language = GetParam()}, Role::Contestant))) {
      GTEST_SKIP() << "It is not installed.";
    }
    if (shared_engine().sandbox.protections().isolation != Isolation::Namespaces) {
      GTEST_SKIP() << "Only a sandbox with namespaces forks.";
    }
  }

  static RunRequest request_for(const std::string& text, const Files& modules = {},
                                Role role = Role::Contestant) {
    Program program = source("main.py", text);
    program.language = GetParam();
    for (const auto& [name, module] : modules)
      program.files.push_back({name, Blob::of_text(module)});
    Toolchain& toolchain = shared_engine().toolchain;
    RunRequest request =
        toolchain.request(toolchain.compile(program, role).executable.value(),
                          {.cpu = from_seconds(20), .wall = from_seconds(60), .tasks = 8});
    request.input = Blob::of_text("1 2\né\r\n3");
    return request;
  }

  RunResult run_forked(const RunRequest& request) {
    RunResult run = sandbox_.run(request);
    EXPECT_TRUE(run.forked);
    return run;
  }

  void expect_same_both_ways(RunRequest request, const Script& script) {
    SCOPED_TRACE(script.text);
    const RunResult forked = run_forked(request);
    request.may_fork = false;
    const RunResult plain = sandbox_.run(request);
    EXPECT_FALSE(plain.forked);
    EXPECT_EQ(forked.ending, script.ending);
    EXPECT_THAT(forked.output.read(), StartsWith(script.output)) << forked.error_output.read();
    EXPECT_EQ(forked.ending, plain.ending);
    EXPECT_EQ(forked.code, plain.code);
    EXPECT_EQ(forked.output.read(), plain.output.read());
    EXPECT_EQ(forked.error_output.read(), plain.error_output.read());
  }

  // With one job, all runs of a command come from one server.
  Sandbox sandbox_{{.jobs = 1}};
};
INSTANTIATE_TEST_SUITE_P(Built, ForkedPython, ::testing::Values("python3", "pypy3"),
                         [](const auto& test) { return test.param; });

TEST_P(ForkedPython, BehavesAsAPlainStartDoes) {
  for (const Script& script : kCorpus) {
    const bool imports_own = std::string_view(script.text).starts_with("import colorsys");
    RunRequest request = request_for(script.text, imports_own ? kOwnModules : Files());
    request.argv.insert(request.argv.end(), {"two words", "-c"});
    expect_same_both_ways(request, script);
  }
}

TEST_P(ForkedPython, OfTheJuryStartsProcessesAsUsual) {
  constexpr Script kScript = {R"(import os, subprocess, sys
child = os.fork() or os._exit(5)
print(os.waitpid(child, 0)[1] >> 8, flush=True)
subprocess.run(['/usr/bin/env']))",
                              "5\nPATH="};
  expect_same_both_ways(request_for(kScript.text, {}, Role::Jury), kScript);
}

TEST_P(ForkedPython, KeepsTheModulePathAndTheInstallationsOwnHook) {
  constexpr Script kScript = {"import os, sys\nprint(sys.hooked, sys.path, dict(os.environ))",
                              "1 ["};
  const Folder modules(Files{{"sitecustomize.py", "import sys\nsys.hooked = 1\n"}});
  fs::permissions(modules.path(), fs::perms::all);
  RunRequest request = request_for(kScript.text);
  request.mounts.push_back(modules.path());
  request.environment.insert(request.environment.begin(), "PYTHONPATH=" + modules.path().native());
  expect_same_both_ways(request, kScript);
}

TEST_P(ForkedPython, TalksThroughPipesAfterReadingFiles) {
  const RunRequest solution =
      request_for("import sys\nprint(int(input()[0]) + 1, sys.stdin.seekable(), flush=True)");
  EXPECT_EQ(run_forked(solution).output.read(), "2 True\n");
  const RunRequest interactor = request_for(
      "import sys\nprint(4, flush=True)\nsys.exit(42 * (sys.stdin.read() == '5 False\\n'))", {},
      Role::Jury);
  const GroupRun group =
      sandbox_.run_group({.members = {{interactor, 42}, {solution}}, .pipes = {{1, 0}, {0, 1}}});
  EXPECT_TRUE(group.runs[0].forked && group.runs[1].forked);
  EXPECT_EQ(group.runs[0].code, 42);
  EXPECT_TRUE(group.runs[1].succeeded());
}

TEST_P(ForkedPython, PassesNothingToTheNextRun) {
  const RunRequest request = request_for(R"(import builtins, os, random, resource, sys
print(id(sys) if sys.implementation.name == 'cpython' else 0)
print(hasattr(builtins, 'left'), 'LEFT' in os.environ, os.listdir(), os.umask(0o77),
      resource.getrlimit(resource.RLIMIT_NOFILE), input(), os.getpid())
print(random.getrandbits(128))
builtins.left = os.environ['LEFT'] = '1'
os.mkdir('left')
os.chdir('left')
resource.setrlimit(resource.RLIMIT_NOFILE, (9, 9)))");
  const std::vector<std::string> first = split(run_forked(request).output.read(), '\n');
  const std::vector<std::string> second = split(run_forked(request).output.read(), '\n');
  EXPECT_EQ(first.at(0), second.at(0)) << "They come from different servers.";
  EXPECT_EQ(first.at(1), "False False [] 0 (64, 64) 1 2 3");
  EXPECT_EQ(second.at(1), first.at(1));
  EXPECT_NE(first.at(2), second.at(2));
}

TEST_P(ForkedPython, HasLimitsAndMeasurementsOfItsOwn) {
  RunRequest request = request_for(R"(import time
task = input()
if task == 'memory': hoard = [b'x' * (1 << 20) + bytes([i]) for i in range(200)]
while task == 'cpu' and time.process_time() < 20: pass
if task == 'output': print('x' * 5000)
if task == 'sleep': time.sleep(20))");
  request.limits = {
      .cpu = from_seconds(20), .wall = from_seconds(60), .memory = 128 * kMiB, .output = 4000};
  auto run_on = [&](const char* task) {
    request.input = Blob::of_text(task);
    return run_forked(request);
  };
  EXPECT_EQ(run_on("memory").ending, Ending::MemoryLimit);
  EXPECT_EQ(run_on("output").ending, Ending::OutputLimit);
  request.limits.cpu = from_seconds(0.3);
  EXPECT_EQ(run_on("cpu").ending, Ending::CpuLimit);
  const RunResult modest = run_on("nothing");
  EXPECT_TRUE(modest.succeeded());
  EXPECT_GT(modest.cpu, Duration());
  EXPECT_THAT(modest.memory, ::testing::AllOf(::testing::Gt(kMiB), ::testing::Lt(100 * kMiB)));
  request.limits.wall = from_seconds(0.1);
  EXPECT_EQ(run_on("sleep").ending, Ending::WallLimit);
}

TEST_P(ForkedPython, HasAServerThatSeesNoProgramAndMayBeLost) {
  RunRequest request = request_for("print(input())");
  const std::string marker = "gavel-test-" + random_hex(8);
  request.argv.push_back(marker);
  run_forked(request);
  const std::vector<pid_t> servers = processes_marked(marker);
  ASSERT_EQ(servers.size(), 1);
  EXPECT_TRUE(fs::is_empty("/proc/" + std::to_string(servers[0]) + "/root/box/program"));

  ::kill(servers[0], SIGKILL);
  ASSERT_TRUE(eventually([&] { return processes_marked(marker).empty(); }));
  EXPECT_EQ(sandbox_.run(request).output.read(), "1 2\n");
  EXPECT_EQ(run_forked(request).output.read(), "1 2\n");
}

TEST_P(ForkedPython, StartsPlainlyWhereACopyWouldDiffer) {
  const RunRequest usual = request_for("import random\nprint(random.random())");
  RunRequest without_site = usual;
  without_site.argv.insert(without_site.argv.begin() + 1, "-S");
  RunRequest with_path = usual;
  with_path.environment.push_back("PYTHONPATH=" + kWorkFolder + "/modules");
  for (const RunRequest& request : {without_site, with_path}) {
    const RunResult run = sandbox_.run(request);
    EXPECT_TRUE(run.succeeded() && !run.forked);
  }

  // A user's site folder stands in for an installation with start-up files.
  auto starting_with = [&](const std::string& code, const Folder& base) {
    RunRequest request = request_for("import site\nprint(site.USER_SITE)");
    std::erase(request.argv, "-s");
    request.mounts.push_back(base.path());
    request.environment.push_back("PYTHONUSERBASE=" + base.path().native());
    write_file(fs::path(trimmed(Sandbox().run(request).output.read())) / "start.pth", code + '\n');
    fs::permissions(base.path(), fs::perms::all);
    for (const auto& entry : fs::recursive_directory_iterator(base.path())) {
      fs::permissions(entry, fs::perms::all);
    }
    request.program_key = usual.program_key;
    request.program_files = usual.program_files;
    return request;
  };
  for (const char* code : {"import os; os.open('/dev/null', 0)", "import os; os.write(2, b'note')",
                           "import _thread, time; _thread.start_new_thread(time.sleep, (60,))"}) {
    const RunResult run = sandbox_.run(starting_with(code, Folder()));
    EXPECT_TRUE(run.succeeded() && !run.forked) << code;
  }
  const Folder base;
  const RunRequest seeded_early = starting_with("import random", base);
  EXPECT_NE(run_forked(seeded_early).output.read(), run_forked(seeded_early).output.read());

  const Folder other_base;
  RunRequest threaded_early = starting_with("import threading", other_base);
  const RunRequest asks_id =
      request_for("import os, threading\nprint(threading.main_thread().native_id == os.getpid())");
  threaded_early.program_key = asks_id.program_key;
  threaded_early.program_files = asks_id.program_files;
  EXPECT_EQ(run_forked(threaded_early).output.read(), "True\n");
}

}  // namespace
}  // namespace gavel::testing
