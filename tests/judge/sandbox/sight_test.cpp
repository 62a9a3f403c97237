// What a program can read, write and reach.

#include <fcntl.h>
#include <fmt/format.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <sys/un.h>

#include "judge/base/text.hpp"
#include "tests/judge/sandbox/probing.hpp"

namespace gavel::testing {
namespace {

class Sight : public Probing {
 protected:
  // Open to all, so that only the sandbox stands in the way, and not a slot's own user.
  Sight() {
    fs::permissions(problem_.path(), fs::perms::all);
    fs::permissions(answer_, fs::perms::all);
  }

  Folder problem_{{{"1.ans", "42\n"}}};
  const std::string answer_ = problem_ / "1.ans";
};
GAVEL_IN_EVERY_MODE(Sight);
GAVEL_ALSO_FORKED(Sight);

TEST_P(Sight, MissesTheAnswerAndTheProblemFolder) {
  expect_only_unconfined({"read", answer_});
  expect_only_unconfined({"list", problem_.path()});
}

TEST_P(Sight, MissesTheCache) {
  expect_only_unconfined({"read", engine().cache.put_blob(Blob::of_text("42\n")).path()});
  expect_only_unconfined({"list", engine().cache.root()});
}

TEST_P(Sight, MissesTheSystemsSettings) { expect_only_unconfined({"read", "/etc/passwd"}); }

TEST_P(Sight, MissesAHiddenFolderInsideAVisibleOne) {
  const std::string open = problem_.write("lib/open", "1");
  const std::string secret = problem_.write("share/problems/1.ans", "1");
  auto said_of = [&](const std::string& path) {
    RunRequest request = request_for({"read", path});
    request.mounts.push_back(problem_.path());
    return said_by(request);
  };
  ASSERT_EQ(said_of(secret), "escaped\n");
  engine().sandbox.hide(problem_ / "share/problems");
  EXPECT_EQ(said_of(secret), "contained\n");
  EXPECT_EQ(said_of(open), "escaped\n");
}

TEST_P(Sight, MissesTheJudgesEnvironment) {
  expect_only_unconfined({"variable", "GAVEL_CACHE_DIR"});
  expect_only_unconfined({"read", fmt::format("/proc/{}/environ", ::getpid())});
  expect_contained({"read", "/proc/1/cmdline"});

  ::setenv("GAVEL_WORKER_TOKEN", "secret", 1);
  const RunResult run = Sandbox(options()).run(request_for({"variable", "GAVEL_WORKER_TOKEN"}));
  EXPECT_TRUE(escapes_unconfined({"variable", "GAVEL_WORKER_TOKEN"}));
  ::unsetenv("GAVEL_WORKER_TOKEN");
  EXPECT_EQ(run.output.read(), "contained\n");
}

TEST_P(Sight, MissesTheJudgesDescriptors) {
  const UniqueFd inheritable(::open(answer_.c_str(), O_RDONLY));
  EXPECT_EQ(Sandbox(options()).run(request_for({"descriptor", "1024"})).output.read(),
            "contained\n");
  EXPECT_EQ(run_process({"sh", "-c", R"("$0" descriptor 1024 7<"$1")", bare_probe(), answer_}).out,
            "escaped\n");
  expect_only_unconfined({"read", fmt::format("/proc/{}/fd/{}", ::getpid(), inheritable.get())});
  expect_only_unconfined({"read", fmt::format("/proc/{}/root{}", ::getpid(), answer_)});
}

TEST_P(Sight, OfTheCompilerMissesThemToo) {
  const std::string cached = engine().cache.put_blob(Blob::of_text("42\n")).path();
  const std::string environment = fmt::format("/proc/{}/cmdline", ::getpid());
  std::vector<std::string> sources;
  for (const std::string& path : {answer_, cached}) {
    sources.push_back("int main(void) { return\n#include \"" + path + "\"\n; }\n");
    sources.push_back("asm(\".data\\n.incbin \\\"" + path +
                      "\\\"\\n.text\");\nint main(void) {}\n");
  }
  sources.push_back("#if !__has_include(\"" + environment +
                    "\")\n#error\n#endif\nint main(void) {}");
  for (const std::string& text : sources) {
    EXPECT_FALSE(engine().toolchain.compile(source("peek.c", text), Role::Contestant).executable)
        << text;
    const Finished bare = run_process({"gcc", "-c", scratch_.write("peek.c", text), "-o/dev/null"});
    EXPECT_EQ(bare.exit_code, 0) << bare.err;
  }
}

TEST_P(Sight, OfAPackagesBuildScriptMissesThemToo) {
  const std::string script = "#!/bin/sh\ncat " + answer_ + " || echo spoilt >" + answer_ + "\n";
  const Program checker{
      .name = "checker",
      .files = {{"build", Blob::of_text(script)}, {"run", Blob::of_text("true")}}};
  const Compilation compilation = engine().toolchain.compile(checker, Role::Jury);
  EXPECT_FALSE(compilation.executable);
  EXPECT_THAT(split(compilation.log, '\n'), ::testing::Not(::testing::Contains("42")));
  EXPECT_EQ(run_process({"sh", "-c", script}).out, "42\n");
}

TEST_P(Sight, WritesOnlyInItsWorkingFolder) {
  EXPECT_EQ(said_by(request_for({"write", "notes.txt"})), "escaped\n");
  expect_contained({"write", kProgramFolder + "/main"});
  expect_contained({"write", kProgramFolder + "/new"});
  expect_contained({"write", "../new"});
  expect_only_unconfined({"write", problem_ / "new"});
  expect_only_unconfined({"write", answer_});
}

TEST_P(Sight, CannotSpoilAFileThatItMayRead) {
  constexpr auto kMode = fs::perms::all & ~fs::perms::owner_exec;
  fs::permissions(answer_, kMode);
  RunRequest request = request_for({"spoil", answer_});
  request.mounts.push_back(problem_.path());
  EXPECT_EQ(said_by(request), "contained\n");
  EXPECT_EQ(read_file(answer_), "42\n");
  EXPECT_EQ(fs::status(answer_).permissions(), kMode);

  EXPECT_TRUE(escapes_unconfined({"spoil", answer_}));
  EXPECT_EQ(read_file(answer_), "");
}

TEST_P(Sight, CannotChangeItsInput) {
  RunRequest request = request_for({"change-input", "/proc/self/fd/0"});
  request.needs_proc = true;
  request.input = Blob::of_file(answer_);
  EXPECT_EQ(said_by(request), "contained\n");
  EXPECT_EQ(read_file(answer_), "42\n");

  run_process({"sh", "-c", R"("$0" change-input /proc/self/fd/0 <"$1")", bare_probe(), answer_});
  EXPECT_EQ(read_file(answer_), "!2\n");
}

TEST_P(Sight, ReachesNoListener) {
  auto listen_at = [](auto& address, int family) {
    UniqueFd listener(::socket(family, SOCK_STREAM | SOCK_CLOEXEC, 0));
    socklen_t size = sizeof address;
    EXPECT_EQ(::bind(listener.get(), reinterpret_cast<sockaddr*>(&address), size), 0);
    EXPECT_EQ(::listen(listener.get(), 8), 0);
    ::getsockname(listener.get(), reinterpret_cast<sockaddr*>(&address), &size);
    return listener;
  };
  sockaddr_in port{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  const UniqueFd on_port = listen_at(port, AF_INET);
  expect_only_unconfined({"connect-port", std::to_string(ntohs(port.sin_port))});

  sockaddr_un path{.sun_family = AF_UNIX};
  (problem_ / "socket").native().copy(path.sun_path, sizeof path.sun_path - 1);
  const UniqueFd on_path = listen_at(path, AF_UNIX);
  expect_only_unconfined({"connect-path", path.sun_path});
}

TEST_P(Sight, OfTheJudgeFollowsNoLinkAndOpensNoPipe) {
  for (const Words& words :
       {Words{"plant-link", "/etc/ld.so.cache"}, {"plant-pipe", "output.txt"}}) {
    for (const char* wanted : {"output.txt", "."}) {
      RunRequest request = request_for(words);
      request.collect = wanted;
      const RunResult run = engine().sandbox.run(request);
      EXPECT_TRUE(run.succeeded());
      EXPECT_THAT(run.files, ::testing::IsEmpty());
    }
  }
  RunRequest honest = request_for({"write", "output.txt"});
  honest.collect = "output.txt";
  EXPECT_EQ(engine().sandbox.run(honest).files.size(), 1);
  EXPECT_EQ(said_by(request_for({"plant-link", answer_})), "escaped\n");
}

TEST_P(Sight, EndsAtAnotherArchitecturesSystemCalls) {
  const Words getpid_on_i386 = {"i386", "20"};
  if (!escapes_unconfined(getpid_on_i386)) GTEST_SKIP() << "This kernel has no i386 system calls.";
  const TestResult result = graded(getpid_on_i386);
  EXPECT_EQ(result.verdict, Verdict::RTE);
  EXPECT_THAT(result.message, ::testing::HasSubstr("SIGSYS"));
}

}  // namespace
}  // namespace gavel::testing
