#pragma once

#include <gmock/gmock.h>

#include "judge/grading/grader.hpp"
#include "tests/support/folder.hpp"
#include "tests/support/modes.hpp"
#include "tests/support/process.hpp"

namespace gavel::testing {

inline Program probe_source() {
  return source("probe.c", read_file(source_path("tests/fixtures/probe.c")));
}

/// The probe as a library, which a Python calls in its own process if that was forked.
inline Program probe_in_python() {
  const Compilation library = shared_engine().toolchain.compile(
      probe_source(), Role::Contestant, {}, {.flags = {"-fPIC"}, .link_flags = {"-shared"}});
  Program program = source("main.py", R"(import ctypes, os, sys
with open("/proc/self/maps") as maps: assert "libgavel-fork" in maps.read()
words = [os.fsencode(word) for word in sys.argv]
probe = ctypes.CDLL(sys.path[0] + "/probe.so")
sys.exit(probe.main(len(words), (ctypes.c_char_p * len(words))(*words)))
)");
  program.files.push_back({"probe.so", library.executable.value().files.at(0).content});
  return program;
}

#define GAVEL_ALSO_FORKED(Suite)                                                                 \
  INSTANTIATE_TEST_SUITE_P(                                                                      \
      Forked, Suite, ::testing::Values(Mode{"Python", Isolation::Namespaces, true, 1000, true}), \
      ::testing::PrintToStringParamName())

/// Runs tests/fixtures/probe.c, in the sandbox and out of it.
class Probing : public InEveryMode {
 protected:
  using Words = std::vector<std::string>;

  /// Whatever a probe did, the next submission must find the slot as good as new.
  void TearDown() override {
    if (!IsSkipped()) {
      EXPECT_EQ(graded({"stay", "0"}, "escaped").verdict, Verdict::AC);
    }
  }

  static Executable probe(Role role = Role::Contestant) {
    const Program program = GetParam().forked ? probe_in_python() : probe_source();
    Executable executable = engine().toolchain.compile(program, role).executable.value();
    executable.resources.clear();
    return executable;
  }

  /// The probe as a plain program, in `scratch_`.
  fs::path bare_probe() const {
    const fs::path path = scratch_ / "probe";
    if (!fs::exists(path)) {
      const Compilation built = engine().toolchain.compile(probe_source(), Role::Contestant);
      built.executable.value().files.at(0).content.save(path);
      fs::permissions(path, fs::perms::owner_all);
    }
    return path;
  }

  bool escapes_unconfined(Words words, const Words& environment = {}) const {
    words.insert(words.begin(), bare_probe());
    return run_process(words, {environment, scratch_.path()}).out == "escaped\n";
  }

  static RunRequest request_for(const Words& words, Role role = Role::Contestant) {
    RunRequest request = engine().toolchain.request(
        probe(role), {.cpu = from_seconds(10), .wall = from_seconds(60), .memory = 64 * kMiB});
    request.argv.insert(request.argv.end(), words.begin(), words.end());
    return request;
  }

  /// For a submission that may have this many child processes.
  static RunRequest forking_request_for(const Words& words, int children) {
    RunRequest request = request_for(words);
    request.profile = Profile::ForkingSubmission;
    request.limits.processes += children;
    request.limits.tasks += children;
    return request;
  }

  static std::string said_by(const RunRequest& request) {
    return engine().sandbox.run(request).output.read();
  }

  /// As a submission, as one that may have children, and as a jury's program, each with and
  /// without a /proc.
  static void expect_contained(const Words& words) {
    for (RunRequest request :
         {request_for(words), forking_request_for(words, 4), request_for(words, Role::Jury)}) {
      for (const bool needs_proc : {false, true}) {
        if (GetParam().forked && !needs_proc) continue;
        request.needs_proc = needs_proc;
        EXPECT_EQ(said_by(request), "contained\n") << words[0] << ' ' << words[1];
      }
    }
  }

  void expect_only_unconfined(const Words& words) const {
    expect_contained(words);
    EXPECT_TRUE(escapes_unconfined(words)) << words[0] << ' ' << words[1];
  }

  /// As a submission to a problem whose answer is `answer`.
  static TestResult graded(const Words& words, const std::string& answer = "contained") {
    const Problem problem{.limits = {.time = from_seconds(10), .memory = 64 * kMiB}};
    return Grader(engine(), problem)
        .run_test(probe(), {.input = Blob(), .answer = Blob::of_text(answer), .args = words});
  }

  Folder scratch_;
};

}  // namespace gavel::testing
